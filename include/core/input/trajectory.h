/* The way that a finger or a pen went before it was known to be drawing. */
#pragma once

#include "core/base/geometry.h"

enum { TRAJECTORY_POINTS_MAX = 24 };

struct trajectory {
	int count;
	struct point points_px[TRAJECTORY_POINTS_MAX]; // the first is where it landed
};

void trajectory_begin(struct trajectory *trajectory, struct point at_px);
void trajectory_add(struct trajectory *trajectory, struct point at_px, double px_per_mm);
/* Whether it strays from the straight line between its start and that point. */
bool trajectory_bends(const struct trajectory *trajectory, struct point end_px, double px_per_mm);
