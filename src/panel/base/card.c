#include "panel/base/card.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "panel/base/language.h"

// In units.
static const double WIDTH = 68;
static const double USUAL_HEIGHT = 74;
static const double PADDING = 1.6;
static const double MARGIN = 1.5;
static const double BAR = 10;
static const double LOWEST_CELL = 10;
static const double TRAY_TEXT = 7;

static struct outcome turn_leaf(const struct press *press) {
	return (struct outcome){.turned_leaves = press->index};
}

static void list_plate(struct sheet *sheet, struct rect area_px) {
	sheet->mirror_px = language_is_right_to_left() ? area_px : (struct rect){0};
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = area_px});
}

/* Takes a square off one end of the bar, for a button. */
static void add_to_bar(
	struct sheet *sheet, struct rect *bar, enum direction end, struct widget button) {
	button.family = "menu";
	button.tone = TONE_BARE;
	bar->width -= bar->height;
	button.area_px = (struct rect){
		end == DIRECTION_LEFT ? bar->x : bar->x + bar->width, bar->y, bar->height, bar->height};
	bar->x += end == DIRECTION_LEFT ? bar->height : 0;
	sheet_add(sheet, button);
}

static void list_heading(struct sheet *sheet, const struct page_context *context,
	const struct card *card, struct rect bar) {
	if (!card->is_first) {
		add_to_bar(sheet, &bar, DIRECTION_LEFT,
			(struct widget){.name = "back", .icon = ICON_ARROW_LEFT, .tapped = go_back});
	}
	add_to_bar(sheet, &bar, DIRECTION_RIGHT,
		(struct widget){.name = "close",
			.icon = ICON_CLOSE,
			.tapped = card->fills_screen ? run_request : go_out,
			.index = REQUEST_QUIT});
	if (card->has_undo) {
		add_to_bar(sheet, &bar, DIRECTION_RIGHT,
			(struct widget){.name = "undo",
				.icon = ICON_UNDO,
				.disabled = !context->state->can_undo,
				.tapped = run_request,
				.index = REQUEST_UNDO});
	}
	sheet_add(sheet, (struct widget){.kind = WIDGET_TITLE, .area_px = bar, .label = card->title});
}

static void list_leaves(struct sheet *sheet, struct rect bar, int leaf_count) {
	add_to_bar(sheet, &bar, DIRECTION_LEFT,
		(struct widget){.name = "previous",
			.icon = ICON_ARROW_UP,
			.disabled = sheet->leaf == 0,
			.tapped = turn_leaf,
			.index = -1});
	add_to_bar(sheet, &bar, DIRECTION_RIGHT,
		(struct widget){.name = "next",
			.icon = ICON_ARROW_DOWN,
			.disabled = sheet->leaf == leaf_count - 1,
			.tapped = turn_leaf,
			.index = 1});
	char text[32]; // translated as "# of #"
	snprintf(text, sizeof text, "%d of %d", sheet->leaf + 1, leaf_count);
	sheet_add(sheet, (struct widget){.area_px = bar, .detail = text, .tone = TONE_BARE});
}

/* In the middle of the side that the menu comes from. The heading stays put from page to page. */
static struct rect place(const struct page_context *context, struct size size_px, double unit_px) {
	struct size output = context->screen->output_px;
	struct point spare = {output.width - size_px.width,
		output.height - fmax(size_px.height, fmin(USUAL_HEIGHT * unit_px, output.height))};
	struct point inwards = direction_inwards(context->settings->menu.side);
	return (struct rect){spare.x / 2 - inwards.x * fmax(0, spare.x / 2 - MARGIN * unit_px),
		spare.y / 2 - inwards.y * fmax(0, spare.y / 2 - MARGIN * unit_px), size_px.width,
		size_px.height};
}

