/* The topics of the settings. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget tiles[] = {
		[PLAYER_TOPIC_COUNT] = {.name = "layout",
			.label = N_("Add buttons"),
			.detail = N_("or move them"),
			.icon = ICON_EDIT,
			.opens = &EDITOR_PAGE},
		{.name = "problems", .label = N_("Problems"), .icon = ICON_PROBLEM, .opens = &TROUBLE_PAGE},
	};
	int count = G_N_ELEMENTS(tiles);
	for (int i = 0; i < PLAYER_TOPIC_COUNT; i++) {
		const struct player_topic *topic = &PLAYER_TOPICS[i];
		tiles[i] = (struct widget){.name = topic->name,
			.label = topic->label,
			.detail = topic->detail,
			.icon = topic->icon,
			.opens = &TOPIC_PAGE};
	}
	for (int i = 0; i < count; i++) {
		tiles[i].family = "settings";
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Settings"),
			.has_undo = true,
			.cell_count = count,
			.columns = 3,
			.cell_height = 20});
	grid_list(sheet, &grid, tiles);
}

const struct page SETTINGS_PAGE = {.name = "settings", .route = "menu", .list = list};
