#include "core/input/trajectory.h"

static const double STEP_MM = 0.3;
static const double BEND_MM = 0.4; // more than a touchscreen jitters

void trajectory_begin(struct trajectory *trajectory, struct point at_px) {
	*trajectory = (struct trajectory){.count = 1, .points_px = {at_px}};
}

void trajectory_add(struct trajectory *trajectory, struct point at_px, double px_per_mm) {
	if (trajectory->count < TRAJECTORY_POINTS_MAX &&
		point_distance(at_px, trajectory->points_px[trajectory->count - 1]) >=
			STEP_MM * px_per_mm) {
		trajectory->points_px[trajectory->count++] = at_px;
	}
}

bool trajectory_bends(const struct trajectory *trajectory, struct point end_px, double px_per_mm) {
	struct point line_px = point_sub(end_px, trajectory->points_px[0]);
	double length_squared = point_dot(line_px, line_px);
	for (int i = 1; i < trajectory->count; i++) {
		struct point from_start_px = point_sub(trajectory->points_px[i], trajectory->points_px[0]);
		double share = length_squared > 0 ? point_dot(from_start_px, line_px) / length_squared : 0;
		if (point_distance(from_start_px, point_scale(line_px, clamp(share, 0, 1))) >
			BEND_MM * px_per_mm) {
			return true;
		}
	}
	return false;
}
