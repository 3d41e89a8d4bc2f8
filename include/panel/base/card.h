/* What pages lie on. In a language that is written from the right, both kinds are mirrored. */
#pragma once

#include "panel/base/page.h"

/* A heading over a grid of cells, at the side that the menu comes from. */
struct card {
	const char *title;
	bool is_first; // it has no way back
	bool has_undo;
	bool fills_screen; // and its Close quits
	int cell_count, columns;
	double cell_height; // in units; a low screen gets less
};

/* The cells that show. Where they do not all fit, the card has leaves. */
struct grid {
	int first, end, columns;
	struct rect first_cell_px;
};

/* Lists the card, its heading, and the buttons that turn its leaves. */
struct grid card_list(
	struct sheet *sheet, const struct page_context *context, const struct card *card);
struct rect grid_cell_px(const struct grid *grid, int index);
/* Lists those of the widgets, one for each cell, whose cells show. */
void grid_list(struct sheet *sheet, const struct grid *grid, const struct widget *widgets);

/* One line of text over one row of cells, or two if need be, in the middle of the screen's width.
 */
struct tray {
	const char *text;
	int cell_count;
	struct size cell; // in units; a narrow screen gets less
};

struct size tray_size_px(const struct page_context *context, const struct tray *tray);
struct grid tray_list(struct sheet *sheet, const struct page_context *context,
	const struct tray *tray, double middle_px);
