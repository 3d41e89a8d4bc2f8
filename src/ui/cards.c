/* The legend, and the notice that stands in for a game that has ended. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/input/layout.h"
#include "ui/paint.h"
#include "ui/parts.h"

static const double LEGEND_ROW_MM = 7.5;
static const double LEGEND_WIDTH_ROWS = 17;

static void draw_legend(struct cards *cards, const struct easel *easel) {
	const struct legend *legend = cards->drawn_legend;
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
	sprite_show(&cards->legend, easel, cairo, 1);
}

static void clear_legend(struct cards *cards) {
	sprite_clear(&cards->legend);
	free(cards->drawn_legend);
	cards->drawn_legend = NULL;
}

static void update_legend(struct cards *cards, const struct easel *easel) {
	const struct overlay_view *view = easel->view;
	struct legend *legend = calloc(1, sizeof *legend);
	if (!legend) {
		return;
	}
	struct filter_status status = filter_status(view->filter);
	legend_fill(legend, view->settings, &status, view->can_quit);
	bool same = cards->drawn_legend && memcmp(legend, cards->drawn_legend, sizeof *legend) == 0;
	free(cards->drawn_legend);
	cards->drawn_legend = legend;
	if (!same) {
		draw_legend(cards, easel);
	}
}

static void draw_notice(struct cards *cards, const struct easel *easel) {
	struct rect button = layout_restart_button(easel->screen);
	double unit = button.height / 4;
	struct rect line = {
		unit, button.y - 8 * unit, easel->screen->output_px.width - 2 * unit, 3 * unit};
	cairo_t *cairo = sprite_begin(easel, rect_union(line, button));
	paint_outline(cairo, button, INFINITY);
	paint_colour(cairo, ACCENT);
	cairo_fill(cairo);
	paint_text(cairo, "Restart", button, 1.4 * unit, ALIGN_CENTRE, DARK_INK);
	paint_text(cairo, easel->view->notice_title, line, 1.9 * unit, ALIGN_CENTRE, INK);
	// Last, since cairo draws nothing more after a program's name that is not UTF-8.
	line.y += 3 * unit;
	paint_text(cairo, easel->view->notice_detail, line, 0.9 * unit, ALIGN_CENTRE, FAINT_INK);
	sprite_show(&cards->notice, easel, cairo, 1);
}

static void update_notice(struct cards *cards, const struct easel *easel) {
	char text[sizeof cards->drawn_notice];
	snprintf(text, sizeof text, "%s %s", easel->view->notice_title, easel->view->notice_detail);
	if (!cards->notice.node || strcmp(text, cards->drawn_notice) != 0) {
		memcpy(cards->drawn_notice, text, sizeof text);
		draw_notice(cards, easel);
	}
}

void cards_update(struct cards *cards, const struct easel *easel) {
	if (filter_facts(easel->view->filter)->legend_open) {
		update_legend(cards, easel);
	} else {
		clear_legend(cards);
	}
	if (easel->view->notice_title) {
		update_notice(cards, easel);
	} else {
		sprite_clear(&cards->notice);
	}
}

void cards_clear(struct cards *cards) {
	clear_legend(cards);
	sprite_clear(&cards->notice);
}
