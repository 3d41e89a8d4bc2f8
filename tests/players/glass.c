#include "glass.h"

#include <math.h>

#include "panel/base/language.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

struct glass glass;

/* What tapbooth does */

static void watch(const struct event *event) {
	if (event->kind == EVENT_BUILTIN) {
		glass.builtins |= builtin_bit(event->code);
		glass.restart_count += event->code == CODE_RESTART;
	}
	glass.reached_us |= (event->kind == EVENT_TOUCH && event->route == ROUTE_OWN_SCREEN) ||
		(event->kind == EVENT_BUILTIN && event->code == CODE_MENU);
	glass.reached_game |= event->kind == EVENT_MOTION || event->kind == EVENT_BUTTON ||
		event->kind == EVENT_WHEEL || event->kind == EVENT_DELTA;
}

static bool takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	struct panel_view view = open_pages_view(&glass.open_pages);
	bool takes = false;
	for (int i = 0; i < CLAIMS_MAX; i++) {
		takes |= rect_contains(view.claims[i].area_px, output_px);
	}
	return takes;
}

static void note_touch(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct finger_change change = {.id = touch->id,
		.phase = touch->phase,
		.output_px = touch->output_px,
		.time_ms = (uint32_t)(now_us / 1000)};
	g_array_append_val(glass.changes, change);
}

static void switch_key(void *data, uint16_t code, bool pressed) {
	filter_script_chord(
		rig.filter, &(struct chord){.codes = {code}, .count = 1}, pressed, rig.now_us);
}

static void request(void *data, const struct outcome *outcome) {
	glass.request_counts[outcome->request]++;
	struct config_error error;
	struct layers layers = layers_share(&rig.config->layers);
	bool valid = outcome->change_count > 0;
	for (int i = 0; valid && i < outcome->change_count; i++) {
		const struct change *change = &outcome->changes[i];
		valid = config_edit(rig.config, &layers.at[LAYER_SET], change->key, change->value, &error);
	}
	struct config *config = valid ? config_resolve(&layers, rig.config, &error) : NULL;
	layers_drop(&layers);
	if (config) {
		config_destroy(rig.config);
		rig.config = config;
		filter_set_settings(rig.filter, &config->settings, rig.now_us);
	}
}

static void tell_both(void) {
	struct panel_state *state = &glass.shared.state;
	struct panel_view view = open_pages_view(&glass.open_pages);
	struct screen *screen = &rig.facts.screen;
	const struct settings *settings = filter_settings(rig.filter);
	state->room_px =
		(struct rect){0, 0, screen->output_px.width, screen->output_px.height - view.docked_px};
	struct framing framing = {.room_px = state->room_px,
		.zoom = fmax(1, view.zoom),
		.focus = view.focus,
		.covered_px = view.covered_px};
	screen->picture_px = framing_place(&framing, SCALING_FIT, screen->output_px);
	rig.facts.own = (struct own_facts){.has_menu = true,
		.is_modal = view.is_modal,
		.hides_controls = view.hides_controls,
		.has_loupe = view.has_magnifier && settings->magnifier.form == MAGNIFIER_LOUPE};
	tell_facts();

	struct filter_status status = filter_status(rig.filter);
	state->screen = *screen;
	state->game_listens = facts_game_listens(&rig.facts);
	state->mode = status.mode;
	state->suppression = status.suppression;
	state->threshold_px = status.threshold_px;
	state->finger_count = status.finger_count;
	state->gesture_count = filter_stats(rig.filter)->gestures;
	state->controls_shown = status.controls_shown;
	g_strlcpy(state->layer, status.layer, sizeof state->layer);
	memcpy(&glass.shared.settings, settings, settings_used_bytes(settings));
	open_pages_follow(&glass.open_pages);
}

void step(void) {
	tell_both();
	while (glass.builtins || glass.changes->len) {
		unsigned builtins = glass.builtins;
		glass.builtins = 0;
		for (int code = CODE_MAGNIFIER; code >= CODE_MENU; code--) {
			if (builtins & builtin_bit((uint16_t)code)) {
				open_pages_call(&glass.open_pages, (uint16_t)code);
			}
		}
		if (glass.changes->len) {
			struct finger_change change = g_array_index(glass.changes, struct finger_change, 0);
			g_array_remove_index(glass.changes, 0);
			open_pages_touch(&glass.open_pages, &change);
		}
		tell_both();
	}
}

void pass_ms(int ms) {
	for (step(); ms > 0; ms -= 50) {
		wait_ms(ms < 50 ? ms : 50);
		step();
	}
}

