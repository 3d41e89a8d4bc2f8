#include "watcher/watch/means.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/wire/json.h"

const char *const ARROW_KEYS[] = {"Left", "Right", "Up", "Down"};
const char *const WASD_KEYS[] = {"a", "d", "w", "s"};

static const double FOLLOWING_ERROR = 0.25; // as a share of the fingers' way
static const double TELLING_PAN_PX = 100;   // so long that a fitting style must show its rate
static const double UNKNOWN_PX_PER_MS = 0.8;
static const double SLOWEST_PX_PER_MS = 0.06; // less is of no use, and was something else
// Some games wait before they scroll at an edge.
static const double EDGE_PATIENCE_MS = 400;
static const double PATIENCE_MS = 250;

static const struct {
	const char *name, *words;
} STYLES[] = {[PAN_DRAG] = {"drag", "a drag"},
	[PAN_STEPS] = {"steps", "a drag, in which the game puts the pointer back"},
	[PAN_KEYS] = {"keys", "keys"},
	[PAN_EDGES] = {"edges", "the edges"},
	[PAN_TAPS] = {"taps", "taps of keys"},
	[PAN_WHEEL] = {"wheel", "the wheel"},
	[PAN_RECENTRE] = {"recentre", "clicks that recentre it"},
	[PAN_JOYSTICK] = {"joystick", "a drag that acts as a joystick"}};

/* Settings */

static bool is_dragged(const struct means *means) {
	return means->style == PAN_DRAG || means->style == PAN_STEPS;
}

bool means_holds_button(const struct means *means) {
	return is_dragged(means) || means->style == PAN_JOYSTICK;
}

const char *means_rate_key(const struct means *means) {
	return is_dragged(means) ? "pan.ratio_x" : "pan.step_x_px";
}

static double number(const json_object *settings, const char *key) {
	return strtod(get_text(settings, key), NULL);
}

static double units_per_step(const struct means *means) {
	return pan_style_is_timed(means->style) ? means->step_ms : 1;
}

struct means means_in_force(
	const json_object *settings, struct point game_per_output, double px_per_mm) {
	struct means means = {.invert = strcmp(get_text(settings, "pan.invert"), "true") == 0,
		.rate = {number(settings, "pan.ratio_x"), number(settings, "pan.ratio_y")},
		.step_ms = (int)fmax(1, number(settings, "pan.key_step_ms"))};
	snprintf(means.button, sizeof means.button, "%s", get_text(settings, "pan.button"));
	for (enum pan_style style = 0; style < sizeof STYLES / sizeof *STYLES; style++) {
		means.style =
			strcmp(STYLES[style].name, get_text(settings, "pan.style")) ? means.style : style;
	}
	if (!is_dragged(&means)) {
		double guess_px = number(settings, "pan.key_step_mm") * px_per_mm;
		struct point step_px = {number(settings, "pan.step_x_px") / game_per_output.x,
			number(settings, "pan.step_y_px") / game_per_output.y};
		means.rate = point_scale((struct point){step_px.x > 0 ? step_px.x : guess_px,
									 step_px.y > 0 ? step_px.y : guess_px},
			1 / units_per_step(&means));
	}
	return means;
}

