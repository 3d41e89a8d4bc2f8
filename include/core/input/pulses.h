/* Controls that press and release by the clock: one that repeats, and a sequence. */
#pragma once

#include "core/output/pacer.h"

enum { PULSES_MAX = 8 }; // controls at once; a further one does nothing

struct pulses {
	struct pacer *pacer;
	struct pulse {
		const struct control_settings *control; // NULL for a free place
		struct chord held;
		int beat; // each press takes two: down, then up
		uint64_t due_us;
	} running[PULSES_MAX];
};

/* A repeat goes on until it is stopped, and a sequence until its end. One that runs is left alone.
 */
void pulses_start(struct pulses *pulses, const struct control_settings *control);
/* Releases what it holds. */
void pulses_stop(struct pulses *pulses, const struct control_settings *control);
void pulses_advance(struct pulses *pulses);
uint64_t pulses_deadline(const struct pulses *pulses);
