#include "watcher/sight/cursor.h"

#include <math.h>

enum { LEAST_PIXELS = 3 };

static const double CURSOR_REACH_PX = 16;   // from its hot spot
static const double LEAST_MAIN_SHARE = 0.7; // of the pixels that go with the pointer

/* Both visits to the place show one thing there, and all the others agree on another. */
static bool is_own(const struct cursor_tour *tour, int place, int x, int y) {
	int elsewhere = (place + 1) % CURSOR_PLACES;
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		if (image_differs(&tour->pictures[visit], &tour->pictures[elsewhere], x, y) !=
			(visit % CURSOR_PLACES == place)) {
			return false;
		}
	}
	return true;
}

struct blot {
	int pixel_count;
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
			}
		}
	}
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
