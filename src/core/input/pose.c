#include "core/input/pose.h"

#include <math.h>
#include <stddef.h>

struct pose pose_of(struct point a_px, struct point b_px) {
	return (struct pose){
		.centroid_px = point_scale(point_add(a_px, b_px), 0.5),
		.span_px = fmax(1, point_distance(a_px, b_px)),
		.angle_rad = atan2(b_px.y - a_px.y, b_px.x - a_px.x),
	};
}

static double turn_rad(struct pose from, struct pose to) {
	return remainder(to.angle_rad - from.angle_rad, 2 * M_PI);
}

static bool binds_either(const struct context *context, enum binding a, enum binding b) {
	return context_binds(context, a) || context_binds(context, b);
}

enum pose_change pose_judge(
	const struct context *context, struct pose origin, struct pose now, int finger_count) {
	struct point shift = point_sub(now.centroid_px, origin.centroid_px);
	double shift_px = hypot(shift.x, shift.y);
	bool tilts = finger_count == 3 && fabs(shift.y) > fabs(shift.x);
	const struct {
		enum pose_change change;
		bool eligible;
		double travel_px;
	} rivals[] = {
		{POSE_TILT, tilts && binds_either(context, BIND_TILT_UP, BIND_TILT_DOWN), shift_px},
		{POSE_PAN, context_binds(context, BIND_TWO_FINGER_DRAG), shift_px},
		{POSE_PINCH, binds_either(context, BIND_PINCH_IN, BIND_PINCH_OUT),
			fabs(now.span_px - origin.span_px)},
		{POSE_TWIST, binds_either(context, BIND_TWIST_LEFT, BIND_TWIST_RIGHT),
			fabs(turn_rad(origin, now)) * fmin(now.span_px, origin.span_px)},
	};
	enum pose_change winner = POSE_UNDECIDED;
	double best_px = context_threshold_px(context);
	for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++) {
		if (rivals[i].eligible && rivals[i].travel_px > best_px) {
			winner = rivals[i].change;
			best_px = rivals[i].travel_px;
		}
	}
	return winner;
}

int pose_pinch(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step = log1p(settings->touch.pinch_step_percent / 100) / settings->speed.zoom;
	int notches = (int)(log(now.span_px / origin->span_px) / step);
	origin->span_px *= exp(notches * step);
	return notches;
}

int pose_twist(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step_rad = settings->touch.twist_step_degrees * M_PI / 180 / settings->speed.rotate;
	int notches = (int)(turn_rad(*origin, now) / step_rad);
	origin->angle_rad += notches * step_rad;
	return notches;
}

int pose_tilt(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step_px =
		context_mm_to_px(context, settings->touch.tilt_step_mm) / settings->speed.rotate;
	int notches = (int)((now.centroid_px.y - origin->centroid_px.y) / step_px);
	origin->centroid_px.y += notches * step_px;
	return notches;
}
