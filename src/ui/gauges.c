#include "ui/gauges.h"

#include <math.h>

#include "session/side_button.h"
#include "ui/card.h"

enum { INDICATOR_MS = 1500 };

static const struct page GAUGES_PAGE;

static const struct {
	const char *name, *label;
	uint16_t less, more; // 0 for one that cannot be changed
} KINDS[GAUGE_COUNT] = {
	[GAUGE_VOLUME] = {"volume", "Volume", KEY_VOLUMEDOWN, KEY_VOLUMEUP},
	[GAUGE_BRIGHTNESS] = {"brightness", "Brightness", KEY_BRIGHTNESSDOWN, KEY_BRIGHTNESSUP},
	[GAUGE_BATTERY] = {"battery", "Battery", 0, 0},
};

struct widget gauge_widget(const struct gauges *gauges, enum gauge_kind kind, char words[32]) {
	const struct gauge *gauge = &gauges->items[kind];
	snprintf(words, 32, "%d%%%s", gauge->percent, gauge->is_charging ? ", charging" : "");
	return (struct widget){.kind = WIDGET_VALUE,
		.label = KINDS[kind].label,
		.detail = kind == GAUGE_VOLUME && gauge->percent == 0 ? "Off" : words,
		.tone = TONE_QUIET,
		.gauge = {0, 0, fmin(1, gauge->percent / 100.0), 1}};
}

void gauge_indicate(struct menu *menu, enum gauge_kind kind, uint64_t now_us) {
	if (menu->page != &GAUGES_PAGE) {
		char words[32];
		struct widget widget = gauge_widget(&menu->gauges, kind, words);
		menu_tell(menu, widget.label, widget.detail, now_us);
		menu->said.gauge = widget.gauge;
		menu->said.until_us = now_us + ms_to_us(INDICATOR_MS);
	}
}

void gauges_forget(struct gauges *gauges, const void *teller) {
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		if (gauges->items[kind].teller == teller) {
			gauges->items[kind] = (struct gauge){0};
		}
	}
}

/* The page */

static void hold_button(
	struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase) {
	if (phase != TOUCH_MOVE) {
		side_button_offer(&menu->gauges.side_button, (uint16_t)finger->index, phase == TOUCH_DOWN);
	}
}

static void list_row(struct menu *menu, enum gauge_kind kind, struct rect row) {
	double end_px = KINDS[kind].more ? 11 * widget_unit_px(menu_screen(menu)) : 0;
	char words[32];
	struct widget value = gauge_widget(&menu->gauges, kind, words);
	value.area_px = (struct rect){row.x + end_px, row.y, row.width - 2 * end_px, row.height};
	sheet_add(&menu->sheet, value);
	for (int is_more = 0; is_more <= 1 && KINDS[kind].more; is_more++) {
		sheet_add(&menu->sheet,
			(struct widget){.kind = WIDGET_BUTTON,
				.area_px = {is_more ? row.x + row.width - end_px : row.x, row.y, end_px,
					row.height},
				.family = KINDS[kind].name,
				.name = is_more ? "more" : "less",
				.icon = is_more ? ICON_ADD : ICON_SUBTRACT,
				.touched = hold_button,
				.index = is_more ? KINDS[kind].more : KINDS[kind].less});
	}
}

static void go_back(struct menu *menu, int unused) {
	menu_open(menu, &MENU_PAGE);
}

static void list(struct menu *menu) {
	enum gauge_kind offered[GAUGE_COUNT];
	int count = 0;
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		if (menu_items(menu) & menu_item_bit(menu_item_of_gauge(kind))) {
			offered[count++] = kind;
		}
	}
	// One empty row, if their teller has just gone.
	struct grid grid = card_list(menu,
		&(struct card){.title = "Tablet",
			.back = go_back,
			.cell_count = count ? count : 1,
			.columns = 1,
			.cell_height = 12});
	for (int i = grid.first; i < grid.end && i < count; i++) {
		list_row(menu, offered[i], grid_cell_px(&grid, i));
	}
}

// Not modal, since dimming the game would mislead whoever sets the brightness.
static const struct page GAUGES_PAGE = {.name = "tablet", .list = list};

void gauges_open(struct menu *menu) {
	menu_open(menu, &GAUGES_PAGE);
}
