/* Turns the picture with the tablet, for `output.transform = sensor`. */
#pragma once

#include "compositor/output/output.h"

/* `sensed` is the transform that would be upright, or TRANSFORM_AUTO while that is unknown. */
void turning_follow(struct outputs *outputs, const struct filter *filter, int sensed);
