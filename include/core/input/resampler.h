/*
 * Says where a pan is between a touchscreen's reports, so that a game finds an even step whenever
 * it looks. It never predicts, so it cannot overshoot: it covers each step in the time of one
 * report.
 */
#pragma once

#include "core/base/event.h"

/* Zeroed, it has had no report and is at rest. */
struct resampler {
	struct point from_px, to_px;
	uint64_t reported_us, arrives_us;
	uint64_t period_us; // of the reports; 0 until two have come in a row
};

/* The first report, and one that comes after a pause, is reached at once. */
void resampler_add(struct resampler *resampler, struct point at_px, uint64_t now_us);
struct point resampler_at_px(const struct resampler *resampler, uint64_t now_us);
/* When to look again; NEVER once it has arrived. */
uint64_t resampler_deadline(const struct resampler *resampler, uint64_t now_us);
