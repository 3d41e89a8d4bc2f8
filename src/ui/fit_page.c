/* What the player is told before the game is fitted, and the button that starts it. */
#include <string.h>

#include "session/fitter.h"
#include "ui/card.h"

static void open_menu(struct menu *menu, int unused) {
	menu_open(menu, &MENU_PAGE);
}

static void start(struct menu *menu, int unused) {
	menu_close(menu);
	int error = fitter_start();
	if (error) {
		menu_tell(menu, "tapboothctl cannot be run", strerror(error), menu->now_us);
	}
}

static void list(struct menu *menu) {
	struct widget rows[] = {
		{.label = "Open a map that you can spare",
			.detail = "Leave nothing selected, and no window open",
			.tone = TONE_BARE},
		{.label = "It tries keys and mouse buttons",
			.detail = "They may give orders. A touch stops it",
			.tone = TONE_BARE},
		{.family = "fit",
			.name = "start",
			.label = "Start",
			.detail = "It takes up to 90 seconds",
			.disabled = !menu->subjects.game->run.pid,
			.tapped = start},
	};
	struct grid grid = card_list(menu,
		&(struct card){.title = "Fit this game",
			.back = open_menu,
			.cell_count = sizeof rows / sizeof *rows,
			.columns = 1,
			.cell_height = 14});
	for (int i = grid.first; i < grid.end; i++) {
		rows[i].kind = WIDGET_BUTTON;
		rows[i].area_px = grid_cell_px(&grid, i);
		sheet_add(&menu->sheet, rows[i]);
	}
}

const struct page FIT_PAGE = {
	.name = "fit", .is_modal = true, .list = list, .tapped_beside = menu_close};
