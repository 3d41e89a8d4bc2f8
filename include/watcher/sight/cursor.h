/* Finds a cursor that a game draws itself, in pictures taken with the pointer at three places. */
#pragma once

#include "watcher/sight/image.h"

enum { CURSOR_PLACES = 3, CURSOR_VISITS = 2 * CURSOR_PLACES };

/* Picture n is of place n % CURSOR_PLACES. The second round tells a cursor from animation. */
struct cursor_tour {
	struct image pictures[CURSOR_VISITS];
};

/* Whether one small thing shows for each place, wherever that is. */
bool cursor_find_bounds(const struct cursor_tour *tour, struct rect bounds_px[CURSOR_PLACES]);
