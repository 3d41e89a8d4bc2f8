#include "core/base/geometry.h"

#include <math.h>

double point_length(struct point point) {
	return hypot(point.x, point.y);
}

double point_distance(struct point a, struct point b) {
	return hypot(a.x - b.x, a.y - b.y);
}

double clamp(double value, double low, double high) {
	// fmin() and fmax() are calls into libm, and every event comes here many times.
	double capped = value < high ? value : high;
	return capped > low ? capped : low;
}

bool rect_equal(struct rect a, struct rect b) {
	return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

bool rect_empty(struct rect rect) {
	return !(rect.width > 0 && rect.height > 0);
}

bool rect_contains(struct rect rect, struct point point) {
	return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
		point.y < rect.y + rect.height;
}

bool rect_overlaps(struct rect a, struct rect b) {
	return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
		b.y < a.y + a.height;
}

struct rect rect_union(struct rect a, struct rect b) {
	if (rect_empty(a) || rect_empty(b)) {
		return rect_empty(a) ? b : a;
	}
	double x = fmin(a.x, b.x);
	double y = fmin(a.y, b.y);
	return (struct rect){
		x, y, fmax(a.x + a.width, b.x + b.width) - x, fmax(a.y + a.height, b.y + b.height) - y};
}

struct rect rect_intersection(struct rect a, struct rect b) {
	double x = fmax(a.x, b.x);
	double y = fmax(a.y, b.y);
	return (struct rect){x, y, fmax(0, fmin(a.x + a.width, b.x + b.width) - x),
		fmax(0, fmin(a.y + a.height, b.y + b.height) - y)};
}

struct point rect_centre(struct rect rect) {
	return (struct point){rect.x + floor(rect.width / 2), rect.y + floor(rect.height / 2)};
}

static double inset_of(double length, double margin) {
	return 2 * margin + 2 <= length ? margin : fmin(margin, floor((length - 1) / 2));
}

struct rect rect_inset(struct rect rect, double margin) {
	double dx = inset_of(rect.width, margin);
	double dy = inset_of(rect.height, margin);
	return (struct rect){rect.x + dx, rect.y + dy, rect.width - 2 * dx, rect.height - 2 * dy};
}

struct point rect_clamp(struct rect rect, struct point point) {
	return (struct point){clamp(point.x, rect.x, rect.x + rect.width - 1),
		clamp(point.y, rect.y, rect.y + rect.height - 1)};
}

struct point rect_map(struct rect from, struct rect to, struct point point) {
	if (rect_empty(from)) {
		return rect_centre(to);
	}
	return (struct point){to.x + (point.x - from.x) * to.width / from.width,
		to.y + (point.y - from.y) * to.height / from.height};
}

struct rect rect_map_rect(struct rect from, struct rect to, struct rect rect) {
	struct point near = rect_map(from, to, (struct point){rect.x, rect.y});
	struct point far =
		rect_map(from, to, (struct point){rect.x + rect.width, rect.y + rect.height});
	return (struct rect){near.x, near.y, far.x - near.x, far.y - near.y};
}

struct rect fit_picture(enum scaling scaling, struct size game_px, struct size output_px) {
	if (scaling == SCALING_STRETCH || game_px.width <= 0 || game_px.height <= 0) {
		return (struct rect){0, 0, output_px.width, output_px.height};
	}
	double scale = fmin(output_px.width / game_px.width, output_px.height / game_px.height);
	// A game larger than the output has no whole multiple, and is fitted instead.
	if (scaling == SCALING_INTEGER && scale >= 1) {
		scale = floor(scale);
	}
	double width = fmax(1, round(game_px.width * scale));
	double height = fmax(1, round(game_px.height * scale));
	return (struct rect){floor((output_px.width - width) / 2),
		floor((output_px.height - height) / 2), width, height};
}

struct point screen_to_game(const struct screen *screen, struct point output_px) {
	// Positions arrive as fractions of the output, so a whole pixel can be a hair short.
	const double hair = 1e-6;
	struct point exact = rect_map(screen->picture_px, screen->game_px, output_px);
	return rect_clamp(
		screen->game_px, (struct point){floor(exact.x + hair), floor(exact.y + hair)});
}

struct point screen_to_output(const struct screen *screen, struct point game_px) {
	return rect_map(screen->game_px, screen->picture_px, game_px);
}

struct point transform_to_upright(struct point fraction, int transform) {
	for (int turns = transform % 4; turns > 0; turns--) {
		fraction = (struct point){1 - fraction.y, fraction.x};
	}
	bool flipped = transform >= 4;
	return (struct point){flipped ? 1 - fraction.x : fraction.x, fraction.y};
}

struct point transform_from_upright(struct point fraction, int transform) {
	bool flipped = transform >= 4;
	return transform_to_upright(fraction, flipped ? transform : (4 - transform) % 4);
}

struct point touchscreen_calibrate(struct point fraction, const double matrix[6]) {
	return (struct point){matrix[0] * fraction.x + matrix[1] * fraction.y + matrix[2],
		matrix[3] * fraction.x + matrix[4] * fraction.y + matrix[5]};
}