struct grid card_list(
	struct sheet *sheet, const struct page_context *context, const struct card *card) {
	struct size output = context->screen->output_px;
	double unit = context_unit_px(context);
	double padding = PADDING * unit;
	double bar_px = BAR * unit;
	double room_px = output.height - 2 * padding - bar_px;
	int rows = MAX(1, (card->cell_count + card->columns - 1) / card->columns);
	int leaf_count = 1;
	double lowest_px = (card->fills_screen ? card->cell_height : LOWEST_CELL) * unit;
	if (rows * lowest_px > room_px) {
		room_px -= bar_px;
		int most_rows = (int)fmax(1, floor(room_px / lowest_px));
		leaf_count = (rows + most_rows - 1) / most_rows;
		rows = (rows + leaf_count - 1) / leaf_count;
	}
	double cell_px = clamp(room_px / rows, LOWEST_CELL * unit, card->cell_height * unit);
	struct size size = {fmin(WIDTH * unit, output.width),
		2 * padding + rows * cell_px + (leaf_count > 1 ? 2 * bar_px : bar_px)};
	struct rect area = card->fills_screen ? context_output_px(context) : place(context, size, unit);
	list_plate(sheet, area);

	struct rect bar = {area.x + padding, area.y + padding, area.width - 2 * padding, bar_px};
	list_heading(sheet, context, card, bar);
	sheet->leaf = (int)clamp(sheet->leaf, 0, leaf_count - 1);
	int first = sheet->leaf * rows * card->columns;
	struct grid grid = {.first = first,
		.end = (int)fmin(card->cell_count, first + rows * card->columns),
		.columns = card->columns,
		.first_cell_px = {bar.x, bar.y + bar_px, bar.width / card->columns, cell_px}};
	if (leaf_count > 1) {
		bar.y += bar_px + rows * cell_px;
		list_leaves(sheet, bar, leaf_count);
	}
	return grid;
}

struct rect grid_cell_px(const struct grid *grid, int index) {
	div_t at = div(index - grid->first, grid->columns);
	struct rect cell = grid->first_cell_px;
	cell.x += at.rem * cell.width;
	cell.y += at.quot * cell.height;
	return cell;
}

void grid_list(struct sheet *sheet, const struct grid *grid, const struct widget *widgets) {
	for (int i = grid->first; i < grid->end; i++) {
		struct widget widget = widgets[i];
		widget.area_px = grid_cell_px(grid, i);
		sheet_add(sheet, widget);
	}
}

/* Trays */

/* A long row would reach the screen's sides, and cover the buttons that stand there. */
static int tray_rows(const struct page_context *context, const struct tray *tray) {
	double room = context->screen->output_px.width / context_unit_px(context) - 2 * PADDING;
	bool is_tight = room / tray->cell_count < fmax(LOWEST_CELL, 0.8 * tray->cell.width);
	bool is_long = tray->cell_count > 8;
	return (is_tight || is_long) && tray->cell_count % 2 == 0 ? 2 : 1;
}

struct size tray_size_px(const struct page_context *context, const struct tray *tray) {
	double unit = context_unit_px(context);
	int rows = tray_rows(context, tray);
	double width = (tray->cell_count * tray->cell.width / rows + 2 * PADDING) * unit;
	return (struct size){fmin(width, context->screen->output_px.width),
		(rows * tray->cell.height + TRAY_TEXT + 2 * PADDING) * unit};
}

struct grid tray_list(struct sheet *sheet, const struct page_context *context,
	const struct tray *tray, double middle_px) {
	double unit = context_unit_px(context);
	struct size size = tray_size_px(context, tray);
	struct rect area = {(context->screen->output_px.width - size.width) / 2,
		fmax(0, middle_px - size.height / 2), size.width, size.height};
	list_plate(sheet, area);
	struct rect line = rect_inset(area, PADDING * unit);
	line.height = TRAY_TEXT * unit;
	sheet_add(sheet, (struct widget){.area_px = line, .label = tray->text, .tone = TONE_BARE});
	int columns = tray->cell_count / tray_rows(context, tray);
	return (struct grid){.end = tray->cell_count,
		.columns = columns,
		.first_cell_px = {
			line.x, line.y + line.height, line.width / columns, tray->cell.height * unit}};
}
