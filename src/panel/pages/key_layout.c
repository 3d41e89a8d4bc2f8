#include "panel/pages/key_layout.h"

#include <math.h>
#include <stddef.h>

#include "core/input/layout.h"

static const double USUAL_SHARE = 0.42; // of the screen's height
static const double MOST_SHARE = 0.64;
static const double TALLEST_KEY_MM = 17;

/* Keys with consecutive codes. A row is ended by a run of no width, and code 0 is a gap. */
struct run {
	uint16_t first, last;
	double width;
};

#define WIDE(code, keys) {.first = (code), .last = (code), .width = (keys)}
#define ONE(code) WIDE(code, 1)
#define RUN(from, to) {.first = (from), .last = (to), .width = 1}
#define ROW(...) ((const struct run[]){__VA_ARGS__, {0}})
#define FUNCTION_KEYS RUN(KEY_F1, KEY_F10), RUN(KEY_F11, KEY_F12)
#define DIGITS ONE(KEY_GRAVE), RUN(KEY_1, KEY_EQUAL)
#define TOP_LETTERS RUN(KEY_Q, KEY_RIGHTBRACE)
#define HOME_LETTERS RUN(KEY_A, KEY_APOSTROPHE)
#define LOW_LETTERS ONE(KEY_102ND), RUN(KEY_Z, KEY_SLASH)
#define ARROWS ONE(KEY_LEFT), ONE(KEY_DOWN), ONE(KEY_RIGHT)

enum { FULL_COLUMNS = 18, FULL_ROWS = 6, COMPACT_COLUMNS = 14, COMPACT_ROWS = 5 };

static const struct run *const FULL[FULL_ROWS] = {
	ROW(ONE(KEY_ESC), FUNCTION_KEYS, ONE(KEY_SYSRQ), ONE(KEY_SCROLLLOCK), ONE(KEY_PAUSE),
		ONE(KEYBOARD_FLOAT), ONE(KEYBOARD_HIDE)),
	ROW(DIGITS, WIDE(KEY_BACKSPACE, 2), ONE(KEY_INSERT), ONE(KEY_HOME), ONE(KEY_PAGEUP)),
	ROW(WIDE(KEY_TAB, 1.5), TOP_LETTERS, WIDE(KEY_BACKSLASH, 1.5), ONE(KEY_DELETE), ONE(KEY_END),
		ONE(KEY_PAGEDOWN)),
	ROW(WIDE(KEY_CAPSLOCK, 1.75), HOME_LETTERS, WIDE(KEY_ENTER, 2.25), WIDE(0, 3)),
	ROW(WIDE(KEY_LEFTSHIFT, 1.25), LOW_LETTERS, WIDE(KEY_RIGHTSHIFT, 2.75), ONE(0), ONE(KEY_UP),
		ONE(0)),
	ROW(WIDE(KEY_LEFTCTRL, 1.5), WIDE(KEY_LEFTMETA, 1.25), WIDE(KEY_LEFTALT, 1.25),
		WIDE(KEY_SPACE, 7), WIDE(KEY_RIGHTALT, 1.25), WIDE(KEY_COMPOSE, 1.25),
		WIDE(KEY_RIGHTCTRL, 1.5), ARROWS),
};

/* The first two rows lie above the rest on a tall screen, and else take turns with the next two. */
static const struct run *const COMPACT[COMPACT_ROWS + 2] = {
	ROW(ONE(KEY_CAPSLOCK), ONE(KEY_LEFTMETA), ONE(KEY_COMPOSE), ONE(KEY_SCROLLLOCK),
		ONE(KEY_INSERT), ONE(KEY_HOME), ONE(KEY_END), ONE(KEY_PAGEUP), ONE(KEY_PAGEDOWN)),
	ROW(FUNCTION_KEYS, ONE(KEY_SYSRQ), ONE(KEY_PAUSE)),
	ROW(DIGITS, ONE(KEY_BACKSPACE)),
	ROW(ONE(KEY_TAB), TOP_LETTERS, ONE(KEY_BACKSLASH)),
	ROW(ONE(KEY_ESC), HOME_LETTERS, WIDE(KEY_ENTER, 2)),
	ROW(ONE(KEY_LEFTSHIFT), LOW_LETTERS, ONE(KEY_UP), ONE(KEY_DELETE)),
	ROW(ONE(KEYBOARD_HIDE), ONE(KEYBOARD_FLOAT), ONE(KEYBOARD_MORE), ONE(KEY_LEFTCTRL),
		ONE(KEY_LEFTALT), WIDE(KEY_SPACE, 5), ONE(KEY_RIGHTALT), ARROWS),
};

static const struct run *const STACKED_LAST_ROW =
	ROW(WIDE(KEYBOARD_HIDE, 1.5), ONE(KEYBOARD_FLOAT), WIDE(KEY_LEFTCTRL, 1.25),
		WIDE(KEY_LEFTALT, 1.25), WIDE(KEY_SPACE, 5), ONE(KEY_RIGHTALT), ARROWS);

