/* Tells a finger that creeps one way from one that rests and wobbles. */
#pragma once

#include "core/base/event.h"

enum { CREEP_BINS = 8, CREEP_BIN_US = 75000 };

/* Its mean position in each of the last spans of time, which evens out jitter. */
struct creep {
	struct point means_px[CREEP_BINS]; // the oldest first
	struct point at_px, sum_px;        // now, and its share of the span that is open
	uint64_t time_us, bin_end_us;
};

void creep_begin(struct creep *creep, struct point at_px, uint64_t time_us);
void creep_add(struct creep *creep, struct point at_px, uint64_t time_us);

enum creep_verdict {
	CREEP_RESTS,
	CREEP_MAYBE,  // it is going somewhere, though not evenly
	CREEP_STEADY, // it has travelled evenly and straight
};

/* As of the last creep_add(). */
enum creep_verdict creep_judge(const struct creep *creep, double px_per_mm);
