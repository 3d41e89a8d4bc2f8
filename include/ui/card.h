/* What pages lie on: a heading over a grid of cells. */
#pragma once

#include "ui/menu.h"

struct card {
	const char *title;
	void (*back)(struct menu *menu, int unused); // NULL on the first page
	bool has_undo;
	int cell_count, columns;
	double cell_height; // in units; a low screen gets less
};

/* The cells that show. Where they do not all fit, the card has leaves. */
struct grid {
	int first, end, columns;
	struct rect first_cell_px;
};

/* Lists the card, its heading, and the buttons that turn its leaves. */
struct grid card_list(struct menu *menu, const struct card *card);
struct rect grid_cell_px(const struct grid *grid, int index);

/* A card in the middle of the screen: one line of text over one row of cells, or two if need be. */
struct tray {
	const char *text;
	int cell_count;
	struct size cell; // in units; a narrow screen gets less
};

struct size tray_size_px(const struct menu *menu, const struct tray *tray);
struct grid tray_list(struct menu *menu, const struct tray *tray, double middle_px);
