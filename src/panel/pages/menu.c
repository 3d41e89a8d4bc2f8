/* The menu's first page. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/gauge.h"
#include "panel/pages/kind.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"
#include "panel/pages/shipped_layout.h"

enum { OWNERS_REST_MS = 3000 };

/* What is used in play comes first, then what is set up once, and then the ways out. */
static const enum menu_item ORDER[] = {MENU_KEYBOARD, MENU_ESCAPE, MENU_MAGNIFIER, MENU_CONTROLS,
	MENU_LEGEND, MENU_SETTINGS, MENU_KIND, MENU_FIT, MENU_MODE, MENU_FULLSCREEN, MENU_MINIMISE,
	MENU_RESTART, MENU_QUIT, MENU_VOLUME, MENU_BRIGHTNESS, MENU_BATTERY};

struct menu {
	struct confirmation ending;
};

static struct outcome open_keyboard(const struct press *press) {
	return outcome_going(WAY_INSTEAD, &KEYBOARD_PAGE, NULL);
}

static struct outcome close_and_press(const struct press *press) {
	return (struct outcome){.way = WAY_OUT, .pressed_code = (uint16_t)press->index};
}

static struct outcome close_and_run(const struct press *press) {
	return (struct outcome){.way = WAY_OUT, .request = (enum request)press->index};
}

static bool has_controls(const struct page_context *context) {
	for (int i = 0; i < context->settings->control_count; i++) {
		if (control_is_editable(context, &context->settings->controls[i])) {
			return true;
		}
	}
	return false;
}

static bool shows_controls(const struct page_context *context) {
	return context->state->controls_shown && has_controls(context);
}

/* A game that has none gets Esc, the modifiers and some digits. */
static struct outcome toggle_controls(const struct press *press) {
	struct menu *menu = press->self;
	menu->ending = (struct confirmation){0};
	struct outcome outcome = {0};
	if (has_controls(press->context)) {
		edit_shown(&outcome, press->context, !press->context->state->controls_shown);
	} else {
		edit_shipped_layout(&outcome, press->context, "rts-keys");
	}
	return outcome;
}

static struct outcome open_modes(const struct press *press) {
	return outcome_going(WAY_INTO, &VALUES_PAGE, "touch.mode");
}

/* Both lose the player's progress. */
static struct outcome end_game(const struct press *press) {
	struct menu *menu = press->self;
	if (!confirm(&menu->ending, press)) {
		return (struct outcome){0};
	}
	return press->index == CODE_QUIT ? (struct outcome){.way = WAY_OUT, .request = REQUEST_QUIT}
									 : close_and_press(press);
}

static const struct widget TILES[MENU_VOLUME] = {
	[MENU_KEYBOARD] = {.label = N_("Keyboard"), .icon = ICON_KEYBOARD, .tapped = open_keyboard},
	[MENU_ESCAPE] = {.label = "Esc",
		.icon = ICON_ESCAPE,
		.tapped = close_and_press,
		.index = KEY_ESC},
	[MENU_MAGNIFIER] = {.label = N_("Magnifier"),
		.icon = ICON_MAGNIFIER,
		.tapped = close_and_press,
		.index = CODE_MAGNIFIER},
	[MENU_CONTROLS] = {.label = N_("Buttons"), .icon = ICON_BUTTONS, .tapped = toggle_controls},
	[MENU_MODE] = {.label = N_("One finger"), .icon = ICON_TRACKPAD, .tapped = open_modes},
	[MENU_KIND] = {.label = N_("Game type"), .icon = ICON_CASTLE, .opens = &KIND_PAGE},
	[MENU_SETTINGS] = {.label = N_("Settings"), .icon = ICON_SETTINGS, .opens = &SETTINGS_PAGE},
	[MENU_FIT] = {.label = N_("Fix the map"),
		.detail = N_("if it will not move"),
		.icon = ICON_WRENCH,
		.opens = &FIT_PAGE},
	[MENU_LEGEND] = {.label = N_("How to play"),
		.icon = ICON_HELP,
		.tapped = close_and_press,
		.index = CODE_LEGEND},
	[MENU_RESTART] = {.label = N_("Restart"),
		.icon = ICON_RESTART,
		.tapped = end_game,
		.index = CODE_RESTART},
	[MENU_QUIT] = {.label = N_("Quit"), .icon = ICON_POWER, .tapped = end_game, .index = CODE_QUIT},
	[MENU_FULLSCREEN] = {.label = N_("Fullscreen"),
		.icon = ICON_FULLSCREEN,
		.tapped = close_and_run,
		.index = REQUEST_FULLSCREEN},
	[MENU_MINIMISE] = {.label = N_("Minimise"),
		.icon = ICON_DOCK,
		.tapped = close_and_run,
		.index = REQUEST_MINIMISE},
};

