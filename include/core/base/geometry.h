/* Points, rectangles, and the one transform between the output and the game. */
#pragma once

#include <stdbool.h>

struct point {
	double x, y;
};

struct size {
	double width, height;
};

struct rect {
	double x, y, width, height;
};

static inline struct point point_add(struct point a, struct point b) {
	return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_sub(struct point a, struct point b) {
	return (struct point){a.x - b.x, a.y - b.y};
}

static inline struct point point_scale(struct point a, double factor) {
	return (struct point){a.x * factor, a.y * factor};
}

static inline struct point point_between(struct point a, struct point b) {
	return point_scale(point_add(a, b), 0.5);
}

static inline double point_dot(struct point a, struct point b) {
	return a.x * b.x + a.y * b.y;
}

static inline bool point_equal(struct point a, struct point b) {
	return a.x == b.x && a.y == b.y;
}

static inline bool point_is_zero(struct point point) {
	return point.x == 0 && point.y == 0;
}

static inline bool size_equal(struct size a, struct size b) {
	return a.width == b.width && a.height == b.height;
}

double point_length(struct point point);
double point_distance(struct point a, struct point b);
double clamp(double value, double low, double high);

bool rect_equal(struct rect a, struct rect b);
bool rect_empty(struct rect rect);
bool rect_contains(struct rect rect, struct point point);
bool rect_overlaps(struct rect a, struct rect b);
struct rect rect_union(struct rect a, struct rect b);
/* Empty if they do not overlap. */
struct rect rect_intersection(struct rect a, struct rect b);
struct point rect_centre(struct rect rect);
/* Shrinks every side, but never past the middle pixel. */
struct rect rect_inset(struct rect rect, double margin);
/* The nearest point on one of the rectangle's pixels. */
struct point rect_clamp(struct rect rect, struct point point);
/* Where a point of `from` falls when `from` is stretched over `to`. */
struct point rect_map(struct rect from, struct rect to, struct point point);
struct rect rect_map_rect(struct rect from, struct rect to, struct rect rect);

enum scaling { SCALING_FIT, SCALING_INTEGER, SCALING_STRETCH };

/* The centred, whole-pixel rectangle that a game's picture takes on an output. */
struct rect fit_picture(enum scaling scaling, struct size game_px, struct size output_px);

/* What a finger can touch. Output pixels are physical, and upright as the player sees them. */
struct screen {
	struct size output_px;
	struct rect picture_px; // where the game shows; a zoom takes it beyond the output
	struct rect game_px;    // the same area in the game's coordinates; empty without a window
	double px_per_mm;
};

/* The game's pixel under an output point. Points on the bars give the nearest one. */
struct point screen_to_game(const struct screen *screen, struct point output_px);
struct point screen_to_output(const struct screen *screen, struct point game_px);

/* Turns a position on a screen (0..1 on the hardware's axes) upright. `transform` is a
 * wl_output_transform. */
struct point transform_to_upright(struct point fraction, int transform);
/* The way back. */
struct point transform_from_upright(struct point fraction, int transform);
/* Applies the top two rows of a libinput-style calibration matrix to a touchscreen position. */
struct point touchscreen_calibrate(struct point fraction, const double matrix[6]);
