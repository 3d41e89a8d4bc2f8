/* A mouse's recent positions, to tell where it was when a late press happened. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"

enum { TRAIL_LENGTH = 64 }; // libinput's 50 ms delay, at 1,000 Hz

struct trail {
	struct trail_step {
		uint32_t time_ms; // the device's clock, which wraps
		struct point output_px;
	} steps[TRAIL_LENGTH];
	uint64_t count;
};

void trail_add(struct trail *trail, uint32_t time_ms, struct point output_px);
/* The origin if the trail is empty. */
struct point trail_end(const struct trail *trail);
/* The first step of that millisecond, else the last before it, else the oldest that is kept. */
struct point trail_at(const struct trail *trail, uint32_t time_ms);
