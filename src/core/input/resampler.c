#include "core/input/resampler.h"

enum {
	SAME_REPORT_US = 3000, // some hosts give each finger a frame of its own
	PAUSE_US = 26000,      // longer than a slow touchscreen takes
	SLACK_US = 1000,       // so that a report that is a little late finds it still moving
	LOOK_US = 1000,        // for a game that reads the pointer at times of its own
};

void resampler_add(struct resampler *resampler, struct point at_px, uint64_t now_us) {
	uint64_t gap_us = now_us - resampler->reported_us;
	if (gap_us >= SAME_REPORT_US) {
		uint64_t period_us =
			resampler->period_us ? (3 * resampler->period_us + gap_us) / 4 : gap_us;
		resampler->from_px = resampler_at_px(resampler, now_us);
		resampler->reported_us = now_us;
		resampler->period_us = gap_us < PAUSE_US ? period_us : 0;
		resampler->arrives_us = gap_us < PAUSE_US ? now_us + period_us + SLACK_US : now_us;
	}
	resampler->to_px = at_px;
}

struct point resampler_at_px(const struct resampler *resampler, uint64_t now_us) {
	if (now_us >= resampler->arrives_us) {
		return resampler->to_px;
	}
	double share = (double)(now_us - resampler->reported_us) /
		(double)(resampler->arrives_us - resampler->reported_us);
	return point_add(
		resampler->from_px, point_scale(point_sub(resampler->to_px, resampler->from_px), share));
}

uint64_t resampler_deadline(const struct resampler *resampler, uint64_t now_us) {
	return now_us < resampler->arrives_us ? earlier(now_us + LOOK_US, resampler->arrives_us)
										  : NEVER;
}
