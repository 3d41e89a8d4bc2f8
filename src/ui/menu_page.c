/* The menu's first page. */
#include "ui/card.h"
#include "ui/settings_pages.h"

static const struct {
	const char *label;
	enum icon icon;
} ITEMS[MENU_ITEM_COUNT] = {
	[MENU_KEYBOARD] = {"Keyboard", ICON_KEYBOARD},
	[MENU_ESCAPE] = {"Esc", ICON_ESCAPE},
	[MENU_MAGNIFIER] = {"Magnifier", ICON_MAGNIFIER},
	[MENU_CONTROLS] = {"Controls", ICON_BUTTONS},
	[MENU_MODE] = {"Touch", ICON_FINGER},
	[MENU_SETTINGS] = {"Settings", ICON_SETTINGS},
	[MENU_FIT] = {"Fit", ICON_MAP},
	[MENU_LEGEND] = {"Legend", ICON_HELP},
	[MENU_RESTART] = {"Restart", ICON_RESTART},
	[MENU_QUIT] = {"Quit", ICON_POWER},
};

static void press_once(struct menu *menu, uint16_t code) {
	struct chord chord = {.codes = {code}, .count = 1};
	filter_script_chord(menu->subjects.filter, &chord, true, menu->now_us);
	filter_script_chord(menu->subjects.filter, &chord, false, menu->now_us);
}

void menu_show_controls(struct menu *menu, bool show) {
	enum presence wanted = show ? PRESENCE_SHOW : PRESENCE_HIDE;
	if (filter_status(menu->subjects.filter).controls_shown == show) {
		return;
	}
	if (menu_settings(menu)->overlay.show == wanted) {
		press_once(menu, CODE_CONTROLS); // a shortcut has turned them the other way
	} else {
		menu_set(menu, "overlay.show", presence_names[wanted]);
	}
}

/* Both lose the player's progress, and so take two taps. */
static void end_game(struct menu *menu, enum menu_item item, void (*end)(struct game *)) {
	if (menu->asked_item == menu_item_bit(item)) {
		menu_close(menu);
		end(menu->subjects.game);
	} else {
		menu->asked_item = menu_item_bit(item);
	}
}

static void choose(struct menu *menu, int index) {
	enum menu_item item = (enum menu_item)index;
	menu->asked_item &= menu_item_bit(item);
	switch (item) {
	case MENU_KEYBOARD:
		menu_open(menu, &KEYBOARD_PAGE);
		break;
	case MENU_ESCAPE:
		menu_close(menu);
		press_once(menu, KEY_ESC);
		break;
	case MENU_MAGNIFIER:
		menu_close(menu);
		magnifier_toggle(menu);
		break;
	case MENU_CONTROLS:
		menu_show_controls(menu, !filter_status(menu->subjects.filter).controls_shown);
		break;
	case MENU_MODE:
		settings_open_modes(menu);
		break;
	case MENU_SETTINGS:
		menu_open(menu, &SETTINGS_PAGE);
		break;
	case MENU_FIT:
		menu_open(menu, &FIT_PAGE);
		break;
	case MENU_LEGEND:
		menu_close(menu);
		legend_screen_show(menu->subjects.legend, true);
		break;
	case MENU_RESTART:
		end_game(menu, item, game_restart);
		break;
	case MENU_QUIT:
		end_game(menu, item, game_quit);
		break;
	default:
		break;
	}
}

static struct widget tile_for(const struct menu *menu, enum menu_item item) {
	struct widget tile = {.kind = WIDGET_BUTTON,
		.family = "menu",
		.name = menu_item_names[item],
		.label = ITEMS[item].label,
		.icon = ITEMS[item].icon,
		.tapped = choose,
		.index = (int)item};
	if (item == MENU_MAGNIFIER || item == MENU_CONTROLS) {
		bool is_on = item == MENU_MAGNIFIER ? menu->magnifier.is_on
											: filter_status(menu->subjects.filter).controls_shown;
		tile.detail = is_on ? "On" : "Off";
		tile.look = is_on ? LOOK_LATCHED : LOOK_ABSENT;
	} else if (item == MENU_FIT) {
		tile.detail = "this game";
	} else if (item == MENU_MODE) {
		tile.detail = settings_mode_words(menu_settings(menu)->touch.mode);
	} else if (menu->asked_item == menu_item_bit(item)) {
		tile.label = "Tap again";
		tile.detail = item == MENU_QUIT ? "to quit" : "to restart";
		tile.tone = TONE_DANGER;
	}
	return tile;
}

static void open_gauges(struct menu *menu, int unused) {
	gauges_open(menu);
}

static struct widget gauge_tile_for(const struct menu *menu, enum menu_item item, char words[32]) {
	struct widget tile = gauge_widget(&menu->gauges, (enum gauge_kind)(item - MENU_VOLUME), words);
	tile.family = "menu";
	tile.name = menu_item_names[item];
	tile.tone = TONE_PLAIN;
	tile.tapped = open_gauges;
	return tile;
}

static void list(struct menu *menu) {
	enum menu_item offered[MENU_ITEM_COUNT];
	int count = 0;
	unsigned items = menu_items(menu);
	if (menu->opened_on_unknown_game && items & menu_item_bit(MENU_FIT)) {
		offered[count++] = MENU_FIT;
		items &= ~menu_item_bit(MENU_FIT);
	}
	for (enum menu_item item = 0; item < MENU_ITEMS_AUTO; item++) {
		if (items & menu_item_bit(item)) {
			offered[count++] = item;
		}
	}
	struct grid grid = card_list(menu,
		&(struct card){.title = "Menu", .cell_count = count, .columns = 3, .cell_height = 20});
	for (int i = grid.first; i < grid.end && i < count; i++) {
		char words[32];
		struct widget tile = offered[i] >= MENU_VOLUME ? gauge_tile_for(menu, offered[i], words)
													   : tile_for(menu, offered[i]);
		tile.area_px = grid_cell_px(&grid, i);
		sheet_add(&menu->sheet, tile);
	}
}

const struct page MENU_PAGE = {
	.name = "menu", .is_modal = true, .list = list, .tapped_beside = menu_close};
