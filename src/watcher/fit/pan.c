/* Whether a means moves the map, and at what rate. Every pan here is one of real fingers. */
#include <math.h>

#include "watcher/fit/learn.h"

enum { QUICK_PAN_MS = 250, SLOW_PAN_MS = 450, PANS_MAX = 6, PANS_BACK_MAX = 3 };

static const struct point AXES[] = {{1, 0}, {0, 1}};
// As shares of a pan.
static const double NEAR_ENOUGH = 0.1;
static const double RUNAWAY = 2.5;

static double pan_px(const struct lab *lab) {
	return round(fmin(lab->watch.area_px.width, lab->watch.area_px.height) / 4);
}

/* The means as it is tried: with a guess for a rate that is unknown. */
static struct means with_guess(const struct lab *lab, struct means means) {
	if (means.rate.x == 0 && !pan_style_is_timed(means.style)) {
		double guess = means_holds_button(&means) ? FIRST_DRAG_RATIO : pan_px(lab) / 3;
		means.rate = (struct point){guess, guess};
	}
	return means;
}

/* A map that has run far may not have been seen all the way, but the same pan back undoes it. */
static struct reading pan(
	struct lab *lab, const struct means *means, struct point by_px, int duration_ms) {
	struct point away_px = lab->away_px;
	struct reading reading = lab_pan(lab, means, by_px, duration_ms);
	if (reading.kind == READING_LOST ||
		point_length(reading.shift_px) > RUNAWAY * point_length(by_px)) {
		lab_pan(lab, means, point_scale(by_px, -1), duration_ms);
		lab->away_px = away_px;
	}
	return reading;
}

/*
 * Pans there and back until the map follows. A drag must do so at two paces, since a map that runs
 * on while the pointer is away from its start can seem to follow at one.
 */
static enum trial follow_axis(struct lab *lab, struct means *means, int axis) {
	enum trial trial = TRIAL_NOTHING_MOVED;
	double heading = point_dot(lab->away_px, AXES[axis]) > 0 ? 1 : -1;
	for (int pans = 0, misses = 0; pans < PANS_MAX && lab_goes_on(lab); pans++) {
		heading = -heading;
		bool is_known = means->rate.x > 0;
		bool is_dragged = means->style == PAN_DRAG || means->style == PAN_STEPS;
		// A map that moves in large steps can come near the fingers only in a longer pan.
		double length_px = pan_px(lab) * (is_known && !is_dragged && pans > 1 ? 2 : 1);
		struct means tried = with_guess(lab, *means);
		struct reading reading = pan(lab, &tried, point_scale(AXES[axis], heading * length_px),
			is_known && is_dragged && axis == 0 ? SLOW_PAN_MS : QUICK_PAN_MS);
		// One pan that shows nothing may have been against the map's end.
		bool is_excused =
			misses == 0 && (reading.kind == READING_STILL || reading.kind == READING_BLOCKED);
		enum lesson lesson = is_excused ? LESSON_NONE : means_refine(means, &reading);
		if (reading.kind == READING_MOVED || reading.kind == READING_BLOCKED) {
			trial = TRIAL_MOVED;
		}
		if (lesson == LESSON_FOLLOWED && (is_known || !is_dragged)) {
			return TRIAL_FOLLOWED;
		}
		misses = lesson == LESSON_NONE ? misses + 1 : 0;
		// A means that has shown its rate gets one more try, since the game may only have stalled.
		if (misses == (is_known && trial == TRIAL_MOVED ? 3 : 2)) {
			break;
		}
		heading =
			lesson == LESSON_NONE ? heading : copysign(1, point_dot(lab->away_px, AXES[axis]));
	}
	return trial;
}

/* Recentring */

static struct point click(struct lab *lab, const struct means *means, struct point offset_px) {
	lab_hover(
		lab, point_add(point_add(rect_centre(lab->watch.area_px), means->centre_px), offset_px));
	lab_do(lab, "wait idle");
	lab_do(lab, "sleep %.0f", 2 * lab->watch.course.frame_ms);
	lab_do(lab, "key %s", means->button);
	struct effect effect = lab_watch(lab);
	return effect.kind == EFFECT_SHIFT ? effect.shift_px : (struct point){0, 0};
}

/* Finds the map's centre and, since clicks go to whole tiles, a step on each axis that is exact. */
static bool find_tiles(struct lab *lab, struct means *means) {
	struct point reach_px = {0.6 * pan_px(lab), 0.45 * pan_px(lab)};
	if (point_is_zero(click(lab, means, reach_px))) {
		reach_px = point_scale(reach_px, -1); // the map may end there
		if (!lab_goes_on(lab) || point_is_zero(click(lab, means, reach_px))) {
			return false;
		}
	}
	// From a tile's middle, there and back comes to twice the centre's offset.
	struct point back_px = click(lab, means, point_scale(reach_px, -1));
	means->centre_px = point_between(back_px, click(lab, means, reach_px));
	for (int i = 0; i < 2; i++) {
		double moved_px = 0;
		double sign = copysign(1, point_dot(reach_px, AXES[i])); // back, where there is room
		for (int eighths = 2; eighths <= 8 && moved_px < 1 && lab_goes_on(lab); eighths += 3) {
			double off_px = eighths * pan_px(lab) / 8;
			struct point shift_px = click(lab, means, point_scale(AXES[i], -sign * off_px));
			bool is_straight = fabs(point_dot(shift_px, AXES[1 - i])) < 6;
			moved_px = is_straight ? sign * point_dot(shift_px, AXES[i]) : 0;
		}
		if (moved_px < 1) {
			return false;
		}
		means->rate = point_add(means->rate, point_scale(AXES[i], moved_px));
	}
	return true;
}

enum trial learn_pan(struct lab *lab, struct means *means) {
	struct image earlier = image_copy(&lab->before);
	enum trial trial = TRIAL_NOTHING_MOVED;
	if (means->style != PAN_RECENTRE || find_tiles(lab, means)) {
		trial = follow_axis(lab, means, 0);
	}
	if (trial == TRIAL_FOLLOWED && follow_axis(lab, means, 1) != TRIAL_FOLLOWED) {
		trial = TRIAL_MOVED;
	}
	if (trial == TRIAL_NOTHING_MOVED && means->style != PAN_EDGES && means->style != PAN_WHEEL) {
		lab_dismiss(lab, &earlier);
	}
	image_free(&earlier);
	return trial;
}

void bring_map_back(struct lab *lab, const struct means *means, const struct image *origin) {
	double last_px = INFINITY;
	for (int i = 0; i < PANS_BACK_MAX && lab_goes_on(lab); i++) {
		// Seen whole, the way is more exact than its parts added up, unless it is only the
		// weather's.
		struct flow flow = motion_flow(origin, &lab->before);
		struct point seen_px = point_scale(flow.planes[0].motion.shift_px, lab->watch.trail.shrink);
		if (flow.count > 0 && lab->watch.trail.weather.count == 0) {
			lab->away_px = seen_px;
		}
		double away_px = point_length(lab->away_px);
		if (away_px < NEAR_ENOUGH * pan_px(lab) || away_px > 0.8 * last_px) {
			return;
		}
		last_px = away_px;
		lab_pan(lab, means, point_scale(lab->away_px, -1 / fmax(1, away_px / (2 * pan_px(lab)))),
			QUICK_PAN_MS);
	}
}
