/* The topics of the settings. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

static struct outcome use_defaults(const struct press *press) {
	if (press->world->state->has_own_controls && !confirm(press->self, press)) {
		return (struct outcome){0};
	}
	return (struct outcome){.chore = CHORE_DEFAULTS,
		.title = N_("Back to this game's defaults"),
		.detail = N_("Undo brings yours back")};
}

static struct outcome fit_cursor(const struct press *press) {
	return (struct outcome){.way = WAY_OUT, .chore = CHORE_FIT_CURSOR};
}

static void list(const void *self, const struct world *world, struct sheet *sheet) {
	struct widget tiles[] = {
		[PLAYER_TOPIC_COUNT] = {.name = "layout",
			.label = N_("Layout"),
			.detail = N_("Add buttons"),
			.icon = ICON_EDIT,
			.opens = &EDITOR_PAGE},
		{.name = "cursor",
			.label = N_("The cursor misses"),
			.icon = ICON_CURSOR,
			.tapped = fit_cursor},
		{.name = "learnt", .label = N_("Learnt"), .icon = ICON_LEARNT, .opens = &LEARNT_PAGE},
		{.name = "defaults", .label = N_("Defaults"), .icon = ICON_RESTART, .tapped = use_defaults},
	};
	int count = G_N_ELEMENTS(tiles);
	confirmation_show(self, &tiles[count - 1], N_("to drop your buttons"));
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
	struct grid grid = card_list(sheet, world,
		&(struct card){.title = N_("Settings"),
			.has_undo = true,
			.cell_count = count,
			.columns = 3,
			.cell_height = 20});
	grid_list(sheet, &grid, tiles);
}

static void enter(void *self, const struct world *world, const char *subject) {
	*(struct confirmation *)self = (struct confirmation){0};
}

const struct page SETTINGS_PAGE = {.name = "settings",
	.route = "menu",
	.size = sizeof(struct confirmation),
	.list = list,
	.enter = enter};
