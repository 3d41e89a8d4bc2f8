/* The legend: a picture of each live gesture. tapbooth itself takes the tap that closes it. */
#include <math.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/languages.h"
#include "panel/pages/legend_rows.h"
#include "panel/pages/pages.h"

// In units.
static const struct size LARGEST_CELL = {64, 24};
static const double MARGIN = 1.5;
static const double PADDING = 2;
static const double HEADING = 8;
static const double FOOT = 5;
static const double SHORTCUT = 8;
static const double WELCOME = 7;
static const double LANGUAGES = 10;

static const double ROOMY_MM = 100; // a smaller screen leaves out the shortcuts of a real keyboard

/* The number of columns that makes the pictures largest, and the cell that it gives. */
static struct grid choose_grid(int count, struct size room_px, double unit_px) {
	struct grid best = {.end = count, .columns = 1};
	double best_scale = 0;
	for (int columns = 1; columns <= count; columns++) {
		struct rect cell = {0, 0, fmin(room_px.width / columns, LARGEST_CELL.width * unit_px),
			fmin(room_px.height / ceil((double)count / columns), LARGEST_CELL.height * unit_px)};
		double scale = fmin(cell.width / LARGEST_CELL.width, cell.height / LARGEST_CELL.height);
		if (scale > best_scale) {
			best_scale = scale;
			best.columns = columns;
			best.first_cell_px = cell;
		}
	}
	return best;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct legend legend;
	legend_fill(&legend, context);
	struct widget pictures[LEGEND_ROWS_MAX];
	struct widget shortcuts[LEGEND_ROWS_MAX];
	int count = 0;
	struct grid keys = {0};
	struct size side = context->screen->output_px;
	bool is_public = context->settings->kiosk.is_public;
	const char *title = is_public ? context->settings->kiosk.title : "";
	const char *welcome = is_public ? context->settings->kiosk.welcome : "";
	bool has_room_for_keys = !is_public && context->state->has_keyboard &&
		fmin(side.width, side.height) >= ROOMY_MM * context->screen->px_per_mm;
	for (const struct legend_row *row = legend.rows; row < legend.rows + legend.row_count; row++) {
		if (row->picture) {
			pictures[count++] = (struct widget){.kind = WIDGET_PICTURE,
				.picture = row->picture,
				.label = row->words,
				.detail = row->how,
				.tone = row->leads ? TONE_PLAIN : TONE_QUIET};
		} else if (row->is_shortcut && has_room_for_keys) {
			shortcuts[keys.end++] =
				(struct widget){.label = row->input, .detail = row->effect, .tone = TONE_BARE};
		}
	}

	double unit = context_unit_px(context);
	struct rect output = context_output_px(context);
	struct rect room = rect_inset(output, (MARGIN + PADDING) * unit);
	double keys_px = keys.end ? SHORTCUT * unit : 0;
	double welcome_px = welcome[0] ? WELCOME * unit : 0;
	double languages_px = languages_are_offered(context) ? LANGUAGES * unit : 0;
	double rest_px = (HEADING + FOOT) * unit + keys_px + welcome_px + languages_px;
	struct grid grid = choose_grid(count, (struct size){room.width, room.height - rest_px}, unit);
	double cells_px = ceil((double)count / grid.columns) * grid.first_cell_px.height;
	struct rect inside = {.width = fmax(grid.columns * grid.first_cell_px.width,
							  fmin(room.width, LARGEST_CELL.width * unit)),
		.height = cells_px + rest_px};
	inside.x = (output.width - inside.width) / 2;
	inside.y = (output.height - inside.height) / 2;

	sheet->mirror_px = language_is_right_to_left() ? output : (struct rect){0};
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_CARD, .area_px = rect_inset(inside, -PADDING * unit)});
	struct rect band = {inside.x, inside.y, inside.width, HEADING * unit};
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_TITLE,
			.area_px = band,
			.label = title[0] ? title : N_("How to play"),
			.is_verbatim = title[0]});
	if (welcome[0]) {
		sheet_add(sheet,
			(struct widget){.area_px = {band.x, band.y + band.height, band.width, welcome_px},
				.label = welcome,
				.is_verbatim = true,
				.tone = TONE_BARE});
		band.height += welcome_px;
	}
	grid.first_cell_px.x = band.x;
	grid.first_cell_px.y = band.y + band.height;
	grid_list(sheet, &grid, pictures);
	band.y += band.height + cells_px;
	keys.columns = MAX(1, keys.end);
	keys.first_cell_px = (struct rect){band.x, band.y, band.width / keys.columns, keys_px};
	grid_list(sheet, &keys, shortcuts);
	band = (struct rect){band.x, band.y + keys_px, band.width, FOOT * unit};
	sheet_add(sheet,
		(struct widget){.area_px = band, .detail = N_("Tap anywhere to close"), .tone = TONE_BARE});
	languages_list(
		sheet, context, (struct rect){band.x, band.y + band.height, band.width, languages_px});
}

const struct page LEGEND_PAGE = {.route = "legend", .claims_only_buttons = true, .list = list};
