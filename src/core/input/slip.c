#include "core/input/slip.h"

#include <math.h>

enum {
	LOOK_US = 29000,     // a drag starts this much later than it would by the threshold alone
	SILENT_US = 20000,   // a finger that is not reported for this long stands still
	PARTNER_US = 200000, // a pinch's second finger has landed by then
	LATE_US = 260000,    // a tap that slips has passed the threshold by then
	LONGEST_US = 450000, // and has lifted by then
};

static const double REACH_THRESHOLDS = 2;
static const double GOING_SHARE = 0.8;         // of its mean speed
static const double GOING_MM_PER_S = 14;       // more than jitter gives
static const double GOING_ALONE_MM_PER_S = 35; // a slower finger can wait for its partner

static bool is_allowed(const struct context *context) {
	return context->settings->touch.slip && context_mode(context) == MODE_POINT;
}

double slip_reach_px(const struct context *context, bool is_scripted) {
	return context_threshold_px(context) *
		(is_allowed(context) && !is_scripted ? REACH_THRESHOLDS : 1);
}

struct slip slip_begin(const struct context *context, uint64_t landed_us) {
	return (struct slip){.landed_us = landed_us, .is_ruled_out = !is_allowed(context)};
}

void slip_note(struct slip *slip, double travel_px, bool is_scripted, uint64_t now_us) {
	slip->is_ruled_out |= is_scripted;
	if (travel_px > slip->latest.travel_px) {
		slip->latest = (struct slip_sample){.travel_px = travel_px, .time_us = now_us};
	}
}

bool slip_is_possible(const struct slip *slip, const struct context *context) {
	return !slip->is_ruled_out && slip->latest.travel_px <= slip_reach_px(context, false);
}

static double speed_px_per_s(struct slip_sample from, struct slip_sample to) {
	return (to.travel_px - from.travel_px) * 1e6 / fmax(1, (double)(to.time_us - from.time_us));
}

/* Whether it has gone about as fast since the last look as it has since it landed. */
static bool keeps_going(const struct slip *slip, const struct context *context) {
	bool may_get_partner = context->now_us < slip->landed_us + PARTNER_US;
	double least_px_per_s =
		fmax(context_mm_to_px(context, may_get_partner ? GOING_ALONE_MM_PER_S : GOING_MM_PER_S),
			speed_px_per_s((struct slip_sample){.time_us = slip->landed_us}, slip->latest) *
				GOING_SHARE);
	return context->now_us < slip->latest.time_us + SILENT_US &&
		speed_px_per_s(slip->looked, slip->latest) >= least_px_per_s;
}

bool slip_review(struct slip *slip, const struct context *context) {
	uint64_t now_us = context->now_us;
	bool is_far = !slip_is_possible(slip, context);
	slip->is_ruled_out |= is_far && now_us >= slip->landed_us + PARTNER_US;
	if (now_us >= slip->look_us) {
		if (slip->look_us == 0) {
			slip->ends_us = slip->landed_us + (now_us < slip->landed_us + LATE_US ? LONGEST_US : 0);
		} else {
			slip->is_ruled_out |= is_far || now_us >= slip->ends_us || keeps_going(slip, context);
		}
		slip->looked = slip->latest;
		slip->look_us = now_us + LOOK_US;
	}
	return slip->is_ruled_out;
}
