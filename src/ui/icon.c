#include "ui/icon.h"

#include <math.h>
#include <stdlib.h>

static const double GRID = 24;
static const double LINE = 1.9;

/*
 * On the grid: "M x y" starts a line and "L x y" carries it on, "O x y radius" is a circle,
 * "A x y radius from to" an arc in degrees, and "R x y width height" a rounded box.
 */
static const char *const STROKES[] = {
	[ICON_NONE] = "",
	[ICON_ADD] = "M12 5L12 19M5 12L19 12",
	[ICON_ARROW_DOWN] = "M12 5L12 19M6 13L12 19L18 13",
	[ICON_ARROW_LEFT] = "M19 12L5 12M11 6L5 12L11 18",
	[ICON_ARROW_RIGHT] = "M5 12L19 12M13 6L19 12L13 18",
	[ICON_ARROW_UP] = "M12 19L12 5M6 11L12 5L18 11",
	[ICON_BACKSPACE] = "M8 5L22 5L22 19L8 19L1.5 12L8 5M11.5 9L17.5 15M17.5 9L11.5 15",
	[ICON_BUTTONS] = "O12 5 3O12 19 3O5 12 3O19 12 3",
	[ICON_CLOSE] = "M6 6L18 18M18 6L6 18",
	[ICON_DELETE] = "M4 6L20 6M9 6L9 3L15 3L15 6M6 6L7 21L17 21L18 6M10 10L10 17M14 10L14 17",
	[ICON_DONE] = "M4 13L9.5 18.5L20 6.5",
	[ICON_EDIT] = "M3 21L4 16L17 3L21 7L8 20L3 21M14 6L18 10",
	[ICON_ENTER] = "M20 5L20 14L4 14M9 9L4 14L9 19",
	[ICON_ESCAPE] = "A13 13 8 -90 180M13 13L4 4M4 10L4 4L10 4",
	[ICON_FINGER] = "O12 12 3A12 12 8.5 -60 60A12 12 8.5 120 240",
	[ICON_GLOBE] = "O12 12 9.5M2.5 12L21.5 12A21 12 13 134 226A3 12 13 -46 46",
	[ICON_HELP] = "O12 12 10A12 9.5 3 190 430L12 14M12 17.4L12 17.5",
	[ICON_HIDE] = ("R2 3 20 12M6 7L6.1 7M10 7L10.1 7M14 7L14.1 7M18 7L18.1 7M8 11L16 11"
				   "M8.5 19L12 22L15.5 19"),
	[ICON_KEYBOARD] = ("R1 5 22 14M6 9.5L6.1 9.5M10 9.5L10.1 9.5M14 9.5L14.1 9.5M18 9.5L18.1 9.5"
					   "M7.5 14.5L16.5 14.5"),
	[ICON_LABEL] = "M5 7L5 4L19 4L19 7M12 4L12 20M9 20L15 20",
	[ICON_LARGER] = "M14 4L20 4L20 10M20 4L14 10M10 20L4 20L4 14M4 20L10 14",
	[ICON_LOUPE] = "R4 2 16 13M12 6L12 11M9.5 8.5L14.5 8.5O12 20.5 1.8",
	[ICON_MAGNIFIER] = "O10 10 7.5M15.5 15.5L21.5 21.5M10 7L10 13M7 10L13 10",
	[ICON_MAP] = ("M12 2L12 22M2 12L22 12M9 5L12 2L15 5M9 19L12 22L15 19M5 9L2 12L5 15"
				  "M19 9L22 12L19 15"),
	[ICON_NEXT] = "M9 5L16 12L9 19",
	[ICON_PICTURE] = "R2 4 20 16M3 17L9 11L14 16L17 13L21 17O16.5 8.5 0.8",
	[ICON_POWER] = "A12 13 8.5 -55 235M12 2.5L12 12",
	[ICON_PREVIOUS] = "M15 5L8 12L15 19",
	[ICON_RESTART] = "A12 12 8.5 15 320L20.5 9M20.5 3.5L20.5 9L15 9",
	[ICON_SETTINGS] = ("M3 6L12.5 6O15 6 2.4M17.5 6L21 6M3 12L5.5 12O8 12 2.4M10.5 12L21 12"
					   "M3 18L13.5 18O16 18 2.4M18.5 18L21 18"),
	[ICON_SHIFT] = "M12 3L21 13L16 13L16 20L8 20L8 13L3 13L12 3",
	[ICON_SMALLER] = "M14 4L14 10L20 10M14 10L21 3M10 20L10 14L4 14M10 14L3 21",
	[ICON_SUBTRACT] = "M5 12L19 12",
	[ICON_UNDO] = "M9 4L4 9L9 14M4 9L14.5 9A14.5 14.5 5.5 -90 90L9 20",
};

static void trace(cairo_t *cairo, char command, const double at[5]) {
	switch (command) {
	case 'M':
		cairo_move_to(cairo, at[0], at[1]);
		break;
	case 'L':
		cairo_line_to(cairo, at[0], at[1]);
		break;
	case 'O':
		paint_outline(cairo, square_around((struct point){at[0], at[1]}, at[2]), INFINITY);
		break;
	case 'A':
		cairo_new_sub_path(cairo);
		cairo_arc(cairo, at[0], at[1], at[2], at[3] * M_PI / 180, at[4] * M_PI / 180);
		break;
	default:
		paint_outline(cairo, (struct rect){at[0], at[1], at[2], at[3]}, 2.5);
		break;
	}
}

void paint_icon(
	cairo_t *cairo, enum icon icon, struct point centre, double size_px, struct colour colour) {
	cairo_save(cairo);
	cairo_translate(cairo, centre.x - size_px / 2, centre.y - size_px / 2);
	cairo_scale(cairo, size_px / GRID, size_px / GRID);
	for (char *rest = (char *)STROKES[icon]; *rest;) {
		char command = *rest++;
		double numbers[5];
		for (int i = 0; i < 5; i++) {
			numbers[i] = strtod(rest, &rest); // stays at the next command
		}
		trace(cairo, command, numbers);
	}
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
	cairo_set_line_width(cairo, LINE);
	paint_colour(cairo, colour);
	cairo_stroke(cairo);
	cairo_restore(cairo);
}
