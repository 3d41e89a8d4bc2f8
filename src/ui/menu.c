#include "ui/menu.h"

#include <math.h>
#include <string.h>

#include "config/player.h"
#include "core/input/layout.h"
#include "util/log.h"

enum { MESSAGE_MS = 6000 };

unsigned menu_items(const struct menu *menu) {
	unsigned items = menu_settings(menu)->menu.items;
	unsigned all = (1U << MENU_ITEM_COUNT) - 1;
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		if (!menu->gauges.items[kind].teller) {
			all &= ~menu_item_bit(menu_item_of_gauge(kind));
		}
	}
	bool offers_all = items & menu_item_bit(MENU_ITEMS_AUTO) && !menu->subjects.game->is_kiosk;
	return offers_all ? all : items & all;
}

/* Opening and closing */

void menu_open(struct menu *menu, const struct page *page) {
	sheet_let_go(&menu->sheet, menu);
	keyboard_let_go(menu);
	if (!menu->page) {
		menu->opened_us = menu->now_us;
		menu->opened_on_unknown_game = !configuration_knows_game(menu->subjects.configuration);
	}
	if (page) {
		sheet_let_go(&menu->bar, menu);
		legend_screen_show(menu->subjects.legend, false);
	}
	menu->page = page;
	menu->leaf = 0;
	menu->asked_item = 0;
	menu->sheet.is_modal = page && page->is_modal;
	menu->sheet.tapped_beside = page ? page->tapped_beside : NULL;
	menu->sheet.input.name = page == &KEYBOARD_PAGE ? "keyboard" : "menu";
}

void menu_close(struct menu *menu) {
	menu_open(menu, NULL);
}

static void toggle(struct menu *menu, const struct page *page) {
	menu_open(menu, menu->page == page ? NULL : page);
}

static void run_builtins(struct menu *menu, unsigned builtins) {
	if (builtins & builtin_bit(CODE_MAGNIFIER)) {
		magnifier_toggle(menu);
	}
	if (builtins & builtin_bit(CODE_KEYBOARD)) {
		toggle(menu, &KEYBOARD_PAGE);
	}
	if (builtins & builtin_bit(CODE_MENU) && menu_items(menu)) {
		toggle(menu, &MENU_PAGE);
	}
}

/* Changing settings */

void menu_tell(struct menu *menu, const char *title, const char *detail, uint64_t now_us) {
	snprintf(menu->said.title, sizeof menu->said.title, "%s", title);
	snprintf(menu->said.detail, sizeof menu->said.detail, "%s", detail);
	menu->said.gauge = (struct rect){0};
	menu->said.until_us = now_us + ms_to_us(MESSAGE_MS);
}

void menu_say(struct menu *menu, const char *title, const char *detail, uint64_t now_us) {
	// An error names its place first and its cause last.
	const char *cause = strrchr(detail, ':');
	menu_tell(menu, title, cause ? cause + 1 + strspn(cause + 1, " ") : detail, now_us);
}

void menu_say_unsaved(struct menu *menu, const struct config_error *error, uint64_t now_us) {
	say("not saved: %s", error->text);
	menu_say(menu, "Not saved, but in use for now", error->text, now_us);
}

static bool adopt(struct menu *menu, struct config *config, struct config_error *error) {
	if (!config) {
		menu_say(menu, "That cannot be changed", error->text, menu->now_us);
		return false;
	}
	if (!configuration_change(menu->subjects.configuration, config, error)) {
		menu_say_unsaved(menu, error, menu->now_us);
	}
	return true;
}

bool menu_change(struct menu *menu, const struct assignment *assignments, int count) {
	struct config_error error;
	const struct config *current = menu->subjects.configuration->current;
	return adopt(menu, config_with_all(current, assignments, count, &error), &error);
}

bool menu_set(struct menu *menu, const char *key, const char *value) {
	return menu_change(menu, &(struct assignment){.key = key, .value = value}, 1);
}

void menu_undo(struct menu *menu, int unused) {
	struct config_error error;
	if (!configuration_undo(menu->subjects.configuration, &error)) {
		menu_say_unsaved(menu, &error, menu->now_us);
	}
}

void menu_use_defaults(struct menu *menu) {
	struct config_error error;
	menu_say(menu, "Back to this game's defaults", "Undo brings yours back", menu->now_us);
	const struct configuration *configuration = menu->subjects.configuration;
	adopt(menu, player_defaults(&configuration->sources, configuration->current, &error), &error);
}

