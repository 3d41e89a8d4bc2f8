/* Finds a cursor that a game draws itself, in pictures taken with the pointer at three places. */
#pragma once

#include "watcher/sight/image.h"

enum { CURSOR_PLACES = 3, CURSOR_VISITS = 2 * CURSOR_PLACES };

/* Picture n is of place n % CURSOR_PLACES. The second round tells a cursor from animation. */
struct cursor_tour {
	struct point places_px[CURSOR_PLACES];
	struct image pictures[CURSOR_VISITS];
};

/* Whether something shows near each place only while the pointer is there. */
bool cursor_follows(const struct cursor_tour *tour);
/* Whether something is always at the place times one `gain`, measured from the top left corner. */
bool cursor_find_gain(const struct cursor_tour *tour, struct point *gain);
/* Whether one small thing shows for each place, wherever that is. */
bool cursor_find_bounds(const struct cursor_tour *tour, struct rect bounds_px[CURSOR_PLACES]);
