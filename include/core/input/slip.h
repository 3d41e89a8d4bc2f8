/*
 * Tells a tap that slips past the threshold from fingers that mean to travel. A slip comes early,
 * dies away, stays within twice the threshold, and ends in a lift.
 */
#pragma once

#include "core/base/context.h"

struct slip {
	uint64_t landed_us;
	uint64_t look_us; // when slip_review() is next due; 0 before the first
	uint64_t ends_us; // a finger that is still down then has not slipped
	bool is_ruled_out;
	struct slip_sample {
		double travel_px;
		uint64_t time_us;
	} looked, latest;
};

/* How far a tap may go. A script's never slips, nor does any if the threshold has been set. */
double slip_reach_px(const struct context *context, bool is_scripted);
struct slip slip_begin(const struct context *context, uint64_t landed_us);
void slip_note(struct slip *slip, double travel_px, bool is_scripted, uint64_t now_us);
/* Whether a lift now would end a tap. */
bool slip_is_possible(const struct slip *slip, const struct context *context);
/* For travel that has passed the threshold. Returns whether it is meant; if not, ask at look_us. */
bool slip_review(struct slip *slip, const struct context *context);
