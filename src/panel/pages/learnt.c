/* What has been learnt of this game, and the button that forgets it. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

/* Measurements mean little to a player, so each kind is one row. The first match counts. */
static const struct {
	const char *key_start, *words;
} KINDS[] = {
	{"pan.left", N_("The keys that move the map")},
	{"pan.right", N_("The keys that move the map")},
	{"pan.up", N_("The keys that move the map")},
	{"pan.down", N_("The keys that move the map")},
	{"pan.", N_("How far the map moves")},
	{"touch.pinch", N_("How fast a pinch zooms")},
	{"edge.", N_("Where the edges scroll")},
	{"relative.", N_("How the game's cursor moves")},
	{"gain.", N_("How the game's cursor moves")},
	{"fit.", N_("Whether to ask about the map")},
};

/* In a player's words, where there are any. */
static struct widget row_for(
	const struct page_context *context, const char *key, const char *value) {
	struct widget row = {.label = key, .detail = value, .tone = TONE_QUIET};
	const struct player_option *option = option_of_key(key, context->settings);
	if (option) {
		row.label = option->label;
		for (const struct wording *words = option->wordings; words && words->value; words++) {
			row.detail = strcmp(words->value, value) == 0 ? words->label : row.detail;
		}
		return row;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
		if (g_str_has_prefix(key, KINDS[i].key_start)) {
			row.label = KINDS[i].words;
			row.detail = strcmp(value, "false") == 0 ? N_("No") : value;
			row.detail = strcmp(value, "true") == 0 ? N_("Yes") : row.detail;
			break;
		}
	}
	return row;
}

/* Adds its value to the row of its kind. Returns false if there is none yet. */
static bool join_row(
	const struct widget *row, struct widget *rows, int count, GStringChunk *texts) {
	for (int i = 0; i < count; i++) {
		if (strcmp(rows[i].label, row->label) == 0) {
			g_autofree char *both =
				g_strjoin(", ", translate(rows[i].detail), translate(row->detail), NULL);
			rows[i].detail = g_string_chunk_insert(texts, both);
			return true;
		}
	}
	return false;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	g_auto(GStrv) lines = g_strsplit(context->learnt, "\n", 0);
	g_autofree struct widget *rows = g_new(struct widget, g_strv_length(lines) + 1);
	g_autoptr(GStringChunk) texts = g_string_chunk_new(sizeof(struct widget));
	rows[0] = (struct widget){.family = "learnt",
		.name = "forget",
		.label = N_("Forget what was learnt"),
		.tapped = run_request,
		.index = REQUEST_FORGET};
	int count = 1;
	for (char **line = lines; *line; line++) {
		char *value = *line;
		const char *key = strsep(&value, "=");
		if (value && strcmp(key, "fit.hint") != 0) { // that one is about the player, not the game
			rows[count] = row_for(context, key, value);
			count += !join_row(&rows[count], rows, count, texts);
		}
	}
	if (count == 1) {
		rows[0] = (struct widget){.label = N_("Nothing has been learnt yet"),
			.detail = N_("Move the map with two fingers"),
			.tone = TONE_BARE};
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){
			.title = N_("What was learnt"), .cell_count = count, .columns = 1, .cell_height = 11});
	grid_list(sheet, &grid, rows);
}

const struct page LEARNT_PAGE = {.name = "settings", .route = "menu", .list = list};
