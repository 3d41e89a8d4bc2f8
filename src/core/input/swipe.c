#include "core/input/swipe.h"

#include <math.h>

struct point swipe_take(struct swipe *swipe, struct point at_px, struct point units_per_px) {
	struct point total = {round((at_px.x - swipe->origin_px.x) * units_per_px.x),
		round((at_px.y - swipe->origin_px.y) * units_per_px.y)};
	struct point added = point_sub(total, swipe->given);
	swipe->given = total;
	return added;
}

struct point swipe_look(struct swipe *swipe, struct point at_px, const struct context *context) {
	const struct settings *settings = context->settings;
	double gain = settings->look.counts_per_turn / 2.0 / context->facts.screen.output_px.width;
	return swipe_take(swipe, at_px, (struct point){gain, gain * settings->look.vertical_gain});
}
