/* Whether a style of pan moves the map, and at what rate. Every pan here is one of real fingers. */
#include <math.h>
#include <string.h>

#include "ctl/fit/learn.h"
#include "ctl/sight/gauge.h"

enum { QUICK_PAN_MS = 300, USUAL_PAN_MS = 500, SLOW_PAN_MS = 800 };
enum { SHORTEST_PRESS_MS = 40, FIRST_HOLD_MS = 120, SHORTEST_TAP_MS = 10, TAP_MS = 100 };
enum { PANS_BACK_MAX = 6 };

static const double MOST_SIDEWAYS = 0.5;
// Times the fingers' travel.
static const double RUNAWAY = 2.5;
static const double DRAG_RUNAWAY = 1.6;
static const struct point AXES[] = {{1, 0}, {0, 1}};

static double pan_px(const struct lab *lab) {
	return round(fmin(lab->picture_px.width, lab->picture_px.height) / 4);
}

static bool holds_button(const struct way *way) {
	return way->style == PAN_DRAG || way->style == PAN_STEPS;
}

static bool is_timed(const struct way *way) {
	return way->style == PAN_KEYS || way->style == PAN_EDGES;
}

static struct point step_px(const struct way *way) {
	return point_scale(way->rate, is_timed(way) ? way->step_ms : 1);
}

void way_describe(const struct lab *lab, const struct way *way, struct finding *finding) {
	static const struct {
		const char *name, *words;
	} styles[] = {[PAN_DRAG] = {"drag", "a drag"},
		[PAN_STEPS] = {"steps", "a drag, in which the game puts the pointer back"},
		[PAN_KEYS] = {"keys", "keys"},
		[PAN_EDGES] = {"edges", "the edges"},
		[PAN_TAPS] = {"taps", "taps of keys"},
		[PAN_WHEEL] = {"wheel", "the wheel"},
		[PAN_RECENTRE] = {"recentre", "clicks that recentre it"}};
	struct point scale = lab->game_per_output;
	finding_tell(finding, "The map moves by %s, to within about %.0f%% of the fingers.",
		styles[way->style].words, ceil(100 * way->error));
	finding_set(finding, "pan.style", "%s", styles[way->style].name);
	finding_set(finding, "pan.invert", "%s", way->invert ? "true" : "false");
	if (way->button) {
		finding_set(finding, "pan.button", "%s", way->button);
	}
	if (holds_button(way)) {
		finding_set(finding, "pan.ratio_x", "%.3g", clamp(way->rate.x, 0.05, 50));
		finding_set(finding, "pan.ratio_y", "%.3g", clamp(way->rate.y, 0.05, 50));
		finding_set(finding, "pan.gain", "1");
		return;
	}
	finding_set(finding, "pan.step_x_px", "%.1f", clamp(step_px(way).x * scale.x, 1, 2000));
	finding_set(finding, "pan.step_y_px", "%.1f", clamp(step_px(way).y * scale.y, 1, 2000));
	if (is_timed(way) || way->style == PAN_TAPS) {
		finding_set(finding, "pan.key_step_ms", "%d", way->step_ms);
	}
	if (is_timed(way)) {
		double slowest = fmin(way->rate.x, way->rate.y);
		finding_set(
			finding, "pan.catch_up_ms", "%.0f", clamp(1.5 * pan_px(lab) / slowest, 250, 2500));
	}
	if (way->style == PAN_RECENTRE) {
		finding_set(finding, "pan.centre_x_px", "%.0f", round(way->centre_px.x * scale.x) + 0);
		finding_set(finding, "pan.centre_y_px", "%.0f", round(way->centre_px.y * scale.y) + 0);
	}
	finding_set(finding, "speed.pan", "1");
}

static void try_way(struct lab *lab, const struct way *way) {
	struct finding finding;
	way_describe(lab, way, &finding);
	learn_try(lab, &finding);
}

/* Pans through the picture's middle. */
static struct effect pan(struct lab *lab, struct point heading, int duration_ms) {
	struct point half_px = point_scale(heading, pan_px(lab) / 2);
	struct point from_px = point_sub(rect_centre(lab->picture_px), half_px);
	struct point to_px = point_add(rect_centre(lab->picture_px), half_px);
	lab_do(lab, "pan %.0f %.0f %.0f %.0f %d", from_px.x, from_px.y, to_px.x, to_px.y, duration_ms);
	return lab_watch(lab);
}

/* What such a pan sends: pixels of the pointer, steps or milliseconds. */
static double amount_sent(const struct lab *lab, const struct way *way, struct point axis) {
	double amount = pan_px(lab) / point_dot(step_px(way), axis);
	if (holds_button(way)) {
		return amount;
	}
	return round(amount) * (is_timed(way) ? way->step_ms : 1);
}

