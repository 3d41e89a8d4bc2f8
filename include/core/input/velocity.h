/* How fast a point has lately been moving. */
#pragma once

#include "core/base/event.h"

struct velocity {
	struct velocity_sample {
		struct point at_px;
		uint64_t time_us;
	} older, newer, latest;
};

void velocity_begin(struct velocity *velocity, struct point at_px, uint64_t time_us);
void velocity_add(struct velocity *velocity, struct point at_px, uint64_t time_us);
/* Zero for a point that has stopped, and for motion that took no time. */
struct point velocity_px_per_s(const struct velocity *velocity, uint64_t time_us);
