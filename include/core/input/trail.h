/* The way that a finger or a pen went before it was known to be drawing. */
#pragma once

#include "core/base/geometry.h"

enum { TRAIL_POINTS_MAX = 24 };

struct trail {
	int count;
	struct point points_px[TRAIL_POINTS_MAX]; // the first is where it landed
};

void trail_begin(struct trail *trail, struct point at_px);
void trail_add(struct trail *trail, struct point at_px, double px_per_mm);
/* Whether it strays from the straight line between its start and that point. */
bool trail_bends(const struct trail *trail, struct point end_px, double px_per_mm);
