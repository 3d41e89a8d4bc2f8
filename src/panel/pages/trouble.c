/* What to try when a game plays badly. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/pages.h"

static struct outcome use_defaults(const struct press *press) {
	if (press->context->state->has_own_controls && !confirm(press->self, press)) {
		return (struct outcome){0};
	}
	return (struct outcome){.request = REQUEST_DEFAULTS,
		.title = N_("Back to this game's defaults"),
		.detail = N_("Undo brings yours back")};
}

static struct outcome fit_cursor(const struct press *press) {
	return (struct outcome){.way = WAY_OUT, .request = REQUEST_FIT_CURSOR};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget tiles[] = {
		{.name = "cursor",
			.label = N_("The cursor misses"),
			.icon = ICON_CURSOR,
			.tapped = fit_cursor},
		{.name = "learnt",
			.label = N_("What was learnt"),
			.icon = ICON_LEARNT,
			.opens = &LEARNT_PAGE},
		{.name = "defaults",
			.label = N_("Reset settings"),
			.icon = ICON_DELETE,
			.tapped = use_defaults},
	};
	int count = G_N_ELEMENTS(tiles);
	confirmation_show(self, &tiles[count - 1], N_("to drop your buttons"));
	for (int i = 0; i < count; i++) {
		tiles[i].family = "settings";
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Problems"),
			.has_undo = true,
			.cell_count = count,
			.columns = 3,
			.cell_height = 20});
	grid_list(sheet, &grid, tiles);
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	*(struct confirmation *)self = (struct confirmation){0};
}

const struct page TROUBLE_PAGE = {.name = "settings",
	.route = "menu",
	.size = sizeof(struct confirmation),
	.list = list,
	.enter = enter};
