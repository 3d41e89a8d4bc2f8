#include "watcher/sight/cursor.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_DIFFERENCE = 20, LEAST_PIXELS = 3 };

static const double CURSOR_REACH_PX = 16; // from its hot spot
static const double TOLERANCE_PX = 2;
static const double LEAST_MAIN_SHARE = 0.7; // of the pixels that go with the pointer

static bool differs(const struct cursor_tour *tour, int a, int b, int x, int y) {
	return abs(*image_at(&tour->pictures[a], x, y) - *image_at(&tour->pictures[b], x, y)) >
		LEAST_DIFFERENCE;
}

/* Both visits to the place show one thing there, and all the others agree on another. */
static bool is_own(const struct cursor_tour *tour, int place, int x, int y) {
	int elsewhere = (place + 1) % CURSOR_PLACES;
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		if (differs(tour, visit, elsewhere, x, y) != (visit % CURSOR_PLACES == place)) {
			return false;
		}
	}
	return true;
}

struct blot {
	int pixel_count;
	struct point middle_px;
	struct rect bounds_px;
};

static struct blot own_pixels(const struct cursor_tour *tour, int place, struct rect area_px) {
	const struct image *picture = &tour->pictures[0];
	area_px = rect_intersection(area_px, (struct rect){0, 0, picture->width, picture->height});
	struct blot blot = {0};
	for (int y = (int)area_px.y; y < (int)(area_px.y + area_px.height); y++) {
		for (int x = (int)area_px.x; x < (int)(area_px.x + area_px.width); x++) {
			if (is_own(tour, place, x, y)) {
				blot.pixel_count++;
				blot.bounds_px = rect_union(blot.bounds_px, (struct rect){x, y, 1, 1});
				blot.middle_px = point_add(blot.middle_px, (struct point){x, y});
			}
		}
	}
	blot.middle_px = point_scale(blot.middle_px, 1 / fmax(1, blot.pixel_count));
	return blot;
}

/* Without strays, such as a raindrop that fell twice in one place. Empty if they are many. */
static struct blot main_blot(const struct cursor_tour *tour, int place) {
	enum { CELL_PX = 16 };
	struct blot densest = {0};
	int total = 0;
	for (int y = 0; y < tour->pictures[0].height; y += CELL_PX) {
		for (int x = 0; x < tour->pictures[0].width; x += CELL_PX) {
			struct blot cell = own_pixels(tour, place, (struct rect){x, y, CELL_PX, CELL_PX});
			densest = cell.pixel_count > densest.pixel_count ? cell : densest;
			total += cell.pixel_count;
		}
	}
	struct blot blot = own_pixels(tour, place, rect_inset(densest.bounds_px, -2 * CURSOR_REACH_PX));
	return blot.pixel_count > LEAST_MAIN_SHARE * total ? blot : (struct blot){0};
}

bool cursor_follows(const struct cursor_tour *tour) {
	for (int place = 0; place < CURSOR_PLACES; place++) {
		struct point at_px = tour->places_px[place];
		struct rect near_px = {at_px.x - CURSOR_REACH_PX, at_px.y - CURSOR_REACH_PX,
			2 * CURSOR_REACH_PX, 2 * CURSOR_REACH_PX};
		if (own_pixels(tour, place, near_px).pixel_count < LEAST_PIXELS) {
			return false;
		}
	}
	return true;
}

/* The slope of the line through the first and last, if the second and the corner lie on it. */
static bool find_slope(
	const double sent[CURSOR_PLACES], const double seen[CURSOR_PLACES], double *slope) {
	*slope = (seen[2] - seen[0]) / (sent[2] - sent[0]);
	return *slope > 0.1 && fabs(seen[0] + *slope * (sent[1] - sent[0]) - seen[1]) < TOLERANCE_PX &&
		fabs(seen[0] - *slope * sent[0]) < CURSOR_REACH_PX;
}

bool cursor_find_gain(const struct cursor_tour *tour, struct point *gain) {
	double sent[2][CURSOR_PLACES];
	double seen[2][CURSOR_PLACES];
	for (int place = 0; place < CURSOR_PLACES; place++) {
		struct blot blot = main_blot(tour, place);
		if (blot.pixel_count < LEAST_PIXELS) {
			return false;
		}
		sent[0][place] = tour->places_px[place].x;
		sent[1][place] = tour->places_px[place].y;
		seen[0][place] = blot.middle_px.x;
		seen[1][place] = blot.middle_px.y;
	}
	return find_slope(sent[0], seen[0], &gain->x) && find_slope(sent[1], seen[1], &gain->y);
}

bool cursor_find_bounds(const struct cursor_tour *tour, struct rect bounds_px[CURSOR_PLACES]) {
	for (int place = 0; place < CURSOR_PLACES; place++) {
		struct blot blot = main_blot(tour, place);
		bounds_px[place] = blot.bounds_px;
		if (blot.pixel_count < LEAST_PIXELS ||
			fmax(blot.bounds_px.width, blot.bounds_px.height) > 3 * CURSOR_REACH_PX) {
			return false;
		}
	}
	return true;
}