/* The step */

static void list_message(struct menu *menu) {
	struct size output = menu_screen(menu)->output_px;
	double unit = widget_unit_px(menu_screen(menu));
	double width = fmin(output.width, clamp(output.width - 73 * unit, 50 * unit, 70 * unit));
	// Clear of the card. It takes no finger.
	bool is_left = menu_settings(menu)->menu.side == DIRECTION_RIGHT;
	double margin = fmin(2 * unit, output.width - width);
	bool is_level = menu->said.gauge.height > 0;
	sheet_add(&menu->message,
		(struct widget){.kind = is_level ? WIDGET_VALUE : WIDGET_BUTTON,
			.area_px = {is_left ? margin : output.width - width - margin, 2 * unit, width,
				12 * unit},
			.label = menu->said.title,
			.detail = menu->said.detail,
			.gauge = menu->said.gauge,
			.look = is_level ? LOOK_RESTING : LOOK_LOCKED});
}

void menu_list(struct menu *menu) {
	if (menu_screen(menu)->output_px.width > 0) {
		if (menu_is_saying(menu)) {
			list_message(menu);
		}
		if (menu->page) {
			menu->page->list(menu);
		}
		if (menu->magnifier.is_on && (!menu->page || menu->page == &KEYBOARD_PAGE)) {
			magnifier_list(menu);
		}
	}
	sheet_end(&menu->sheet);
	sheet_end(&menu->bar);
	sheet_end(&menu->message);
}

bool menu_has_news(const struct menu *menu) {
	return sheet_has_news(&menu->sheet) || sheet_has_news(&menu->bar) || menu->wants_closing;
}

void menu_act(struct menu *menu, unsigned builtins, uint64_t now_us) {
	menu->now_us = now_us;
	run_builtins(menu, builtins);
	if (menu->wants_closing) {
		menu->wants_closing = false;
		menu_close(menu);
	}
	struct sheet *sheets[] = {&menu->sheet, &menu->bar};
	for (size_t i = 0; i < sizeof sheets / sizeof sheets[0]; i++) {
		while (sheet_has_news(sheets[i])) {
			menu_list(menu);
			sheet_act(sheets[i], menu);
		}
	}
	keyboard_follow_game(menu);
}

struct own_facts menu_facts(const struct menu *menu) {
	const struct page *page = menu->page;
	return (struct own_facts){.has_menu = menu_items(menu) != 0,
		.is_modal = page && page->is_modal,
		.hides_controls = page && page->hides_controls,
		.has_loupe =
			menu->magnifier.is_on && menu_settings(menu)->magnifier.form == MAGNIFIER_LOUPE};
}

struct framing menu_framing(const struct menu *menu, const struct screen *screen) {
	const struct filter *filter = menu->subjects.filter;
	struct framing framing = {
		.room_px = {0, 0, screen->output_px.width, screen->output_px.height}, .zoom = 1};
	if (menu->page && menu->page->hides_controls) {
		framing.room_px.height = keyboard_area_px(screen).y;
	} else if (menu_settings(menu)->overlay.place == PLACE_BESIDE) {
		struct filter_status status = filter_status(filter);
		if (status.controls_shown) {
			framing.room_px = layout_room(menu_settings(menu), status.layer, screen);
		}
	}
	magnifier_frame(menu, screen, &framing);
	return framing;
}

/* Life */

static bool takes_press(struct own_screen *input, uint16_t code, uint64_t now_us) {
	struct menu *menu = wl_container_of(input, menu, sheet.input);
	bool closes = code == KEY_ESC && menu->sheet.is_modal;
	menu->wants_closing = menu->wants_closing || closes;
	return closes;
}

void menu_init(struct menu *menu, const struct menu_subjects *subjects) {
	*menu = (struct menu){.subjects = *subjects};
	wl_signal_init(&menu->gauges.side_button);
	sheet_init(&menu->bar, "magnifier");
	sheet_init(&menu->message, "message");
	sheet_init(&menu->sheet, "menu");
	menu->sheet.input.takes_press = takes_press;
	filter_add_screen(subjects->filter, &menu->bar.input);
	filter_add_screen(subjects->filter, &menu->sheet.input);
}

void menu_finish(struct menu *menu) {
	sheet_finish(&menu->sheet);
	sheet_finish(&menu->bar);
	sheet_finish(&menu->message);
}
