/* One topic's options, each with arrows that step through its values. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

struct topic {
	const struct player_topic *shown;
};

static struct outcome step(const struct press *press, int by) {
	const struct topic *topic = press->self;
	const struct player_option *option = &topic->shown->options[press->index];
	struct offers offers;
	option_offers(option, press->context->settings, &offers);
	struct outcome outcome = {0};
	option_take(option, press->context->settings,
		offers.items[(offers.current + by + offers.count) % offers.count].value, &outcome);
	return outcome;
}

static struct outcome step_back(const struct press *press) {
	return step(press, -1);
}

static struct outcome step_on(const struct press *press) {
	return step(press, 1);
}

/* A number has two ends and a bar that fills. Other values go round, and have no bar. */
static void list_option(struct sheet *sheet, const struct page_context *context,
	const struct player_option *option, int index, struct rect row) {
	struct offers offers;
	option_offers(option, context->settings, &offers);
	bool is_number = option->step > 0;
	double share = is_number ? (offers.current + 1.0) / offers.count : 0;
	double end_px = 11 * context_unit_px(context);
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_VALUE,
			.area_px = {row.x + end_px, row.y, row.width - 2 * end_px, row.height},
			.family = "setting",
			.name = option->key,
			.label = option->label,
			.detail = offers.items[offers.current].label,
			.tone = TONE_QUIET,
			.gauge = {0, 0, share, is_number},
			.opens = &VALUES_PAGE});

	char family[FIELD_KEY_MAX];
	snprintf(family, sizeof family, "setting-%s", option->key);
	sheet_add(sheet,
		(struct widget){.area_px = {row.x, row.y, end_px, row.height},
			.family = family,
			.name = "less",
			.icon = is_number ? ICON_SUBTRACT : ICON_PREVIOUS,
			.disabled = is_number && offers.current == 0,
			.tapped = step_back,
			.index = index});
	sheet_add(sheet,
		(struct widget){.area_px = {row.x + row.width - end_px, row.y, end_px, row.height},
			.family = family,
			.name = "more",
			.icon = is_number ? ICON_ADD : ICON_NEXT,
			.disabled = is_number && offers.current == offers.count - 1,
			.tapped = step_on,
			.index = index});
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct player_topic *topic = ((const struct topic *)self)->shown;
	int shown[OPTIONS_MAX] = {0};
	int count = 0;
	bool has_desktop = context->state->menu_items & menu_item_bit(MENU_MINIMISE);
	for (int i = 0; i < OPTIONS_MAX && topic->options[i].key; i++) {
		const struct player_option *option = &topic->options[i];
		if ((!option->applies || option->applies(context->settings)) &&
			(has_desktop || !option->needs_desktop)) {
			shown[count++] = i;
		}
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = topic->label,
			.has_undo = true,
			.cell_count = count,
			.columns = 1,
			.cell_height = 12});
	for (int i = grid.first; i < grid.end; i++) {
		list_option(sheet, context, &topic->options[shown[i]], shown[i], grid_cell_px(&grid, i));
	}
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct topic *topic = self;
	for (int i = 0; i < PLAYER_TOPIC_COUNT; i++) {
		topic->shown =
			strcmp(PLAYER_TOPICS[i].name, subject) == 0 ? &PLAYER_TOPICS[i] : topic->shown;
	}
}

const struct page TOPIC_PAGE = {.name = "settings",
	.route = "menu",
	.size = sizeof(struct topic),
	.list = list,
	.enter = enter};
