/* Turns a drag into wheel notches, along the one axis that it set out on. */
#pragma once

#include "core/base/context.h"

struct scroll {
	struct point notch_px; // where the last notch was due
	struct point axis;     // zero until the first notch
};

/* Returns the next notch that is due, as a wheel's code, or 0. The list follows the fingers. */
uint16_t scroll_take_notch(
	struct scroll *scroll, struct point at_px, const struct context *context);
