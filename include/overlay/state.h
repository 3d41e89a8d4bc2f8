/* Gathers what the panel is told. */
#pragma once

#include "overlay/overlay.h"

/* Only while the panel waits. */
void state_tell_panel(struct overlay *overlay, double output_scale, uint64_t now_us);
