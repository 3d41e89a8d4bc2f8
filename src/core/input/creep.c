#include "core/input/creep.h"

enum { POINTS = CREEP_BINS / 2 }; // each of two spans

static const double STEADY_MM = 0.2;
static const double STEADY_STEP_SHARE = 0.17; // an even step is a third of the way
static const double STEADY_STRAIGHTNESS = 0.85;
static const double MAYBE_MM = 0.25;
static const double MAYBE_LATE_MM = 0.08;
static const double LATE_START_MM = 1; // some touchscreens hide the start of motion, and then jump

void creep_begin(struct creep *creep, struct point at_px, uint64_t time_us) {
	*creep =
		(struct creep){.at_px = at_px, .time_us = time_us, .bin_end_us = time_us + CREEP_BIN_US};
	for (int bin = 0; bin < CREEP_BINS; bin++) {
		creep->means_px[bin] = at_px;
	}
}

static void stay_until(struct creep *creep, uint64_t time_us) {
	double share = (double)(time_us - creep->time_us) / CREEP_BIN_US;
	creep->sum_px = point_add(creep->sum_px, point_scale(creep->at_px, share));
	creep->time_us = time_us;
}

void creep_add(struct creep *creep, struct point at_px, uint64_t time_us) {
	if (time_us > creep->time_us + (uint64_t)CREEP_BINS * CREEP_BIN_US) {
		creep_begin(creep, creep->at_px, time_us);
	}
	for (; creep->bin_end_us <= time_us; creep->bin_end_us += CREEP_BIN_US) {
		stay_until(creep, creep->bin_end_us);
		for (int bin = 1; bin < CREEP_BINS; bin++) {
			creep->means_px[bin - 1] = creep->means_px[bin];
		}
		creep->means_px[CREEP_BINS - 1] = creep->sum_px;
		creep->sum_px = (struct point){0, 0};
	}
	stay_until(creep, time_us);
	creep->at_px = at_px;
}

static bool is_steady(const struct point points_mm[POINTS]) {
	struct point net_mm = point_sub(points_mm[POINTS - 1], points_mm[0]);
	double length_mm = point_length(net_mm);
	double path_mm = 0;
	for (int i = 1; i < POINTS; i++) {
		struct point step_mm = point_sub(points_mm[i], points_mm[i - 1]);
		if (point_dot(step_mm, net_mm) < STEADY_STEP_SHARE * length_mm * length_mm) {
			return false;
		}
		path_mm += point_length(step_mm);
	}
	return length_mm >= STEADY_MM && length_mm >= STEADY_STRAIGHTNESS * path_mm;
}

/* Whether it has left `from_mm`, and has not stopped or turned back since `since_mm`. */
static bool goes_on(struct point from_mm, struct point since_mm, struct point to_mm) {
	struct point net_mm = point_sub(to_mm, from_mm);
	double length_mm = point_length(net_mm);
	return length_mm >= MAYBE_MM &&
		point_dot(point_sub(to_mm, since_mm), net_mm) >= MAYBE_LATE_MM * length_mm;
}

enum creep_verdict creep_judge(const struct creep *creep, double px_per_mm) {
	struct point points_mm[POINTS];
	for (int bin = 0; bin < CREEP_BINS; bin += 2) {
		points_mm[bin / 2] = point_scale(
			point_between(creep->means_px[bin], creep->means_px[bin + 1]), 1 / px_per_mm);
	}
	if (is_steady(points_mm)) {
		return CREEP_STEADY;
	}
	// A finger rolls as it lands, so only what it has done since the second point counts.
	struct point at_mm = point_scale(creep->at_px, 1 / px_per_mm);
	struct point from_mm = points_mm[1];
	bool still_going = goes_on(from_mm, points_mm[2], points_mm[3]);
	bool began_late =
		point_distance(from_mm, at_mm) > LATE_START_MM && goes_on(from_mm, points_mm[2], at_mm);
	bool wobbles_on = goes_on(points_mm[0], from_mm, points_mm[3]) &&
		point_distance(from_mm, points_mm[3]) >= MAYBE_MM &&
		point_distance(from_mm, at_mm) >= MAYBE_MM;
	return still_going || began_late || wobbles_on ? CREEP_MAYBE : CREEP_RESTS;
}