static const char *mode_words(const struct settings *settings) {
	const struct wording *words = option_of_key("touch.mode", settings)->wordings;
	while (words->value && strcmp(words->value, mode_names[settings->touch.mode]) != 0) {
		words++;
	}
	return words->label;
}

static struct widget tile_for(
	const struct menu *menu, const struct page_context *context, enum menu_item item) {
	struct widget tile = TILES[item];
	if (item == MENU_MAGNIFIER || item == MENU_CONTROLS) {
		bool is_on =
			item == MENU_MAGNIFIER ? context->state->has_magnifier : shows_controls(context);
		tile.detail = is_on ? N_("On") : N_("Off");
		tile.look = is_on ? LOOK_LATCHED : LOOK_ABSENT;
	} else if (item == MENU_KIND) {
		tile.detail = kind_label(context->settings->play.kind);
	} else if (item == MENU_MODE) {
		tile.detail = mode_words(context->settings);
	} else if (item == MENU_RESTART && context->settings->kiosk.is_public) {
		tile.label = N_("Start again");
		confirmation_show(&menu->ending, &tile, N_("to restart"));
	} else if (item == MENU_RESTART || item == MENU_QUIT) {
		confirmation_show(
			&menu->ending, &tile, item == MENU_QUIT ? N_("to quit") : N_("to restart"));
	}
	return tile;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct menu *menu = self;
	enum menu_item offered[MENU_ITEM_COUNT];
	int count = 0;
	for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
		if (context->state->menu_items & menu_item_bit(ORDER[i])) {
			offered[count++] = ORDER[i];
		}
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Menu"),
			.is_first = true,
			.cell_count = count + context->state->owner_is_in,
			.columns = 3,
			.cell_height = 20});
	for (int i = grid.first; i < grid.end && i < count; i++) {
		char words[GAUGE_WORDS_MAX];
		struct widget tile;
		if (offered[i] < MENU_VOLUME) {
			tile = tile_for(menu, context, offered[i]);
		} else {
			tile = gauge_widget(context, (enum gauge_kind)(offered[i] - MENU_VOLUME), words);
			tile.tone = TONE_PLAIN;
			tile.opens = &TABLET_PAGE;
		}
		tile.family = "menu";
		tile.name = menu_item_names[offered[i]];
		tile.area_px = grid_cell_px(&grid, i);
		sheet_add(sheet, tile);
	}
	if (grid.end > count) {
		sheet_add(sheet,
			(struct widget){.area_px = grid_cell_px(&grid, count),
				.family = "menu",
				.name = "owner",
				.label = N_("Owner"),
				.icon = ICON_ADVENTURE,
				.opens = &OWNER_PAGE});
	}
}

/* No visitor finds the owner's way in by tapping about. */
static struct outcome leave_or_ask_pin(const struct press *press) {
	const struct settings *settings = press->context->settings;
	bool asks = settings->kiosk.is_public && settings->kiosk.pin[0] &&
		press->now_ms - press->landed_ms >= OWNERS_REST_MS;
	return asks ? outcome_going(WAY_INTO, &PIN_PAGE, NULL) : go_out(press);
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	*(struct menu *)self = (struct menu){0};
}

const struct page MENU_PAGE = {.name = "menu",
	.route = "menu",
	.size = sizeof(struct menu),
	.is_modal = true,
	.slides_in = true,
	.list = list,
	.enter = enter,
	.tapped_beside = leave_or_ask_pin};