/* The pacer holds a key for two frames, and a game looks at its edges once in each. */
static int shortest_step_ms(const struct lab *lab, const struct way *way) {
	return (int)fmax(SHORTEST_PRESS_MS, (way->style == PAN_EDGES ? 1 : 2) * lab->frame_ms);
}

/* The first axis stands for both until the second has been tried. */
static void set_rate(const struct lab *lab, struct way *way, struct point axis, double rate) {
	way->rate = (struct point){axis.x ? rate : way->rate.x, rate};
	if (axis.x && is_timed(way)) {
		way->step_ms = gauge_step_ms(rate, pan_px(lab), shortest_step_ms(lab, way));
	}
	// However long a step is, a pan must take one for anything to be learned.
	double excess =
		holds_button(way) ? 1 : fmax(1, point_dot(step_px(way), axis) / (1.9 * pan_px(lab)));
	way->rate = (struct point){way->rate.x / (axis.x ? excess : 1), way->rate.y / excess};
}

/* What went along the heading, against it if negative; 0 unless the map kept to that line. */
static double straight_px(struct effect effect, struct point heading) {
	double along_px = point_dot(effect.shift_px, heading);
	double sideways_px = point_distance(effect.shift_px, point_scale(heading, along_px));
	return effect.kind == EFFECT_SHIFT && sideways_px < MOST_SIDEWAYS * fabs(along_px) ? along_px
																					   : 0;
}

/*
 * Another pace gives another rate in a game that accelerates, that moves at once on each press, or
 * that scrolls on for as long as a drag stays away from its start.
 */
static int duration_ms(const struct way *way, int readings_since_slow) {
	if (readings_since_slow == 0) {
		return SLOW_PAN_MS;
	}
	return is_timed(way) && readings_since_slow != 1 ? USUAL_PAN_MS : QUICK_PAN_MS;
}

/* Pans there and back, and corrects the rate each time. Returns the error that is left. */
static double calibrate(struct lab *lab, struct way *way, struct point axis) {
	struct gauge gauge = {.wanted_px = pan_px(lab)};
	struct point heading = point_scale(axis, point_dot(lab->away_px, axis) > 0 ? 1 : -1);
	bool is_first_axis = axis.x != 0;
	bool is_paced = is_timed(way) || (holds_button(way) && is_first_axis);
	int slow_reading = is_paced ? 1 + is_first_axis : -1; // the first axis starts with a short pan
	for (int misses = 0; misses < (way->has_effect ? 3 : 2) && lab_goes_on(lab) &&
		(!gauge_is_done(&gauge) || gauge.count <= slow_reading);) {
		heading = point_scale(heading, -1);
		try_way(lab, way);
		int pan_ms = duration_ms(way, gauge.count - slow_reading);
		struct effect effect = pan(lab, heading, pan_ms);
		double along_px = straight_px(effect, heading);
		way->has_effect |= effect.kind != EFFECT_NONE;
		way->has_moved |= effect.kind == EFFECT_SHIFT;
		if (along_px < 0 && is_first_axis && gauge.count == 0) {
			way->invert = !way->invert;
			along_px = -along_px;
		}
		double runaway_px = (holds_button(way) ? DRAG_RUNAWAY : RUNAWAY) * gauge.wanted_px;
		if (gauge.count > 1 && along_px > runaway_px) {
			pan(lab, point_scale(heading, -1), pan_ms);
			return INFINITY;
		}
		if (along_px > 0) {
			gauge_add(&gauge, amount_sent(lab, way, axis), along_px);
			set_rate(lab, way, axis, gauge_rate(&gauge));
			continue;
		}
		misses++;
		bool is_lost = effect.kind != EFFECT_NONE && effect.kind != EFFECT_SHIFT;
		if (is_lost) {
			heading = point_scale(heading, -1);
			pan(lab, heading, pan_ms); // back from wherever that led
		}
		// Too much to follow, or too little to show. On the second axis it is the map's border.
		if (gauge.count == 0 && way->style != PAN_RECENTRE && (is_lost || is_first_axis)) {
			set_rate(lab, way, axis,
				point_dot(way->rate, axis) * (effect.kind == EFFECT_NONE ? 0.4 : 3));
		}
	}
	if (gauge.count == 0) {
		return INFINITY;
	}
	// Half of what whole steps miss this pan by: in one of another length they will do better.
	double rounding = fabs(amount_sent(lab, way, axis) * gauge_rate(&gauge) / pan_px(lab) - 1);
	return gauge_doubt(&gauge) + rounding / 2;
}

/* Recentring */

