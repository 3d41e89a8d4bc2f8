#include "watcher/sight/growth.h"

#include <math.h>
#include <stdlib.h>

#include "watcher/sight/motion.h"

// Logarithms of the scale.
static const double CLEAR_STEP = 0.05; // less is left to add up, so that it stands out from weather
static const double LEAST_STEP = 0.012;
static const double LEAST_GROWTH = 0.04;

static const double LEAST_OF_USUAL = 0.4; // of the step for each notch so far

static const double LEAST_SCROLL_PX = 6; // of an image
static const double USUAL_SPREAD = 2.2;  // of a pinch

// Of the picture's detail.
static const double LOST_SHARE = 0.6;
static const double LOST_SHARE_UNDER_WEATHER = 0.8;

/* Clouds can still be followed when the map under them cannot. */
static bool is_lost(struct motion motion) {
	return motion.is_known
		? fabs(log(motion.scale)) < LEAST_STEP && motion.changed_share > LOST_SHARE_UNDER_WEATHER
		: motion.changed_share > LOST_SHARE;
}

/*
 * Pictures lag their notches, so a count that began in mid-pinch may be one out. Then as many steps
 * as notches, give or take one, were a notch each. Returns 0 for too few to tell.
 */
static int notches_in(int step_count, int notches) {
	if (step_count < 3 && abs(notches) < 4) {
		return 0;
	}
	return abs(step_count - abs(notches)) == 1 ? (int)copysign(step_count, notches) : notches;
}

/* Weather moves whether or not a notch was sent, so it goes on into the last pair of pictures. */
static bool scrolls(const struct pinch_picture pictures[], int count) {
	struct point shift_px = {0, 0};
	struct motion motion = {0};
	for (int i = 1; i < count; i++) {
		motion = motion_measure(&pictures[i - 1].image, &pictures[i].image);
		shift_px = point_add(shift_px, motion.shift_px);
	}
	return !motion.is_known && fabs(shift_px.y) > LEAST_SCROLL_PX + 3 * fabs(shift_px.x);
}

/* Notches after the last change came at the end of the zoom's range, and do not count. */
struct growth growth_measure(const struct pinch_picture pictures[], int count) {
	double growth = 0;
	int notches = 0;
	int step_count = 0;
	bool is_partial = false;
	int unseen = 0; // notches, before there was a picture that could be followed
	for (int key = 0, i = 1; i < count; i++) {
		int so_far = pictures[i].notches - pictures[0].notches;
		if (abs(so_far) < abs(pictures[i - 1].notches - pictures[0].notches)) {
			break; // the fingers turned back
		}
		if (so_far == 0) {
			key = i;
			continue;
		}
		struct motion motion = motion_measure_zoom(&pictures[key].image, &pictures[i].image);
		double step = motion.is_known ? log(motion.scale) : 0;
		if (fabs(step) > (i == count - 1 ? LEAST_STEP : CLEAR_STEP)) {
			int added = so_far - unseen - notches;
			if (abs(added) > 1 && fabs(step * notches) < LEAST_OF_USUAL * fabs(growth * added)) {
				break; // the range has ended, or weather hid the most of it
			}
			growth += step;
			step_count++;
			notches = so_far - unseen;
			key = i;
		} else if (is_lost(motion)) {
			is_partial = true;
			if (notches != 0) {
				break;
			}
			unseen = so_far;
			key = i;
		}
	}
	notches = unseen == 0 ? notches : notches_in(step_count, notches);
	if (fabs(growth) > LEAST_GROWTH && notches != 0) {
		return (struct growth){
			.kind = GROWTH_ZOOM, .factor = exp(growth / notches), .is_partial = is_partial};
	}
	if (scrolls(pictures, count)) {
		return (struct growth){.kind = GROWTH_SCROLL};
	}
	return (struct growth){.kind = unseen != 0 ? GROWTH_LOST : GROWTH_NONE};
}

/* A pinch loses what it spreads after its last notch: half a step, which this gives back. */
double growth_pinch_percent(double factor) {
	double step = 1 / (1 / fabs(log(factor)) + 0.5 / log(USUAL_SPREAD));
	return clamp(100 * expm1(step), 1, 400);
}
