/* What shows in place of a game: the installed games, and why one did not start. */
#include <math.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/installed.h"
#include "panel/pages/pages.h"
#include "util/install.h"

static const struct size TILE = {36, 22}; // in units

struct start {
	bool has_read_failure, explains_steam;
};

static struct outcome choose(const struct press *press) {
	struct start *start = press->self;
	const char *command =
		g_array_index(installed_games(), struct installed_game, press->index).command;
	start->explains_steam = !command;
	return (struct outcome){.command = command};
}

static struct outcome dismiss(const struct press *press) {
	*(struct start *)press->self = (struct start){.has_read_failure = true};
	return (struct outcome){
		.request = press->context->state->lists_games ? REQUEST_NONE : REQUEST_QUIT};
}

/* The text can be tapped as well, which gives it a name for scripts to read it by. */
static void list_message(
	struct sheet *sheet, const struct page_context *context, const char *title, const char *text) {
	struct rect all = context_output_px(context);
	double unit = context_unit_px(context);
	double width = fmin(all.width, 130 * unit);
	struct rect line = {(all.width - width) / 2, all.height / 2 - 28 * unit, width, 14 * unit};
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = all, .tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_BANNER, .area_px = line, .label = title, .tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.area_px = {line.x, line.y + 14 * unit, width, 28 * unit},
			.family = "start",
			.name = "message",
			.label = text,
			.tone = TONE_QUIET,
			.tapped = dismiss});
	sheet_add(sheet,
		(struct widget){
			.area_px = {all.width / 2 - 18 * unit, line.y + 44 * unit, 36 * unit, 12 * unit},
			.family = "start",
			.name = "ok",
			.label = N_("Close"),
			.look = LOOK_LOCKED,
			.tapped = dismiss});
}

static void list_games(struct sheet *sheet, const struct page_context *context) {
	const GArray *games = installed_games();
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = games->len ? N_("Choose a game") : N_("No games are installed"),
			.is_first = true,
			.fills_screen = true,
			.cell_count = (int)games->len,
			.columns = (int)fmax(
				1, context->screen->output_px.width / (TILE.width * context_unit_px(context))),
			.cell_height = TILE.height});
	for (int i = grid.first; i < grid.end; i++) {
		const struct installed_game *game = &g_array_index(games, struct installed_game, i);
		sheet_add(sheet,
			(struct widget){.area_px = grid_cell_px(&grid, i),
				.family = "game",
				.name = game->id,
				.label = game->name,
				.detail = game->command ? "" : "Steam",
				.is_verbatim = true,
				.icon = ICON_GAMEPAD,
				.tapped = choose,
				.index = i});
	}
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct start *start = self;
	if (context->state->has_failed && !start->has_read_failure) {
		list_message(sheet, context, N_("The game did not start"), context->state->fate);
	} else if (start->explains_steam) {
		char program[PATH_MAX];
		install_path(TAPBOOTH_BIN_DIR "/tapbooth", program);
		g_autofree char *option = g_strdup_printf("\"%s\" --fullscreen -- %%command%%", program);
		list_message(sheet, context, N_("In Steam, give the game this launch option"), option);
	} else if (context->state->lists_games) {
		list_games(sheet, context);
	}
}

const struct page START_PAGE = {.route = "start", .size = sizeof(struct start), .list = list};
