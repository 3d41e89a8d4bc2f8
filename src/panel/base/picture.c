#include "panel/base/picture.h"

#include "panel/base/icon.h"

static const double GRID = 48;
static const double FINGER_WIDTH = 5.4;
static const double RIM_WIDTH = 0.9;
static const double MARK_WIDTH = 1.9;

static const struct colour SKIN = {0.95, 0.96, 1, 1};

/* A right hand from above, in icon.c's strokes. Each finger is one line, from its tip. */
#define THUMB "M11 29L17 38"
#define FIRST "M20 14L20 32"
#define SECOND "M26 12L26 32"
#define THIRD "M32 14L32 32"
#define SECOND_BENT "M26 26L26 32"
#define THIRD_BENT "M32 27L32 32"
#define LITTLE_BENT "M37.5 29.5L37.5 34"
#define PALM "M20 32L17 38L22 44L33 44L37.5 38L37.5 32L20 32"

enum hand { HAND_NONE, HAND_ONE, HAND_TWO, HAND_THREE, HAND_SPREAD, HAND_PEN };

static const struct {
	const char *fingers[5], *palm;
} HANDS[] = {
	[HAND_ONE] = {{THUMB, FIRST, SECOND_BENT, THIRD_BENT, LITTLE_BENT}, PALM},
	[HAND_TWO] = {{THUMB, FIRST, SECOND, THIRD_BENT, LITTLE_BENT}, PALM},
	[HAND_THREE] = {{THUMB, FIRST, SECOND, THIRD, LITTLE_BENT}, PALM},
	[HAND_SPREAD] = {{"M12 29L23 40", "M23 16L27 32", "M32 27L32.5 32", "M37.5 28L37.5 33",
						 "M42.5 31L42.5 35"},
		"M27 32L23 40L28 44L38 44L42.5 39L42.5 33L27 32"},
	[HAND_PEN] = {{"M19 29L39 9"}, "M19 29L19 29"},
};

/* What the fingers do. */
#define RING "O20 14 6.5"
#define RAYS "M20 3.5L20 1M12.5 6.5L10.5 4.5M27.5 6.5L29.5 4.5M9.5 14L7 14M30.5 14L33 14"
#define CLOCK "O38 10 6.5M38 6.5L38 10L41 11.5"
#define RIGHTWARDS "M28 14L45 14M40.5 9.5L45 14L40.5 18.5"
#define SIDEWAYS "M13 13L3 13M7 9L3 13L7 17M33 13L43 13M39 9L43 13L39 17"
#define UPWARDS "M7 23L7 4M3 8L7 4L11 8"
#define DOWNWARDS "M7 4L7 23M3 19L7 23L11 19"
#define TWIST "A19 25 17 195 300"

