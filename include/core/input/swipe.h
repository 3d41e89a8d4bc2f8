/* Turns a finger's travel into whole units, losing nothing however it is sliced into events. */
#pragma once

#include "core/base/context.h"

struct swipe {
	struct point origin_px;
	struct point given; // units handed out so far
};

/* The whole units that the travel to `at_px` adds. */
struct point swipe_take(struct swipe *swipe, struct point at_px, struct point units_per_px);
/* The same in mouse counts, so that the output's width is half a turn. */
struct point swipe_look(struct swipe *swipe, struct point at_px, const struct context *context);
