/* The player says what kind of game this is. The game stays live beside it, to try each at once. */
#include "panel/pages/kind.h"

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/pages.h"

static const struct widget TILES[] = {
	[KIND_AUTO] = {.label = N_("Not chosen")},
	[KIND_STRATEGY] = {.label = N_("Strategy"), .icon = ICON_CASTLE},
	[KIND_ADVENTURE] = {.label = N_("Adventure"), .icon = ICON_ADVENTURE},
	[KIND_CARDS] = {.label = N_("Cards"), .icon = ICON_CARDS},
	[KIND_SHOOTER] = {.label = N_("Shooter"), .icon = ICON_AIM},
	[KIND_ACTION] = {.label = N_("Hold to act"), .icon = ICON_FINGER},
	[KIND_MARBLE] = {.label = N_("Roll or turn"), .icon = ICON_MARBLE},
	[KIND_PLATFORMER] = {.label = N_("Run and jump"), .icon = ICON_PLATFORMS},
	[KIND_GAMEPAD] = {.label = N_("Gamepad"), .icon = ICON_GAMEPAD},
	[KIND_TRACKPAD] = {.label = N_("Trackpad"), .icon = ICON_TRACKPAD},
};

const char *kind_label(enum game_kind kind) {
	return TILES[kind].label;
}

static struct outcome choose(const struct press *press) {
	struct outcome outcome = {0};
	outcome_set(&outcome, "play.kind", kind_names[press->index]);
	return outcome;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget tiles[G_N_ELEMENTS(TILES)];
	int count = 0;
	for (enum game_kind kind = KIND_STRATEGY; kind < G_N_ELEMENTS(TILES); kind++) {
		tiles[count++] = (struct widget){.family = "kind",
			.name = kind_names[kind],
			.label = TILES[kind].label,
			.icon = TILES[kind].icon,
			.look = kind == context->settings->play.kind ? LOOK_LATCHED : LOOK_ABSENT,
			.tapped = choose,
			.index = (int)kind};
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Game type"),
			.has_undo = true,
			.cell_count = count,
			.columns = 3,
			.cell_height = 20});
	grid_list(sheet, &grid, tiles);
}

const struct page KIND_PAGE = {.name = "settings", .route = "menu", .list = list};
