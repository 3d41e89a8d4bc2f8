/* What one action did to the picture, from a look before it and a look after. */
#include <math.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "watcher/fit/lab.h"

enum { SETTLING_MS = 1000 };

static const double LEAST_SHIFT_PX = 1.5; // of an image
static const double LEAST_DIALOG = 0.02;  // of the picture's detail
static const double LEAST_ZOOM = 0.012;
static const double MOST_TURN_DEGREES = 4;

/* A shift that the weather would have made in that time is none. */
static struct effect judge(const struct lab *lab, struct motion motion, uint64_t since_us) {
	const struct trail *trail = &lab->watch.trail;
	struct effect effect = {
		.shift_px = point_scale(motion.shift_px, trail->shrink), .scale = motion.scale};
	double shift_px = point_length(motion.shift_px);
	double growth = motion.is_known ? fabs(log(motion.scale)) : 0;
	if (!motion.is_known) {
		effect.kind =
			motion.changed_share > trail->weather.restlessness + 0.3 ? EFFECT_OTHER : EFFECT_NONE;
	} else if (fabs(motion.turn_degrees) > MOST_TURN_DEGREES) {
		effect.kind = EFFECT_OTHER;
	} else if (growth > LEAST_ZOOM && growth * lab->before.width / 5 > shift_px) {
		// In perspective a shift changes sizes too, but moves the middle far more than a zoom does.
		effect.kind = EFFECT_ZOOM;
	} else if (shift_px > LEAST_SHIFT_PX &&
		!trail_is_weather(trail, effect.shift_px, (double)(clock_now_us() - since_us) / 1e6)) {
		effect.kind = EFFECT_SHIFT;
	}
	return effect;
}

static struct image look_at_rest(struct lab *lab) {
	uint64_t until_us = clock_now_us() + ms_to_us(SETTLING_MS);
	struct image image = lab_look(lab, lab->watch.trail.shrink);
	for (bool moves = true; moves && !lab_is_stopped(lab) && clock_now_us() < until_us;) {
		uint64_t since_us = clock_now_us();
		struct image next = lab_look(lab, lab->watch.trail.shrink);
		moves =
			next.grey && judge(lab, motion_measure(&image, &next), since_us).kind != EFFECT_NONE;
		image_free(&image);
		image = next;
	}
	return image;
}

static struct effect watch(
	struct lab *lab, struct motion (*measure)(const struct image *, const struct image *)) {
	// With the pointer always in one place, nothing that follows it seems to have moved.
	lab_hover(lab, rect_centre(lab->watch.area_px));
	struct image after = look_at_rest(lab);
	struct effect effect = {.kind = EFFECT_NONE};
	if (!lab_is_stopped(lab)) {
		effect = judge(lab, measure(&lab->before, &after), lab->before_us);
	}
	if (effect.kind == EFFECT_SHIFT) {
		lab->away_px = point_add(lab->away_px, effect.shift_px);
	}
	image_free(&lab->before);
	lab->before = after;
	lab->before_us = clock_now_us();
	return effect;
}

struct effect lab_watch(struct lab *lab) {
	return watch(lab, motion_measure);
}

struct effect lab_watch_zoom(struct lab *lab) {
	return watch(lab, motion_measure_zoom);
}

static double change_since(const struct lab *lab, const struct image *earlier) {
	return lab_is_stopped(lab) ? 0 : motion_measure(earlier, &lab->before).changed_share;
}

static bool has_only_moved(const struct lab *lab, const struct image *earlier) {
	return lab->watch.trail.weather.count == 0 && motion_measure(earlier, &lab->before).is_known;
}

/* Where there was nothing to close, Esc may open a menu of its own, and then it closes that. */
void lab_dismiss(struct lab *lab, const struct image *earlier) {
	double restlessness = 1.5 * lab->watch.trail.weather.restlessness;
	if (change_since(lab, earlier) <= restlessness + LEAST_DIALOG) {
		return;
	}
	lab_watch(lab); // a tip or a highlight goes with the pointer
	double change = change_since(lab, earlier);
	if (change <= restlessness + LEAST_DIALOG || has_only_moved(lab, earlier)) {
		return;
	}
	struct image unpressed = image_copy(&lab->before);
	lab_do(lab, "key Escape");
	lab_watch(lab);
	if (change_since(lab, earlier) > change - LEAST_DIALOG &&
		change_since(lab, &unpressed) > restlessness + LEAST_DIALOG) {
		lab_do(lab, "key Escape");
		lab_watch(lab);
	}
	image_free(&unpressed);
}
