#include "ui/legend.h"

#include <math.h>
#include <string.h>

#include "session/state.h"
#include "ui/paint.h"
#include "util/memory.h"

static const double LEGEND_ROW_MM = 7.5;
static const double LEGEND_WIDTH_ROWS = 17;

void legend_screen_show(struct legend_screen *legend, bool show) {
	if (legend->game->is_kiosk && legend->wanted && !show) {
		state_dismiss_legend();
	}
	legend->wanted = show;
}

void legend_screen_read(const struct legend_screen *legend, struct legend *rows) {
	struct filter_status status = filter_status(legend->filter);
	legend_fill(rows, filter_settings(legend->filter), &status, game_allows_quit(legend->game));
}

/* Fingers */

static bool takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	const struct legend_screen *legend = wl_container_of(input, legend, input);
	return legend->wanted && !filter_facts(legend->filter)->focus_loss;
}

static void follow_finger(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct legend_screen *legend = wl_container_of(input, legend, input);
	if (touch->phase == TOUCH_UP) {
		legend_screen_show(legend, false);
	}
}

void legend_screen_init(
	struct legend_screen *legend, const struct filter *filter, const struct game *game) {
	*legend = (struct legend_screen){
		.input = {.name = "legend",
			.yields_edge = true,
			.takes_finger = takes_finger,
			.touch = follow_finger},
		.filter = filter,
		.game = game,
		.wanted = game->is_kiosk && !state_legend_dismissed(),
	};
}

/* Drawing */

static void draw_card(
	struct sprite *sprite, const struct easel *easel, const struct legend *legend) {
	struct size output = easel->screen->output_px;
	double height_rows = legend->row_count + 4.2;
	double row = fmin(easel_px(easel, LEGEND_ROW_MM),
		0.94 * fmin(output.height / height_rows, output.width / LEGEND_WIDTH_ROWS));
	struct rect card = {0, 0, round(LEGEND_WIDTH_ROWS * row), round(height_rows * row)};
	card.x = round((output.width - card.width) / 2);
	card.y = round((output.height - card.height) / 2);

	cairo_t *cairo = sprite_begin(easel, card);
	paint_outline(cairo, rect_inset(card, 3), row / 2);
	paint_plate(cairo, SLATE, faded(INK, 0.25), 1);
	struct rect line = {card.x + row, card.y + 0.7 * row, card.width - 2 * row, row};
	paint_text(cairo, "How to play", line, 0.7 * row, ALIGN_LEFT, INK);
	line.y += 1.5 * row;
	for (int i = 0; i < legend->row_count; i++) {
		struct rect half = {line.x, line.y, line.width / 2 - row / 4, row};
		paint_colour(cairo, faded(INK, 0.12));
		cairo_rectangle(cairo, line.x, round(line.y), line.width, fmax(1, round(row / 50)));
		cairo_fill(cairo);
		paint_text(cairo, legend->rows[i].input, half, 0.44 * row, ALIGN_LEFT, ACCENT);
		half.x += line.width / 2;
		paint_text(cairo, legend->rows[i].effect, half, 0.44 * row, ALIGN_LEFT, INK);
		line.y += row;
	}
	line.y += 0.5 * row;
	paint_text(cairo, "Tap anywhere to close", line, 0.38 * row, ALIGN_CENTRE, FAINT_INK);
	sprite_show(sprite, easel, cairo, 1);
}

void legend_screen_draw(struct legend_screen *legend, const struct easel *easel) {
	if (!filter_facts(easel->filter)->legend_open) {
		legend_screen_clear(legend);
		return;
	}
	struct legend *rows = allocate(sizeof *rows);
	legend_screen_read(legend, rows);
	if (!legend->drawn || memcmp(rows, legend->drawn, sizeof *rows) != 0) {
		draw_card(&legend->sprite, easel, rows);
	}
	free(legend->drawn);
	legend->drawn = rows;
}

void legend_screen_clear(struct legend_screen *legend) {
	sprite_clear(&legend->sprite);
	free(legend->drawn);
	legend->drawn = NULL;
}
