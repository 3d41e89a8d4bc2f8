#include "core/map/scroll.h"

#include <math.h>

uint16_t scroll_take_notch(
	struct scroll *scroll, struct point at_px, const struct context *context) {
	double step_px = fmax(1, context_mm_to_px(context, context->settings->touch.scroll_step_mm));
	struct point travel_px = point_sub(at_px, scroll->notch_px);
	struct point axis = scroll->axis;
	if (point_is_zero(axis)) {
		axis = fabs(travel_px.x) > fabs(travel_px.y) ? (struct point){1, 0} : (struct point){0, 1};
	}
	double along_px = point_dot(travel_px, axis);
	if (fabs(along_px) < step_px) {
		return 0;
	}
	scroll->axis = axis;
	scroll->notch_px = point_add(scroll->notch_px, point_scale(axis, copysign(step_px, along_px)));
	if (axis.x != 0) {
		return along_px > 0 ? CODE_WHEEL_LEFT : CODE_WHEEL_RIGHT;
	}
	return along_px > 0 ? CODE_WHEEL_UP : CODE_WHEEL_DOWN;
}
