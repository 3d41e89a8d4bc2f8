#include "ui/settings_pages.h"

#include <string.h>

#include "ui/card.h"
#include "ui/options.h"

static const struct page TOPIC_PAGE, VALUES_PAGE;

static void open_menu(struct menu *menu, int unused) {
	menu_open(menu, &MENU_PAGE);
}

static void open_settings(struct menu *menu, int unused) {
	menu_open(menu, &SETTINGS_PAGE);
}

static void take_offer(
	struct menu *menu, const struct player_option *option, const struct offer *offer) {
	const struct assignment assignments[] = {
		{.key = option->key, .value = offer->value}, {.key = option->clears, .value = ""}};
	menu_change(menu, assignments, option->clears ? 2 : 1);
}

/* One option's values */

static void leave_values(struct menu *menu, int unused) {
	menu_open(menu, menu->topic ? &TOPIC_PAGE : &MENU_PAGE);
}

static void choose_value(struct menu *menu, int index) {
	struct offers offers;
	option_offers(menu->option, menu_settings(menu), &offers);
	if (index != offers.current) {
		take_offer(menu, menu->option, &offers.items[index]);
	}
	leave_values(menu, 0);
}

static void list_values(struct menu *menu) {
	struct offers offers;
	option_offers(menu->option, menu_settings(menu), &offers);
	int columns = offers.count > 12 ? 3 : 2;
	struct grid grid = card_list(menu,
		&(struct card){.title = menu->option->label,
			.back = leave_values,
			.cell_count = offers.count,
			.columns = offers.items[0].detail || offers.count < 6 ? 1 : columns,
			.cell_height = 12});
	for (int i = grid.first; i < grid.end; i++) {
		const struct offer *offer = &offers.items[i];
		sheet_add(&menu->sheet,
			(struct widget){.kind = WIDGET_BUTTON,
				.area_px = grid_cell_px(&grid, i),
				.family = "value",
				.name = offer->value[0] ? offer->value : "default",
				.label = offer->label,
				.detail = offer->detail,
				.look = i == offers.current ? LOOK_LATCHED : LOOK_ABSENT,
				.tapped = choose_value,
				.index = i});
	}
}

static const struct page VALUES_PAGE = {.name = "settings", .list = list_values};

void settings_open_modes(struct menu *menu) {
	menu->topic = NULL;
	menu->option = &MODE_OPTION;
	menu_open(menu, &VALUES_PAGE);
}

const char *settings_mode_words(enum mode mode) {
	const struct wording *words = MODE_OPTION.wordings;
	while (words->value && strcmp(words->value, mode_names[mode]) != 0) {
		words++;
	}
	return words->label;
}

/* One topic's options */

static void open_values(struct menu *menu, int index) {
	menu->option = &menu->topic->options[index];
	menu_open(menu, &VALUES_PAGE);
}

static void step(struct menu *menu, const struct player_option *option, int by) {
	struct offers offers;
	option_offers(option, menu_settings(menu), &offers);
	take_offer(menu, option, &offers.items[(offers.current + by + offers.count) % offers.count]);
}

static void step_back(struct menu *menu, int index) {
	step(menu, &menu->topic->options[index], -1);
}

static void step_on(struct menu *menu, int index) {
	step(menu, &menu->topic->options[index], 1);
}

/* A number has two ends and a bar that fills. Other values go round, and a mark shows which. */
static void list_option(struct menu *menu, int index, struct rect row) {
	const struct player_option *option = &menu->topic->options[index];
	struct offers offers;
	option_offers(option, menu_settings(menu), &offers);
	bool is_number = option->step > 0;
	double share = 1.0 / offers.count;
	double end_px = 11 * widget_unit_px(menu_screen(menu));
	sheet_add(&menu->sheet,
		(struct widget){.kind = WIDGET_VALUE,
			.area_px = {row.x + end_px, row.y, row.width - 2 * end_px, row.height},
			.family = "setting",
			.name = option->key,
			.label = option->label,
			.detail = offers.items[offers.current].label,
			.tone = TONE_QUIET,
			.gauge = is_number ? (struct rect){0, 0, (offers.current + 1) * share, 1}
							   : (struct rect){offers.current * share, 0, share, 1},
			.tapped = open_values,
			.index = index});

	char family[FIELD_KEY_MAX];
	snprintf(family, sizeof family, "setting-%s", option->key);
	sheet_add(&menu->sheet,
		(struct widget){.kind = WIDGET_BUTTON,
			.area_px = {row.x, row.y, end_px, row.height},
			.family = family,
			.name = "less",
			.icon = is_number ? ICON_SUBTRACT : ICON_PREVIOUS,
			.disabled = is_number && offers.current == 0,
			.tapped = step_back,
			.index = index});
	sheet_add(&menu->sheet,
		(struct widget){.kind = WIDGET_BUTTON,
			.area_px = {row.x + row.width - end_px, row.y, end_px, row.height},
			.family = family,
			.name = "more",
			.icon = is_number ? ICON_ADD : ICON_NEXT,
			.disabled = is_number && offers.current == offers.count - 1,
			.tapped = step_on,
			.index = index});
}

static void list_topic(struct menu *menu) {
	const struct player_option *options = menu->topic->options;
	int shown[OPTIONS_MAX] = {0};
	int count = 0;
	for (int i = 0; i < OPTIONS_MAX && options[i].key; i++) {
		if (!options[i].applies || options[i].applies(menu_settings(menu))) {
			shown[count++] = i;
		}
	}
	struct grid grid = card_list(menu,
		&(struct card){.title = menu->topic->label,
			.back = open_settings,
			.has_undo = true,
			.cell_count = count,
			.columns = 1,
			.cell_height = 12});
	for (int i = grid.first; i < grid.end; i++) {
		list_option(menu, shown[i], grid_cell_px(&grid, i));
	}
}

static const struct page TOPIC_PAGE = {.name = "settings", .list = list_topic};

/* The topics */

static void open_topic(struct menu *menu, int index) {
	menu->topic = &PLAYER_TOPICS[index];
	menu_open(menu, &TOPIC_PAGE);
}

static void open_editor(struct menu *menu, int unused) {
	editor_open(menu);
}

static void use_defaults(struct menu *menu, int unused) {
	menu_use_defaults(menu);
}

static void list_topics(struct menu *menu) {
	struct widget tiles[PLAYER_TOPIC_COUNT + 2] = {
		[PLAYER_TOPIC_COUNT] = {.name = "layout",
			.label = "Layout",
			.detail = "Add buttons",
			.icon = ICON_EDIT,
			.tapped = open_editor},
		{.name = "defaults", .label = "Defaults", .icon = ICON_RESTART, .tapped = use_defaults},
	};
	for (int i = 0; i < PLAYER_TOPIC_COUNT; i++) {
		tiles[i] = (struct widget){.name = PLAYER_TOPICS[i].name,
			.label = PLAYER_TOPICS[i].label,
			.icon = PLAYER_TOPICS[i].icon,
			.tapped = open_topic,
			.index = i};
	}
	struct grid grid = card_list(menu,
		&(struct card){.title = "Settings",
			.back = open_menu,
			.has_undo = true,
			.cell_count = sizeof tiles / sizeof *tiles,
			.columns = 3,
			.cell_height = 20});
	for (int i = grid.first; i < grid.end; i++) {
		tiles[i].kind = WIDGET_BUTTON;
		tiles[i].family = "settings";
		tiles[i].area_px = grid_cell_px(&grid, i);
		sheet_add(&menu->sheet, tiles[i]);
	}
}

const struct page SETTINGS_PAGE = {.name = "settings", .list = list_topics};
