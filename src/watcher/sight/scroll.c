#include "watcher/sight/scroll.h"

#include <math.h>
#include <stdlib.h>

enum {
	GAP_PX = 12,        // between the rows or the columns of one list
	LEAST_SIDE_PX = 28, // more than a cursor or a label covers
	LEAST_CHANGE = 6,   // in grey levels
};

static const double MOST_UNLIKE = 0.4;    // unrelated rows of text come to about 0.7
static const double MOST_WAY_SHARE = 0.6; // of the area's height; a cursor that leaps goes further

/* The bounds of the changed pixels in that area. */
PIXEL_LOOP static struct rect changed_within(
	const struct image *before, const struct image *after, struct rect area_px) {
	area_px = rect_intersection(area_px, (struct rect){0, 0, after->width, after->height});
	struct rect changed_px = {0};
	for (int y = (int)area_px.y; y < area_px.y + area_px.height; y++) {
		for (int x = (int)area_px.x; x < area_px.x + area_px.width; x++) {
			if (abs(*image_at(before, x, y) - *image_at(after, x, y)) > LEAST_CHANGE) {
				changed_px = rect_union(changed_px, (struct rect){x, y, 1, 1});
			}
		}
	}
	return changed_px;
}

/* It starts from a wide strip, since the fingers may be on the blank end of a row. */
static struct rect changed_around(
	const struct image *before, const struct image *after, struct point at_px) {
	struct rect area_px = {0};
	struct rect larger_px = changed_within(before, after,
		(struct rect){
			floor(at_px.x) - 4 * GAP_PX, floor(at_px.y) - GAP_PX, 8 * GAP_PX, 2 * GAP_PX});
	while (!rect_equal(area_px, larger_px)) {
		area_px = larger_px;
		larger_px = changed_within(before, after, rect_inset(area_px, -GAP_PX));
	}
	return area_px;
}

/* Of the rows that are in the area both times: 0 if they are the same, and at most 1. */
PIXEL_LOOP static double unlikeness(
	const struct image *before, const struct image *after, struct rect area_px, int down_px) {
	int difference = 0;
	int detail = 0;
	struct rect both_px = rect_intersection(
		area_px, (struct rect){area_px.x, area_px.y + down_px, area_px.width, area_px.height});
	for (int y = (int)both_px.y; y < both_px.y + both_px.height; y++) {
		const uint8_t *old = image_at(before, (int)area_px.x, y - down_px);
		const uint8_t *new = image_at(after, (int)area_px.x, y);
		for (int x = 0; x < (int)area_px.width; x++) {
			difference += abs(old[x] - new[x]);
			detail += abs(old[x] - FLAT_GREY) + abs(new[x] - FLAT_GREY);
		}
	}
	// A few blank rows must not pass for a match.
	return (difference + area_px.width * GAP_PX) / (detail + area_px.width * GAP_PX);
}

int scroll_measure_px(const struct image *before, const struct image *after, struct point at_px) {
	struct rect area_px = changed_around(before, after, at_px);
	if (fmin(area_px.width, area_px.height) < LEAST_SIDE_PX) {
		return 0;
	}
	int best_px = 0;
	double least = fmin(MOST_UNLIKE, unlikeness(before, after, area_px, 0));
	int reach_px = (int)(MOST_WAY_SHARE * area_px.height);
	for (int down_px = -reach_px; down_px <= reach_px; down_px++) {
		double unlike = unlikeness(before, after, area_px, down_px);
		if (unlike < least) {
			least = unlike;
			best_px = down_px;
		}
	}
	return best_px;
}