static const struct drawing {
	enum hand hand;
	const char *marks;
	const char *glass; // the screen's edge; may be NULL
	struct point shift;
} DRAWINGS[] = {
	[PICTURE_TAP] = {.hand = HAND_ONE, .marks = RING RAYS},
	[PICTURE_HOLD] = {.hand = HAND_ONE, .marks = RING CLOCK},
	[PICTURE_DRAG] = {.hand = HAND_ONE, .marks = RIGHTWARDS},
	[PICTURE_HOLD_DRAG] = {.hand = HAND_ONE, .marks = "O7 9 6M7 6L7 9L9.5 10.5" RIGHTWARDS},
	[PICTURE_TAP_DRAG] = {.hand = HAND_ONE,
		.marks = RING "M20 3.5L20 1M12.5 6.5L10.5 4.5M9.5 14L7 14" RIGHTWARDS},
	[PICTURE_TWO_TAP] = {.hand = HAND_TWO,
		.marks = "O23 13 9M11 5L9 3M35 5L37 3M10 13L7 13M36 13L39 13"},
	[PICTURE_THREE_TAP] = {.hand = HAND_THREE,
		.marks = "A26 16 12.5 160 380M12 6L10 4M40 6L42 4M9 15L6 15M43 15L46 15"},
	[PICTURE_TWO_DRAG] = {.hand = HAND_TWO, .marks = SIDEWAYS},
	[PICTURE_LIFT_ONE] = {.hand = HAND_ONE,
		.marks = "M14 14L3 14M7 10L3 14L7 18O29 15 2.5M35 17L41 7M36.5 7.5L41 7L42.5 11.5"},
	[PICTURE_THREE_DRAG] = {.hand = HAND_THREE, .marks = UPWARDS "M3 19L7 23L11 19"},
	[PICTURE_SPREAD] = {.hand = HAND_SPREAD,
		.marks = "M26.5 11.5L33 3.5M27.5 3.5L33 3.5L33.5 9M8.5 33L2.5 41M2 35.5L2.5 41L8 41"},
	[PICTURE_PINCH] = {.hand = HAND_SPREAD,
		.marks = "M34 2.5L27 11M26.8 5.5L27 11L32.5 11M1.5 42L8 33.5M2.5 33.5L8 33.5L8.5 39"},
	[PICTURE_TWIST_RIGHT] = {.hand = HAND_SPREAD, .marks = TWIST "M25 5L27.5 10.3L22 12"},
	[PICTURE_TWIST_LEFT] = {.hand = HAND_SPREAD, .marks = TWIST "M1 15L2.6 20.6L7.5 18"},
	[PICTURE_THREE_DOWN] = {.hand = HAND_THREE, .marks = DOWNWARDS},
	[PICTURE_THREE_UP] = {.hand = HAND_THREE, .marks = UPWARDS},
	[PICTURE_PEN] = {.hand = HAND_PEN, .marks = "M16 32L13 35O12 36 6"},
	[PICTURE_ERASER] = {.hand = HAND_PEN, .marks = "O39 9 6.5"},
	[PICTURE_PEN_BUTTON] = {.hand = HAND_PEN, .marks = "M16 32L13 35O27 21 6"},
	[PICTURE_TO_EDGE] = {.hand = HAND_ONE,
		.marks = "M26 14L43 14M38.5 9.5L43 14L38.5 18.5",
		.glass = "M36 1L47 1L47 47L43 47"},
	[PICTURE_FROM_LEFT] = {.hand = HAND_ONE,
		.marks = "M2 5L25 5M21 1.5L25 5L21 8.5",
		.glass = "M1 1L1 47",
		.shift = {4, 1}},
	[PICTURE_FROM_RIGHT] = {.hand = HAND_ONE,
		.marks = "M46 5L21 5M25 1.5L21 5L25 8.5",
		.glass = "M47 1L47 47",
		.shift = {0, 1}},
	[PICTURE_FROM_TOP] = {.hand = HAND_ONE,
		.marks = "M8 2L8 22M4 18L8 22L12 18",
		.glass = "M1 1L47 1",
		.shift = {4, 0}},
	[PICTURE_FROM_BOTTOM] = {.hand = HAND_ONE,
		.marks = "M5 46L5 14M1.5 18L5 14L8.5 18",
		.glass = "M1 47L47 47",
		.shift = {5, -5}},
	[PICTURE_HOLD_LEFT] = {.hand = HAND_ONE, .marks = RING CLOCK, .glass = "M14 1L14 22"},
	[PICTURE_HOLD_RIGHT] = {.hand = HAND_ONE, .marks = RING CLOCK, .glass = "M27 1L27 20"},
	[PICTURE_HOLD_TOP] = {.hand = HAND_ONE, .marks = RING CLOCK, .glass = "M2 7L29 7"},
	[PICTURE_HOLD_BOTTOM] = {.hand = HAND_ONE, .marks = RING CLOCK, .glass = "M2 21L46 21"},
};

static void stroke(cairo_t *cairo, const char *strokes, double width, struct colour colour) {
	trace_strokes(cairo, strokes);
	cairo_set_line_width(cairo, width);
	paint_colour(cairo, colour);
	cairo_stroke(cairo);
}

/* Each finger gets a dark rim, which parts it from its neighbours. The palm then joins them. */
static void draw_hand(cairo_t *cairo, enum hand hand) {
	const char *const *fingers = HANDS[hand].fingers;
	for (int i = 0; i < 5 && fingers[i]; i++) {
		stroke(cairo, fingers[i], FINGER_WIDTH + 2 * RIM_WIDTH, SLATE);
		stroke(cairo, fingers[i], FINGER_WIDTH, SKIN);
	}
	trace_strokes(cairo, HANDS[hand].palm);
	cairo_fill(cairo);
	stroke(cairo, HANDS[hand].palm, FINGER_WIDTH, SKIN);
}

void paint_picture(cairo_t *cairo, enum picture picture, struct point centre, double size_px) {
	const struct drawing *drawing = &DRAWINGS[picture];
	if (picture == PICTURE_NONE) {
		return;
	}
	cairo_save(cairo);
	cairo_translate(cairo, centre.x - size_px / 2, centre.y - size_px / 2);
	cairo_scale(cairo, size_px / GRID, size_px / GRID);
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
	stroke(cairo, drawing->glass ? drawing->glass : "", MARK_WIDTH, FAINT_INK);
	stroke(cairo, drawing->marks, MARK_WIDTH, ACCENT);
	cairo_translate(cairo, drawing->shift.x, drawing->shift.y);
	draw_hand(cairo, drawing->hand);
	cairo_restore(cairo);
}