int glass_setup(void **state) {
	rig_setup_tablet(state);
	use_profile("rts-keys");
	memset(&glass, 0, sizeof glass);
	glass.shared.state.menu_items = (1U << MENU_ITEM_COUNT) - 1;
	glass.shared.state.game_runs = true;
	glass.context = context_of(&glass.shared);
	glass.changes = g_array_new(false, false, sizeof(struct finger_change));
	glass.input =
		(struct own_screen){.name = "menu", .takes_finger = takes_finger, .touch = note_touch};
	language_choose("en");
	open_pages_init(&glass.open_pages, &glass.context,
		(struct open_pages_output){.switch_key = switch_key, .request = request});
	filter_add_screen(rig.filter, &glass.input);
	rig.watch = watch;
	step();
	return 0;
}

int glass_teardown(void **state) {
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		struct page_stack *stack = &glass.open_pages.stacks[slot];
		while (stack->count) {
			g_free(stack->items[--stack->count].self);
		}
		g_ptr_array_unref(stack->sheet.entries);
		g_array_unref(stack->sheet.fingers);
	}
	g_array_unref(glass.changes);
	return rig_teardown(state);
}

/* What a player does */

void open_page(const struct page *page) {
	step();
	open_pages_open(&glass.open_pages, page);
	step();
}

struct targets list_targets(void) {
	struct targets targets = {0};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct sheet *sheet = &glass.open_pages.stacks[slot].sheet;
		for (int i = 0; i < sheet_count(sheet); i++) {
			if (widget_is_touchable(&sheet_at(sheet, i)->widget)) {
				targets.items[targets.count++] = sheet_at(sheet, i);
			}
		}
	}
	return targets;
}

const struct widget *find(const char *name) {
	struct targets targets = list_targets();
	for (int i = 0; i < targets.count; i++) {
		if (strcmp(targets.items[i]->full_name, name) == 0) {
			return &targets.items[i]->widget;
		}
	}
	return NULL;
}

void land_on(int id, const char *name) {
	if (!find(name)) {
		fail_msg("there is no %s", name);
		return;
	}
	struct point at = rect_centre(find(name)->area_px);
	down(id, at.x, at.y);
	pass_ms(60);
}

void lift(int id) {
	up(id);
	pass_ms(60);
}

void press(const char *name) {
	land_on(1, name);
	lift(1);
}

static void visit(const struct page *first, const char *const *names, void (*look)(void)) {
	open_page(first);
	for (; *names; names++) {
		for (; !find(*names); press("menu-next")) {
			look();
		}
		press(*names);
	}
	look();
}

#define VISIT(first, ...) visit(first, (const char *const[]){__VA_ARGS__, NULL}, look)

static void tour_the_settings(void (*look)(void)) {
	for (int topic = 0; topic < PLAYER_TOPIC_COUNT; topic++) {
		g_autofree char *tile = g_strconcat("settings-", PLAYER_TOPICS[topic].name, NULL);
		VISIT(&SETTINGS_PAGE, tile);
		for (const struct player_option *option = PLAYER_TOPICS[topic].options; option->key;
			option++) {
			g_autofree char *row = g_strconcat("setting-", option->key, NULL);
			if (!option->applies || option->applies(filter_settings(rig.filter))) {
				VISIT(&SETTINGS_PAGE, tile, row);
			}
		}
	}
	VISIT(&SETTINGS_PAGE, "settings-problems");
	VISIT(&TROUBLE_PAGE, "settings-learnt");
	glass.shared.state.has_own_controls = true;
	VISIT(&TROUBLE_PAGE, "settings-defaults");
}

void tour(void (*look)(void)) {
	const struct page *const pages[] = {&MENU_PAGE, &SETTINGS_PAGE, &KEYBOARD_PAGE,
		&KEY_CHOICE_PAGE, &LABEL_PAGE, &EDITOR_PAGE, &KIND_PAGE, &NEW_CONTROL_PAGE,
		&SHIPPED_LAYOUT_PAGE, &PIN_PAGE, &OWNER_PAGE, &COUNTDOWN_PAGE};
	for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
		open_page(pages[i]);
		look();
	}
	VISIT(&MENU_PAGE, "menu-fit");
	VISIT(&MENU_PAGE, "menu-volume");
	VISIT(&MENU_PAGE, "menu-restart");
	tour_the_settings(look);
	VISIT(&MENU_PAGE, "menu-magnifier");
	press("magnifier-close");
	for (int question = QUESTION_KIND; question >= QUESTION_NONE; question--) {
		glass.shared.state.question = (enum question)question;
		step();
		if (question != QUESTION_NONE) {
			look();
		}
	}
}
