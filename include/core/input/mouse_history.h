/* A mouse's recent positions, to tell where it was when a late press happened. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

enum { MOUSE_HISTORY_LENGTH = 64 }; // libinput's 50 ms delay, at 1,000 Hz

struct mouse_history {
	struct mouse_history_step {
		uint32_t time_ms; // the device's clock, which wraps
		struct point output_px;
	} steps[MOUSE_HISTORY_LENGTH];
	uint64_t count;
};

void mouse_history_add(struct mouse_history *history, uint32_t time_ms, struct point output_px);
/* The origin if the history is empty. */
struct point mouse_history_end(const struct mouse_history *history);
/* The first step of that millisecond, else the last before it, else the oldest that is kept. */
struct point mouse_history_at(const struct mouse_history *history, uint32_t time_ms);
