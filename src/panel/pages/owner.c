/* What only the public kiosk's owner may do. */
#include "panel/base/owner.h"
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/pages.h"

enum { ROW_MENU, ROW_KEEP, ROW_SHUT_DOWN, ROW_LEAVE, ROW_COUNT };

static struct outcome open_menu(const struct press *press) {
	return outcome_going(WAY_INSTEAD, &MENU_PAGE, NULL);
}

static struct outcome do_if_confirmed(const struct press *press) {
	if (!confirm(press->self, press)) {
		return (struct outcome){0};
	}
	if (press->index == ROW_KEEP) {
		return (struct outcome){.way = WAY_OUT, .request = REQUEST_KEEP_STATE};
	}
	if (press->index == ROW_LEAVE) {
		return (struct outcome){.way = WAY_OUT, .pressed_code = CODE_RESTART};
	}
	return (struct outcome){
		.title = shut_down() ? N_("Shutting down") : N_("It cannot be shut down"), .detail = ""};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget rows[ROW_COUNT] = {
		[ROW_MENU] = {.name = "menu", .label = N_("The whole menu"), .tapped = open_menu},
		[ROW_KEEP] = {.name = "keep",
			.label = N_("Visitors start from here"),
			.detail = N_("Keeps the settings and the saved games"),
			.disabled = !context->state->game_runs},
		[ROW_SHUT_DOWN] = {.name = "shut-down", .label = N_("Shut down")},
		[ROW_LEAVE] = {.name = "leave",
			.label = N_("Hand back to the visitors"),
			.detail = N_("Drops what was not kept")},
	};
	for (int i = 0; i < ROW_COUNT; i++) {
		rows[i].family = "owner";
		rows[i].index = i;
		rows[i].tapped = rows[i].tapped ? rows[i].tapped : do_if_confirmed;
		confirmation_show(self, &rows[i], rows[i].label);
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Owner"),
			.is_first = true,
			.cell_count = ROW_COUNT,
			.columns = 1,
			.cell_height = 14});
	grid_list(sheet, &grid, rows);
}

const struct page OWNER_PAGE = {.name = "owner",
	.route = "menu",
	.size = sizeof(struct confirmation),
	.is_modal = true,
	.list = list,
	.tapped_beside = go_out};
