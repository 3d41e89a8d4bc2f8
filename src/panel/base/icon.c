#include "panel/base/icon.h"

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
	[ICON_ADVENTURE] = "O7 8 4.5M10.2 11.2L21 22M17 18L20 15M13.5 14.5L16 12",
	[ICON_AIM] = ("O12 12 7.5M12 1L12 7.5M12 16.5L12 23M1 12L7.5 12M16.5 12L23 12"
				  "M12 12L12 12.1"),
	[ICON_ARROW_DOWN] = "M12 5L12 19M6 13L12 19L18 13",
	[ICON_ARROW_LEFT] = "M19 12L5 12M11 6L5 12L11 18",
	[ICON_ARROW_RIGHT] = "M5 12L19 12M13 6L19 12L13 18",
	[ICON_ARROW_UP] = "M12 19L12 5M6 11L12 5L18 11",
	[ICON_BACKSPACE] = "M8 5L22 5L22 19L8 19L1.5 12L8 5M11.5 9L17.5 15M17.5 9L11.5 15",
	[ICON_BUTTONS] = "O12 5 3O12 19 3O5 12 3O19 12 3",
	[ICON_CARDS] = ("R9 2 13 18M6 5.5L2 7L6.5 22L11 21"
					"M15.5 7L18.5 11L15.5 15L12.5 11L15.5 7"),
	[ICON_CASTLE] = ("M4 21L4 4L8 4L8 8L10 8L10 4L14 4L14 8L16 8L16 4L20 4L20 21L4 21"
					 "M9.5 21L9.5 16A12 16 2.5 180 360L14.5 21"),
	[ICON_CLOSE] = "M6 6L18 18M18 6L6 18",
	[ICON_CURSOR] = "M6 2L6 19L10.5 15L13.5 22L16.5 20.5L13.5 14L19.5 14L6 2",
	[ICON_DELETE] = "M4 6L20 6M9 6L9 3L15 3L15 6M6 6L7 21L17 21L18 6M10 10L10 17M14 10L14 17",
	[ICON_DOCK] = "R2 15 20 7M12 2L12 11M8 7.5L12 11.5L16 7.5",
	[ICON_DONE] = "M4 13L9.5 18.5L20 6.5",
	[ICON_DPAD] = "M9 2L15 2L15 9L22 9L22 15L15 15L15 22L9 22L9 15L2 15L2 9L9 9L9 2",
	[ICON_EDGES] = "R1 3 22 18M6 12L18 12M14.5 8.5L18 12L14.5 15.5M21 6L21 18",
	[ICON_EDIT] = "M3 21L4 16L17 3L21 7L8 20L3 21M14 6L18 10",
	[ICON_ENTER] = "M20 5L20 14L4 14M9 9L4 14L9 19",
	[ICON_ESCAPE] = "A13 13 8 -90 180M13 13L4 4M4 10L4 4L10 4",
	[ICON_FINGER] = "O12 12 3A12 12 8.5 -60 60A12 12 8.5 120 240",
	[ICON_FLOAT] = "R4 2 16 7M12 22L12 13M8 16.5L12 12.5L16 16.5",
	[ICON_GAMEPAD] = ("M6 5L18 5L21 7L23 17L20 19L16 15L8 15L4 19L1 17L3 7L6 5M5.5 10L9.5 10"
					  "M7.5 8L7.5 12M15.5 11L15.6 11M18 8.7L18.1 8.7"),
	[ICON_GLOBE] = "O12 12 9.5M2.5 12L21.5 12A21 12 13 134 226A3 12 13 -46 46",
	[ICON_GRIP] = "M2 9L22 9M2 15L22 15",
	[ICON_HELP] = "O12 12 10A12 9.5 3 190 430L12 14M12 17.4L12 17.5",
	[ICON_HIDE] = ("R2 3 20 12M6 7L6.1 7M10 7L10.1 7M14 7L14.1 7M18 7L18.1 7M8 11L16 11"
				   "M8.5 19L12 22L15.5 19"),
	[ICON_KEYBOARD] = ("R1 5 22 14M6 9.5L6.1 9.5M10 9.5L10.1 9.5M14 9.5L14.1 9.5M18 9.5L18.1 9.5"
					   "M7.5 14.5L16.5 14.5"),
	[ICON_KEYS_ARROWS] = ("M12 10L12 2M9 5L12 2L15 5M12 14L12 22M9 19L12 22L15 19"
						  "M7 18L-1 18M2 15L-1 18L2 21M17 18L25 18M22 15L25 18L22 21"),
	[ICON_KEYS_WASD] =
		("M7 2L9.5 10L12 4L14.5 10L17 2M-1 22L2.5 14L6 22M0.5 20L4.5 20"
		 "M14.3 14.2L11 14L9.8 16.3L14.2 19.3L13.2 22L9.7 21.8M19 14L19 22L21 22L24 20L24 16L21 14L19 14"),
	[ICON_LABEL] = "M5 7L5 4L19 4L19 7M12 4L12 20M9 20L15 20",
	[ICON_LARGER] = "M14 4L20 4L20 10M20 4L14 10M10 20L4 20L4 14M4 20L10 14",
	[ICON_LATER] = "O12 12 9.5M12 6.5L12 12L16 14.5",
	[ICON_LEARNT] = "A12 9 7 130 410L15 17L9 17L7.5 14.4M9.5 21L14.5 21",
	[ICON_LOUPE] = "R4 2 16 13M12 6L12 11M9.5 8.5L14.5 8.5O12 20.5 1.8",
	[ICON_MAGNIFIER] = "O10 10 7.5M15.5 15.5L21.5 21.5M10 7L10 13M7 10L13 10",
	[ICON_MAP] = ("M12 2L12 22M2 12L22 12M9 5L12 2L15 5M9 19L12 22L15 19M5 9L2 12L5 15"
				  "M19 9L22 12L19 15"),
	[ICON_MARBLE] = "O15 12 7.5A15 12 4 200 270M1 8L4.5 8M0 12L4 12M1 16L4.5 16",
	[ICON_MOUSE_LEFT] =
		("A12 9 7.5 180 360A12 15 7.5 0 180M4.5 9L4.5 15M19.5 9L19.5 15"
		 "M12 2L12 11M4.5 11L19.5 11M10.3 3L10.3 10M8.6 4L8.6 10M7 5L7 10M5.7 7L5.7 10"),
	[ICON_MOUSE_MIDDLE] =
		"A12 9 7.5 180 360A12 15 7.5 0 180M4.5 9L4.5 15M19.5 9L19.5 15R10.8 5 2.4 6",
	[ICON_MOUSE_RIGHT] =
		("A12 9 7.5 180 360A12 15 7.5 0 180M4.5 9L4.5 15M19.5 9L19.5 15"
		 "M12 2L12 11M4.5 11L19.5 11M13.7 3L13.7 10M15.4 4L15.4 10M17 5L17 10M18.3 7L18.3 10"),
	[ICON_NEXT] = "M9 5L16 12L9 19",
	[ICON_PICTURE] = "R2 4 20 16M3 17L9 11L14 16L17 13L21 17O16.5 8.5 0.8",
	[ICON_PLATFORMS] = "M1 21L9 21M15 15L23 15O19 10.5 2.2A13 16 9 185 280",
	[ICON_POWER] = "A12 13 8.5 -55 235M12 2.5L12 12",
	[ICON_PREVIOUS] = "M15 5L8 12L15 19",
	[ICON_PROBLEM] = "M12 2.5L23 21L1 21L12 2.5M12 9.5L12 14.5M12 17.7L12 17.8",
	[ICON_RADIAL] = ("O12 12 10O12 12 3M5 5L9.8 9.8M19 5L14.2 9.8M5 19L9.8 14.2"
					 "M19 19L14.2 14.2"),
	[ICON_REPEAT] = "M3 5L10 12L3 19M9 5L16 12L9 19M15 5L22 12L15 19",
	[ICON_RESTART] = "A12 12 8.5 15 320L20.5 9M20.5 3.5L20.5 9L15 9",
	[ICON_SEQUENCE] = "R1 2 7 7R8.5 8.5 7 7R16 15 7 7",
	[ICON_SETTINGS] = ("M3 6L12.5 6O15 6 2.4M17.5 6L21 6M3 12L5.5 12O8 12 2.4M10.5 12L21 12"
					   "M3 18L13.5 18O16 18 2.4M18.5 18L21 18"),
	[ICON_SHIFT] = "M12 3L21 13L16 13L16 20L8 20L8 13L3 13L12 3",
	[ICON_SMALLER] = "M14 4L14 10L20 10M14 10L21 3M10 20L10 14L4 14M10 14L3 21",
	[ICON_STICK] = "O12 12 10O14.5 9.5 4",
	[ICON_SUBTRACT] = "M5 12L19 12",
	[ICON_TRACKPAD] = "R2 3 20 18M2 16L22 16M12 16L12 21",
	[ICON_TWIST] = ("A12 12 9 200 340L21 4M20.5 9L15.5 8.5A12 12 9 20 160L3 20"
					"M3.5 15L8.5 15.5"),
	[ICON_UNDO] = "M9 4L4 9L9 14M4 9L14.5 9A14.5 14.5 5.5 -90 90L9 20",
	[ICON_WRENCH] =
		"A16 8 6 -15 112L5.5 22L2 18.5L10.4 10.2A16 8 6 158 285L14 6L15 9L18 10L21.8 6.4",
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

void trace_strokes(cairo_t *cairo, const char *strokes) {
	for (char *rest = (char *)strokes; *rest;) {
		char command = *rest++;
		double numbers[5];
		for (int i = 0; i < 5; i++) {
			numbers[i] = strtod(rest, &rest); // stays at the next command
		}
		trace(cairo, command, numbers);
	}
}

void paint_icon(
	cairo_t *cairo, enum icon icon, struct point centre, double size_px, struct colour colour) {
	cairo_save(cairo);
	cairo_translate(cairo, centre.x - size_px / 2, centre.y - size_px / 2);
	cairo_scale(cairo, size_px / GRID, size_px / GRID);
	trace_strokes(cairo, STROKES[icon]);
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
	cairo_set_line_width(cairo, LINE);
	paint_colour(cairo, colour);
	cairo_stroke(cairo);
	cairo_restore(cairo);
}

enum icon icon_mirrored(enum icon icon) {
	switch (icon) {
	case ICON_ARROW_LEFT:
		return ICON_ARROW_RIGHT;
	case ICON_NEXT:
		return ICON_PREVIOUS;
	case ICON_PREVIOUS:
		return ICON_NEXT;
	default:
		return icon;
	}
}