static struct point click(struct lab *lab, struct way *way, struct point offset_px) {
	lab_hover(lab, point_add(point_add(rect_centre(lab->picture_px), way->centre_px), offset_px));
	lab_do(lab, "wait idle");
	lab_do(lab, "sleep %.0f", 2 * lab->frame_ms);
	lab_do(lab, "key %s", way->button);
	struct effect effect = lab_watch(lab);
	way->has_moved |= effect.kind == EFFECT_SHIFT;
	return effect.kind == EFFECT_SHIFT ? effect.shift_px : (struct point){0, 0};
}

/* Finds the map's centre and, since clicks go to whole tiles, a step on each axis that is exact. */
static bool find_tiles(struct lab *lab, struct way *way) {
	struct point reach_px = {0.6 * pan_px(lab), 0.45 * pan_px(lab)};
	if (point_is_zero(click(lab, way, reach_px))) {
		return false;
	}
	// From a tile's middle, there and back comes to twice the centre's offset.
	struct point back_px = click(lab, way, point_scale(reach_px, -1));
	way->centre_px = point_between(back_px, click(lab, way, reach_px));
	for (int i = 0; i < 2; i++) {
		double moved_px = 0;
		for (int eighths = 2; eighths <= 8 && moved_px < 1 && lab_goes_on(lab); eighths++) {
			struct point shift_px =
				click(lab, way, point_scale(AXES[i], -eighths * pan_px(lab) / 8));
			moved_px =
				fabs(point_dot(shift_px, AXES[1 - i])) < 6 ? point_dot(shift_px, AXES[i]) : 0;
		}
		if (moved_px < 1) {
			return false;
		}
		way->rate = point_add(way->rate, point_scale(AXES[i], moved_px));
	}
	return true;
}

/* Where the axes differ by no more than chance, each is evidence for both. */
static struct way calibrate_both(struct lab *lab, struct way way) {
	double tile_height_px = way.rate.y;
	way.error = calibrate(lab, &way, AXES[0]);
	way.rate.y = way.style == PAN_RECENTRE ? tile_height_px : way.rate.y;
	if (isfinite(way.error)) {
		way.error = fmax(way.error, calibrate(lab, &way, AXES[1]));
	}
	if (way.style != PAN_RECENTRE &&
		fabs(log(way.rate.x / way.rate.y)) < fmin(2 * way.error, 0.2)) {
		way.rate.x = way.rate.y = (way.rate.x + way.rate.y) / 2;
	}
	return way;
}

struct way learn_pan(struct lab *lab, enum pan_style style, const char *button) {
	struct way way = {.style = style, .button = button, .error = INFINITY};
	struct image earlier = image_copy(&lab->before);
	// The first pan is a short one, so that the pictures before and after it have much in common.
	if (holds_button(&way)) {
		set_rate(lab, &way, AXES[0], 2.5);
	} else if (style != PAN_RECENTRE) {
		set_rate(lab, &way, AXES[0], pan_px(lab) / (is_timed(&way) ? FIRST_HOLD_MS : 2));
	}
	if (style != PAN_RECENTRE || (lab_goes_on(lab) && find_tiles(lab, &way))) {
		way = calibrate_both(lab, way);
	}
	if (button && !way.has_moved) {
		lab_dismiss(lab, &earlier);
	}
	image_free(&earlier);
	return way;
}

void way_bring_back(struct lab *lab, const struct way *way) {
	try_way(lab, way);
	for (int i = 0; i < PANS_BACK_MAX && lab_goes_on(lab); i++) {
		double away_px = point_length(lab->away_px);
		if (away_px < pan_px(lab) / 4) {
			return;
		}
		pan(lab, point_scale(lab->away_px, -1 / fmax(away_px, pan_px(lab))), QUICK_PAN_MS);
		if (point_length(lab->away_px) >= away_px) {
			return;
		}
	}
}

bool learn_whether_keys_move(struct lab *lab) {
	struct way way = {.style = PAN_KEYS};
	set_rate(lab, &way, AXES[0], pan_px(lab) / (1.5 * FIRST_HOLD_MS));
	try_way(lab, &way);
	double there_px = straight_px(pan(lab, AXES[0], QUICK_PAN_MS), AXES[0]);
	struct point back = point_scale(AXES[0], -1);
	return straight_px(pan(lab, back, QUICK_PAN_MS), back) != 0 || there_px != 0;
}

/* The shortest tap lasts two frames exactly, which suits a fast game that moves frame by frame. */
struct way learn_taps(struct lab *lab, const struct way *keys) {
	struct way way = {.style = PAN_TAPS};
	double shortest_px = keys->rate.x * 2 * lab->frame_ms;
	bool is_fast = isfinite(keys->error) && shortest_px > pan_px(lab) / 8;
	way.step_ms = is_fast ? SHORTEST_TAP_MS : TAP_MS;
	set_rate(lab, &way, AXES[0], pan_px(lab) / 2);
	return calibrate_both(lab, way);
}
