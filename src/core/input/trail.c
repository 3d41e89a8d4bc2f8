#include "core/input/trail.h"

static const double STEP_MM = 0.3;
static const double BEND_MM = 0.4; // more than a panel jitters

void trail_begin(struct trail *trail, struct point at_px) {
	*trail = (struct trail){.count = 1, .points_px = {at_px}};
}

void trail_add(struct trail *trail, struct point at_px, double px_per_mm) {
	if (trail->count < TRAIL_POINTS_MAX &&
		point_distance(at_px, trail->points_px[trail->count - 1]) >= STEP_MM * px_per_mm) {
		trail->points_px[trail->count++] = at_px;
	}
}

bool trail_bends(const struct trail *trail, struct point end_px, double px_per_mm) {
	struct point line_px = point_sub(end_px, trail->points_px[0]);
	double length_squared = point_dot(line_px, line_px);
	for (int i = 1; i < trail->count; i++) {
		struct point from_start_px = point_sub(trail->points_px[i], trail->points_px[0]);
		double share = length_squared > 0 ? point_dot(from_start_px, line_px) / length_squared : 0;
		if (point_distance(from_start_px, point_scale(line_px, clamp(share, 0, 1))) >
			BEND_MM * px_per_mm) {
			return true;
		}
	}
	return false;
}
