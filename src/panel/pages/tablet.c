/* Volume, brightness and battery. Plus and minus hold the tablet's own side buttons. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/gauge.h"
#include "panel/pages/pages.h"

struct tablet {
	uint8_t finger_counts[KEY_CNT];
};

static const struct {
	const char *name;
	uint16_t less, more; // 0 for one that cannot be changed
} KINDS[GAUGE_COUNT] = {
	[GAUGE_VOLUME] = {"volume", KEY_VOLUMEDOWN, KEY_VOLUMEUP},
	[GAUGE_BRIGHTNESS] = {"brightness", KEY_BRIGHTNESSDOWN, KEY_BRIGHTNESSUP},
	[GAUGE_BATTERY] = {"battery", 0, 0},
};

static struct outcome touch_button(const struct press *press) {
	struct tablet *tablet = press->self;
	if (press->phase != TOUCH_MOVE) {
		tablet->finger_counts[press->index] += press->phase == TOUCH_DOWN ? 1 : -1;
	}
	return (struct outcome){0};
}

static void hold(const void *self, bool held[KEY_CNT]) {
	const struct tablet *tablet = self;
	for (int code = 0; code < KEY_CNT; code++) {
		held[code] |= tablet->finger_counts[code] > 0;
	}
}

static void list_row(struct sheet *sheet, const struct page_context *context, enum gauge_kind kind,
	struct rect row) {
	double end_px = KINDS[kind].more ? 11 * context_unit_px(context) : 0;
	char words[GAUGE_WORDS_MAX];
	struct widget value = gauge_widget(context, kind, words);
	value.area_px = (struct rect){row.x + end_px, row.y, row.width - 2 * end_px, row.height};
	sheet_add(sheet, value);
	for (int is_more = 0; is_more <= 1 && KINDS[kind].more; is_more++) {
		sheet_add(sheet,
			(struct widget){.area_px = {is_more ? row.x + row.width - end_px : row.x, row.y, end_px,
								row.height},
				.family = KINDS[kind].name,
				.name = is_more ? "more" : "less",
				.icon = is_more ? ICON_ADD : ICON_SUBTRACT,
				.touched = touch_button,
				.index = is_more ? KINDS[kind].more : KINDS[kind].less});
	}
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	enum gauge_kind offered[GAUGE_COUNT];
	int count = 0;
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		if (context->state->menu_items & menu_item_bit(menu_item_of_gauge(kind))) {
			offered[count++] = kind;
		}
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){
			.title = N_("Tablet"), .cell_count = count, .columns = 1, .cell_height = 12});
	for (int i = grid.first; i < grid.end && i < count; i++) {
		list_row(sheet, context, offered[i], grid_cell_px(&grid, i));
	}
}

// Not modal, since dimming the game would mislead whoever sets the brightness.
const struct page TABLET_PAGE = {
	.name = "tablet", .route = "menu", .size = sizeof(struct tablet), .list = list, .hold = hold};