/* On a narrow screen these run on from row to row and leaf to leaf, over one row that stays. */
static const struct run *const NARROW = ROW(RUN(KEY_Q, KEY_P), RUN(KEY_A, KEY_SEMICOLON),
	RUN(KEY_Z, KEY_SLASH), RUN(KEY_1, KEY_EQUAL), RUN(KEY_LEFTBRACE, KEY_RIGHTBRACE),
	RUN(KEY_APOSTROPHE, KEY_GRAVE), ONE(KEY_BACKSLASH), ONE(KEY_102ND), ONE(KEY_ESC), ONE(KEY_TAB),
	ONE(KEY_LEFTCTRL), ONE(KEY_LEFTALT), ONE(KEY_RIGHTALT), RUN(KEY_HOME, KEY_DELETE),
	FUNCTION_KEYS, ONE(KEY_CAPSLOCK), ONE(KEY_LEFTMETA), ONE(KEY_COMPOSE), ONE(KEY_SYSRQ),
	ONE(KEY_SCROLLLOCK), ONE(KEY_PAUSE), ONE(KEYBOARD_FLOAT));

static const struct run *const NARROW_LAST_ROW = ROW(ONE(KEYBOARD_HIDE), ONE(KEYBOARD_MORE),
	ONE(KEY_LEFTSHIFT), ONE(KEY_SPACE), ONE(KEY_BACKSPACE), ONE(KEY_ENTER));

static double keys_across(const struct run *row) {
	double keys = 0;
	for (const struct run *run = row; run->width > 0; run++) {
		keys += run->width * (run->last - run->first + 1);
	}
	return keys;
}

/* Sizes the area, and returns its first row. */
static struct rect begin(
	struct key_layout *layout, const struct screen *screen, int rows, int columns) {
	struct size output = screen->output_px;
	double usual_px = fmin(USUAL_SHARE * output.height / rows,
		fmin(1.15 * output.width / columns, TALLEST_KEY_MM * screen->px_per_mm));
	double row_px = ceil(fmax(CONTROL_MIN_MM * screen->px_per_mm, usual_px));
	layout->count = 0;
	layout->area_px = (struct rect){0, output.height - rows * row_px, output.width, rows * row_px};
	return (struct rect){0, layout->area_px.y, output.width, row_px};
}

/* Spreads the keys over the row, and moves that down. */
static void add_row(struct key_layout *layout, const struct run *runs, struct rect *row_px) {
	double key_px = row_px->width / keys_across(runs);
	struct rect area = *row_px;
	for (const struct run *run = runs; run->width > 0; run++) {
		area.width = run->width * key_px;
		for (uint16_t code = run->first; code <= run->last; code++) {
			if (code) {
				layout->keys[layout->count++] = (struct key_place){.code = code, .area_px = area};
			}
			area.x += area.width;
		}
	}
	row_px->y += row_px->height;
}

static void fill_narrow(
	struct key_layout *layout, const struct screen *screen, int columns, int rows, int leaf) {
	struct rect row_px = begin(layout, screen, rows + 1, columns);
	double key_px = row_px.width / columns;
	int per_leaf = rows * columns;
	int place = -per_leaf * (leaf % (int)ceil(keys_across(NARROW) / per_leaf));
	for (const struct run *run = NARROW; run->width > 0; run++) {
		for (uint16_t code = run->first; code <= run->last; code++, place++) {
			int row = place / columns;
			if (place >= 0 && place < per_leaf) {
				layout->keys[layout->count++] = (struct key_place){.code = code,
					.area_px = {place % columns * key_px, row_px.y + row * row_px.height, key_px,
						row_px.height}};
			}
		}
	}
	row_px.y += rows * row_px.height;
	add_row(layout, NARROW_LAST_ROW, &row_px);
}

void key_layout_fill(struct key_layout *layout, const struct screen *screen, int leaf) {
	double least_px = ceil(CONTROL_MIN_MM * screen->px_per_mm);
	int columns = (int)(screen->output_px.width / least_px);
	int rows = (int)(MOST_SHARE * screen->output_px.height / least_px);
	if (columns >= FULL_COLUMNS && rows >= FULL_ROWS) {
		struct rect row_px = begin(layout, screen, FULL_ROWS, FULL_COLUMNS);
		for (int i = 0; i < FULL_ROWS; i++) {
			add_row(layout, FULL[i], &row_px);
		}
	} else if (columns >= COMPACT_COLUMNS && rows >= 2 * COMPACT_ROWS) {
		struct rect row_px = begin(layout, screen, COMPACT_ROWS + 2, COMPACT_COLUMNS);
		for (int i = 0; i < COMPACT_ROWS + 1; i++) {
			add_row(layout, COMPACT[i], &row_px);
		}
		add_row(layout, STACKED_LAST_ROW, &row_px);
	} else if (columns >= COMPACT_COLUMNS && rows >= COMPACT_ROWS) {
		struct rect row_px = begin(layout, screen, COMPACT_ROWS, COMPACT_COLUMNS);
		for (int i = 0; i < COMPACT_ROWS; i++) {
			add_row(layout, COMPACT[i < 2 && leaf % 2 == 1 ? i : i + 2], &row_px);
		}
	} else {
		fill_narrow(layout, screen, (int)clamp(columns, 1, 10), (int)clamp(rows - 1, 1, 5), leaf);
	}
}

void key_layout_fill_small(struct key_layout *layout, const struct screen *screen, int leaf) {
	double least_px = ceil(CONTROL_MIN_MM * screen->px_per_mm);
	struct screen small = *screen;
	small.output_px.width = fmin(screen->output_px.width, COMPACT_COLUMNS * least_px);
	small.output_px.height =
		fmin(screen->output_px.height, COMPACT_ROWS * least_px / MOST_SHARE + 1);
	key_layout_fill(layout, &small, leaf);
	for (int i = 0; i < layout->count; i++) {
		layout->keys[i].area_px.y -= layout->area_px.y;
	}
	layout->area_px.y = 0;
}
