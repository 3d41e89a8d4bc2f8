/* What the player is told before the game is fitted, and the button that starts it. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/pages.h"

static struct outcome start(const struct press *press) {
	return (struct outcome){.way = WAY_OUT, .request = REQUEST_FIT};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct widget rows[] = {
		{.label = N_("Open a map that you can spare"),
			.detail = N_("Leave nothing selected, and no window open"),
			.tone = TONE_BARE},
		{.label = N_("It tries keys and mouse buttons"),
			.detail = N_("They may give orders. A touch stops it"),
			.tone = TONE_BARE},
		{.family = "fit",
			.name = "start",
			.label = N_("Start"),
			.detail = N_("It takes up to 30 seconds"),
			.disabled = !context->state->game_runs,
			.tapped = start},
	};
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Fix the map"),
			.cell_count = G_N_ELEMENTS(rows),
			.columns = 1,
			.cell_height = 14});
	grid_list(sheet, &grid, rows);
}

const struct page FIT_PAGE = {
	.name = "fit", .route = "menu", .is_modal = true, .list = list, .tapped_beside = go_out};