void means_describe(
	const struct means *means, struct point game_per_output, struct finding *finding) {
	static const char *const key_settings[] = {"pan.left", "pan.right", "pan.up", "pan.down"};
	finding_tell(finding, "The map moves by %s.", STYLES[means->style].words);
	if (means_holds_button(means) || means->style == PAN_RECENTRE) {
		finding_set(finding, "pan.button", "%s", means->button);
	}
	finding_set(
		finding, "pan.invert", "%s", means->invert && means_holds_button(means) ? "true" : "false");
	for (int i = 0; i < DIRECTION_COUNT && means->keys; i++) {
		finding_set(finding, key_settings[i], "%s", means->keys[i]);
	}
	struct point step_px = point_scale(means->rate, units_per_step(means));
	if (means->rate.x > 0 && is_dragged(means)) {
		finding_set(finding, "pan.ratio_x", "%.3g", clamp(means->rate.x, 0.05, 50));
		finding_set(finding, "pan.ratio_y", "%.3g", clamp(means->rate.y, 0.05, 50));
	} else if (means->rate.x > 0) {
		finding_set(
			finding, "pan.step_x_px", "%.1f", clamp(step_px.x * game_per_output.x, 1, 2000));
		finding_set(
			finding, "pan.step_y_px", "%.1f", clamp(step_px.y * game_per_output.y, 1, 2000));
	}
	if (means->style == PAN_RECENTRE) {
		finding_set(
			finding, "pan.centre_x_px", "%.0f", round(means->centre_px.x * game_per_output.x) + 0);
		finding_set(
			finding, "pan.centre_y_px", "%.0f", round(means->centre_px.y * game_per_output.y) + 0);
	}
	// Last, because a pan that is under way changes over to it at once.
	finding_set(finding, "pan.style", "%s", STYLES[means->style].name);
}

struct helm means_helm(const struct means *means) {
	bool is_known = means->rate.x > 0;
	return (struct helm){.sense = means->invert && !means_holds_button(means) ? -1 : 1,
		.patience_ms = means->style == PAN_EDGES ? EDGE_PATIENCE_MS : PATIENCE_MS,
		.least_frames = means->style == PAN_KEYS ? 1.7 : 1.3, // the pacer holds a key for two
		.tests_holding = means->style == PAN_JOYSTICK && !is_known,
		.axes = {{.px_per_ms = is_known ? means->rate.x : UNKNOWN_PX_PER_MS},
			{.px_per_ms = is_known ? means->rate.y : UNKNOWN_PX_PER_MS}}};
}

/* Lessons */

/*
 * A held button moves the map by the pointer's travel, by its distance from where it went down, or
 * by each step from there. The last two look alike under a drag, so they are tried in turn.
 */
static bool restyle(struct means *means, const struct reading *reading, bool is_backwards) {
	bool has_moved = reading->kind == READING_MOVED;
	bool has_failed =
		means->rate.x == 0 && !has_moved && point_length(reading->wanted_px) > TELLING_PAN_PX;
	if (means->style == PAN_DRAG && has_moved && reading->runs_on && !means->is_surely_dragged) {
		means->style = PAN_JOYSTICK;
		means->invert = means->invert == is_backwards;
	} else if (means->style == PAN_JOYSTICK && has_failed) {
		means->style = PAN_STEPS;
		means->invert = !means->invert;
	} else if (means->style == PAN_STEPS && has_failed) {
		means->style = PAN_DRAG;
		means->is_surely_dragged = true;
	} else {
		return false;
	}
	means->rate = (struct point){0, 0};
	return true;
}

/* Until an axis has shown a rate of its own, it is taken to be like the other. */
static double corrected(double rate, double seen, double seen_on_other) {
	if (seen != 0) {
		return fabs(seen);
	}
	return rate > 0 ? rate : fabs(seen_on_other);
}

enum lesson means_refine(struct means *means, const struct reading *reading) {
	bool is_backwards = reading->rate.x < 0 || reading->rate.y < 0;
	bool is_forwards = reading->rate.x > 0 || reading->rate.y > 0;
	if (restyle(means, reading, is_backwards)) {
		return LESSON_RESTYLED;
	}
	bool creeps =
		pan_style_is_timed(means->style) && point_length(reading->rate) < SLOWEST_PX_PER_MS;
	if (reading->kind != READING_MOVED || creeps ||
		(is_backwards && (is_forwards || !means_holds_button(means)))) {
		return LESSON_NONE;
	}
	means->invert ^= is_backwards;
	// A click goes to a whole tile, whose size a pan can only blur.
	if (means->style != PAN_RECENTRE) {
		means->rate = (struct point){corrected(means->rate.x, reading->rate.x, reading->rate.y),
			corrected(means->rate.y, reading->rate.y, reading->rate.x)};
	}
	return reading_error(reading) <= FOLLOWING_ERROR ? LESSON_FOLLOWED : LESSON_CORRECTED;
}
