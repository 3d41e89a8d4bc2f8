#include "panel/pages/layouts.h"

#include <glib.h>
#include <libintl.h>
#include <stdlib.h>
#include <string.h>
#include <xkbcommon/xkbregistry.h>

#include "panel/base/keymap.h"
#include "panel/base/language.h"

static struct rxkb_layout *first_layout(void) {
	static struct rxkb_context *registry;
	if (!registry) {
		registry = rxkb_context_new(RXKB_CONTEXT_LOAD_EXOTIC_RULES);
		rxkb_context_parse_default_ruleset(registry);
	}
	return rxkb_layout_first(registry);
}

static void offer(struct offers *offers, const char *value, struct rxkb_layout *layout) {
	for (int i = 0; i < offers->count; i++) {
		if (strcmp(offers->items[i].value, value) == 0) {
			return;
		}
	}
	const char *description = rxkb_layout_get_description(layout);
	offers_add(offers, value, description ? dgettext("xkeyboard-config", description) : value);
}

static int by_label(const void *a, const void *b) {
	return strcmp(((const struct offer *)a)->label, ((const struct offer *)b)->label);
}

static void sort_from(struct offers *offers, int first) {
	qsort(&offers->items[first], (size_t)(offers->count - first), sizeof *offers->items, by_label);
}

/* A setting may list several. The first is the one that types. */
static bool is_first_of(const char *name, const char *list) {
	return strlen(name) == strcspn(list, ",") && strncmp(name, list, strlen(name)) == 0;
}

static void find_current(struct offers *offers, const char *list) {
	for (int i = 0; i < offers->count; i++) {
		offers->current = is_first_of(offers->items[i].value, list) ? i : offers->current;
	}
}

/* The main ones of our languages come first, and then the others of the language in use. */
void layouts_offer(const struct settings *settings, struct offers *offers) {
	static const char *const main_ones[] = {"us", "gb", "de", "es", "fr", "jp", "ara"};
	offers_add(offers, "", N_("The system's"));
	for (size_t i = 0; i < G_N_ELEMENTS(main_ones); i++) {
		for (struct rxkb_layout *each = first_layout(); each; each = rxkb_layout_next(each)) {
			if (!rxkb_layout_get_variant(each) &&
				strcmp(rxkb_layout_get_name(each), main_ones[i]) == 0) {
				offer(offers, main_ones[i], each);
			}
		}
	}
	for (int wants_all = 0; wants_all <= 1; wants_all++) {
		int first = offers->count;
		for (struct rxkb_layout *each = first_layout(); each; each = rxkb_layout_next(each)) {
			// "custom" stands for a file that the user may write, and seldom has.
			const char *name = rxkb_layout_get_name(each);
			if (!rxkb_layout_get_variant(each) && strcmp(name, "custom") != 0 &&
				(wants_all || g_strcmp0(rxkb_layout_get_brief(each), language_code()) == 0)) {
				offer(offers, name, each);
			}
		}
		sort_from(offers, first);
	}
	find_current(offers, settings->keyboard.layout);
}

/* With "us" behind a layout that lacks some, bindings still find their keys. */
static void take(struct outcome *outcome, const char *layout, const char *variant) {
	bool is_enough = !layout[0] || layout_has_usual_keys(layout, variant);
	g_autofree char *layouts = g_strconcat(layout, is_enough ? "" : ",us", NULL);
	g_autofree char *variants = g_strconcat(variant, is_enough || !variant[0] ? "" : ",", NULL);
	outcome_set(outcome, "keyboard.layout", layouts);
	outcome_set(outcome, "keyboard.variant", variants);
}

void layouts_take(struct outcome *outcome, const struct settings *settings, const char *layout) {
	take(outcome, layout, "");
}

void variants_take(struct outcome *outcome, const struct settings *settings, const char *variant) {
	g_autofree char *layout =
		g_strndup(settings->keyboard.layout, strcspn(settings->keyboard.layout, ","));
	take(outcome, layout, variant);
}

void variants_offer(const struct settings *settings, struct offers *offers) {
	offers_add(offers, "", N_("Normal"));
	for (struct rxkb_layout *each = first_layout(); each; each = rxkb_layout_next(each)) {
		if (rxkb_layout_get_variant(each) &&
			is_first_of(rxkb_layout_get_name(each), settings->keyboard.layout)) {
			offer(offers, rxkb_layout_get_variant(each), each);
		}
	}
	sort_from(offers, 1);
	find_current(offers, settings->keyboard.variant);
}
