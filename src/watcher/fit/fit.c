/* Supplies the gestures that take the search through every method, and keeps what follows them. */
#include "watcher/fit/fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/memory.h"
#include "watcher/fit/calibrate.h"
#include "watcher/fit/tidy.h"

// The time that the player takes to answer does not count.
enum { LAST_EXPERIMENT_MS = 24000, LIMIT_S = 30 };
enum { PAN_MS = 300, PANS_MAX = 4 }; // on one axis
enum { STATUS_OK, STATUS_ERROR, STATUS_REFUSED };

static const double SHORT_PINCH = 1.15;

enum subject { SUBJECT_PAN, SUBJECT_ZOOM, SUBJECT_EDGES, SUBJECT_CURSOR, SUBJECT_COUNT };

/* A game that centres on a click may open a menu if the button is held. Letters often give orders.
 */
static const struct candidate {
	const char *words;
	struct method method;
	bool needs_hint; // it is worth a try only if its button or keys have moved the map far
} CANDIDATES[] = {
	{"the edges", {.style = PAN_EDGES}, false},
	{"the wheel", {.style = PAN_WHEEL}, false},
	{"the middle button", {.style = PAN_DRAG, .source = SOURCE_MIDDLE}, false},
	{"the arrow keys", {.style = PAN_KEYS, .source = SOURCE_ARROWS}, false},
	{"taps of the arrow keys", {.style = PAN_TAPS, .source = SOURCE_ARROWS}, true},
	{"right clicks", {.style = PAN_RECENTRE, .source = SOURCE_RIGHT}, false},
	{"the right button", {.style = PAN_DRAG, .source = SOURCE_RIGHT}, false},
	{"middle clicks", {.style = PAN_RECENTRE, .source = SOURCE_MIDDLE}, true},
	{"W, A, S and D", {.style = PAN_KEYS, .source = SOURCE_WASD}, false},
	{"taps of W, A, S and D", {.style = PAN_TAPS, .source = SOURCE_WASD}, true},
};
enum { CANDIDATE_COUNT = sizeof CANDIDATES / sizeof *CANDIDATES };

struct study {
	struct experiment experiment;
	enum fit_manner manner;
	uint64_t began_us;
	bool may_give_orders;
	bool follows, has_moved; // by `method`
	bool has_moved_far[SOURCE_AS_SET];
	struct method method;
	struct point away_px; // how far the map has gone from where it was found
	const char *obstacle; // why no pan can be found, if so
	struct finding findings[SUBJECT_COUNT];
};

static void tell_terminal(const struct study *study, const char *start, const char *text) {
	if (study->manner == FIT_PRINTING) {
		fprintf(stderr, "%s%s\n", start, text);
	}
}

/* Past the limit the connection ends, which puts all back. */
static void start_clock(struct study *study) {
	study->experiment.until_us = study->began_us + ms_to_us(LAST_EXPERIMENT_MS);
	uint64_t spent_s = (clock_now_us() - study->began_us + 500000) / 1000000;
	alarm(spent_s < LIMIT_S ? LIMIT_S - (unsigned)spent_s : 1);
}

/* Gestures */

static void bind_pinch(struct experiment *experiment, const char *const actions[2]) {
	experiment_do(experiment, "try bind.pinch_out %s", actions[0]);
	experiment_do(experiment, "try bind.pinch_in %s", actions[1]);
}

static struct search pinch(struct study *study, const char *const actions[2], double factor) {
	struct experiment *experiment = &study->experiment;
	struct point at_px = rect_centre(experiment->watch.picture_px);
	double span_px = experiment->watch.picture_px.width / 2 / fmax(1, factor / SHORT_PINCH);
	struct search search = {.methods = {.count = 1, .items = {{.style = PAN_WHEEL}}}};
	search.methods.items[0].rate.x = log(SHORT_PINCH);
	bind_pinch(experiment, actions);
	experiment_gesture(experiment, &search, "pinch %.0f %.0f %.0f %.0f %d", at_px.x, at_px.y,
		span_px, span_px * factor, PAN_MS / 2);
	bind_pinch(experiment, (const char *const[]){"none", "none"});
	return search;
}

static double pan_px(const struct study *study) {
	return round(
		fmin(study->experiment.watch.picture_px.width, study->experiment.watch.picture_px.height) /
		4);
}

/* The method becomes what the search has made of it. */
static struct search pan(struct study *study, struct method *method, struct point by_px) {
	struct point from_px =
		point_sub(rect_centre(study->experiment.watch.picture_px), point_scale(by_px, 0.5));
	struct search search = {.methods = {.count = 1, .items = {*method}}};
	experiment_gesture(&study->experiment, &search, "pan %.0f %.0f %.0f %.0f %d", from_px.x,
		from_px.y, from_px.x + by_px.x, from_px.y + by_px.y, PAN_MS);
	study->away_px = point_add(study->away_px, search.shift_px);
	study->has_moved_far[method->source] |= point_length(search.shift_px) > pan_px(study) / 2;
	if (search.verdict >= VERDICT_MOVED) {
		*method = study->method = *search_method(&search);
		study->has_moved = true;
	}
	return search;
}

/* Finding a pan */

/*
 * The map must follow there and back. One pan that moves nothing may have met its end. A map that
 * has followed up and down may be narrower than a pan, and then goes equally far each way.
 */
static bool follows_on_axis(struct study *study, struct method *method, struct point axis) {
	double heading = point_dot(study->away_px, axis) > 0 ? -1 : 1;
	int in_a_row = 0;
	int vain_count = 0;
	double last_share = 0;
	for (int left = PANS_MAX; in_a_row < 2 && in_a_row + left >= 2 && vain_count < 2 &&
		experiment_goes_on(&study->experiment);
		left--) {
		struct search search = pan(study, method, point_scale(axis, heading * pan_px(study)));
		double moved_share = point_length(search.shift_px) / pan_px(study);
		if (axis.x != 0 && search.verdict == VERDICT_MOVED && moved_share > 0.5 &&
			moved_share < 1 && fabs(moved_share - last_share) < 0.02) {
			return true;
		}
		last_share = moved_share;
		heading = -heading;
		in_a_row = search.verdict == VERDICT_FOLLOWED ? in_a_row + 1 : 0;
		vain_count += search.verdict < VERDICT_MOVED || moved_share < 0.5;
	}
	return in_a_row == 2;
}

static void consider(struct study *study, struct method method) {
	struct image before = tidy_note(&study->experiment);
	study->follows = follows_on_axis(study, &method, (struct point){0, 1});
	if (method.style == PAN_WHEEL) {
		method.is_proven[0] = method.is_proven[1] = study->follows; // only then may it turn across
	}
	study->follows = study->follows && follows_on_axis(study, &method, (struct point){1, 0});
	bool needs_tidying = !study->follows && !method_is_safe(&method);
	double growth = needs_tidying ? tidy_up(&study->experiment, &before) : 0;
	image_free(&before);
	// A button may zoom out so far that the map has no room to move.
	if (fabs(growth) > log(SHORT_PINCH)) {
		pinch(study, (const char *const[]){"wheel-up", "wheel-down"}, exp(-growth));
	}
}

static bool has_leave(struct study *study) {
	if (!study->may_give_orders) {
		uint64_t asked_us = clock_now_us();
		alarm(0);
		study->may_give_orders = experiment_ask(&study->experiment, "orders", "yes");
		study->began_us += clock_now_us() - asked_us;
		start_clock(study);
	}
	return study->may_give_orders;
}

static void show_progress(struct study *study, int done) {
	char bar[CANDIDATE_COUNT * sizeof "●"] = "";
	char *end = bar;
	for (int i = 0; i < CANDIDATE_COUNT; i++) {
		end = stpcpy(end, i <= done ? "●" : "○");
	}
	experiment_do(&study->experiment, "say Trying other ways. Touch to stop | %s", bar);
	tell_terminal(study, "Trying ", CANDIDATES[done].words);
}

static void find_pan(struct study *study) {
	for (int i = 0;
		i < CANDIDATE_COUNT && !study->follows && experiment_goes_on(&study->experiment); i++) {
		const struct candidate *candidate = &CANDIDATES[i];
		bool is_safe = method_is_safe(&candidate->method);
		if ((is_safe && study->manner == FIT_AGREED) ||
			(candidate->needs_hint && !study->has_moved_far[candidate->method.source])) {
			continue;
		}
		if (!is_safe && !has_leave(study)) {
			return;
		}
		show_progress(study, i);
		consider(study, candidate->method);
	}
}

/* Where the pointer alone moves the picture, any drag seems to pan it, and any touch throws it. */
static bool moves_with_pointer(struct study *study) {
	struct method hover = {.style = PAN_DRAG, .rate = {1, 1}};
	struct point by_px = {pan_px(study), 0};
	bool moves = pan(study, &hover, by_px).verdict >= VERDICT_MOVED &&
		pan(study, &hover, point_scale(by_px, -1)).verdict >= VERDICT_MOVED;
	study->has_moved = false;
	study->away_px = (struct point){0, 0};
	return moves;
}

/* A short way is left, since a slow game's shortest move would overshoot it. */
static void bring_map_back(struct study *study) {
	struct method method = study->method;
	for (int i = 0; i < 2 && point_length(study->away_px) > pan_px(study) / 5 &&
		experiment_goes_on(&study->experiment);
		i++) {
		double most = 2 * pan_px(study) / point_length(study->away_px);
		struct point way_px = point_scale(study->away_px, -fmin(1, most));
		if (method.style == PAN_RECENTRE) { // so that one click goes exactly that far
			method.rate = (struct point){fmax(1, fabs(way_px.x)), fmax(1, fabs(way_px.y))};
		}
		pan(study, &method, way_px);
	}
}

/* The band of edges that scroll */

/* In two opposite corners, since the map may end in one, and so that it comes back. */
static bool scrolls_at(struct study *study, double depth_game_px) {
	struct experiment *experiment = &study->experiment;
	struct rect picture_px = experiment->watch.picture_px;
	struct point scale = experiment->watch.units.game_per_output;
	struct point reach_px = {picture_px.width / 2 - 1 - depth_game_px / scale.x,
		picture_px.height / 2 - 1 - depth_game_px / scale.y};
	bool scrolls = false;
	for (int sign = -1; sign <= 1 && watch_prepare(&experiment->watch); sign += 2) {
		experiment_hover(
			experiment, point_add(rect_centre(picture_px), point_scale(reach_px, sign)));
		experiment_settle(experiment);
		experiment_hover(experiment, rect_centre(picture_px));
		experiment_settle(experiment);
		struct point shift_px = watch_compare(&experiment->watch, rect_centre(picture_px)).shift_px;
		study->away_px = point_add(study->away_px, shift_px);
		scrolls |=
			-sign * point_dot(shift_px, reach_px) / point_length(reach_px) > pan_px(study) / 16;
	}
	return scrolls;
}

/* Widens the band while the map still scrolls at its inner line. */
static void find_band(struct study *study) {
	static const double widths_px[] = {26, 60, 120, 200};
	double band_px = strtod(experiment_setting(&study->experiment, "edge.band_px"), NULL);
	for (size_t i = 0;
		i < sizeof widths_px / sizeof *widths_px && experiment_goes_on(&study->experiment); i++) {
		if (widths_px[i] <= band_px) {
			continue;
		}
		if (!scrolls_at(study, band_px)) {
			return;
		}
		band_px = widths_px[i];
		struct finding *finding = &study->findings[SUBJECT_EDGES];
		finding_tell(finding, "The edges scroll, none further in than %g pixels.", band_px);
		finding_set(finding, "edge.band_px", "%g", band_px);
	}
}

/* The zoom */

/* A short pinch, whose notches are then taken back, but for those that met the zoom's end. */
static struct search try_zoom(struct study *study, const char *const actions[2], double factor) {
	struct search search = pinch(study, actions, factor);
	double notches = search.axes[0].end != 0
		? round(search.at_rest.growth / search_method(&search)->rate.x)
		: search.order.sent.x;
	for (int i = 0; search.verdict == VERDICT_FOLLOWED && i < fabs(notches); i++) {
		experiment_do(&study->experiment, "key %s", actions[notches > 0]);
	}
	return search;
}

static void find_zoom(struct study *study) {
	static const char *const usual[][2] = {{"wheel-up", "wheel-down"}, {"KP_Add", "KP_Subtract"},
		{"Prior", "Next"}, {"equal", "minus"}, {"plus", "minus"}};
	size_t count = study->may_give_orders ? sizeof usual / sizeof *usual : 1;
	struct finding *finding = &study->findings[SUBJECT_ZOOM];
	finding_tell(finding, "Not found: a zoom. A pinch enlarges the picture itself.");
	for (size_t i = 0; i < count && !finding->count && experiment_goes_on(&study->experiment);
		i++) {
		struct search search = try_zoom(study, usual[i], SHORT_PINCH);
		if (search.verdict == VERDICT_VAIN && search.has_stirred) {
			search = try_zoom(study, usual[i], 1 / SHORT_PINCH); // it may be at its closest
		}
		if (search.verdict == VERDICT_FOLLOWED) {
			finding_of_zoom(finding, usual[i][0], usual[i][1], search_method(&search)->rate.x);
			finding_set(finding, "touch.check_pinch", "true");
		}
	}
	if (!finding->count && study->method.style == PAN_WHEEL) {
		finding_set(finding, "bind.pinch_out", "enlarge");
		finding_set(finding, "bind.pinch_in", "shrink");
	}
}

static void run_experiments(struct study *study) {
	struct experiment *experiment = &study->experiment;
	tell_terminal(study, "",
		"Fitting moves the map, and may press keys and drag with the middle and right buttons.\n"
		"Use a map that you can spare, with nothing selected. A touch or Ctrl+C stops it.");
	if (moves_with_pointer(study)) {
		study->obstacle = "the picture moves with the pointer itself, so choose another game type";
		return;
	}
	find_pan(study);
	struct method method = study->method;
	if (study->follows && method.style == PAN_EDGES) {
		find_band(study);
	}
	if (study->has_moved) {
		bring_map_back(study);
	}
	study->method = method;
	if (study->follows) {
		find_zoom(study);
	}
	if ((!study->follows || experiment_is_pointer_locked(experiment)) &&
		experiment_goes_on(experiment)) {
		calibrate_cursor(experiment, &study->findings[SUBJECT_CURSOR]);
	}
}

/* The result */

/* A method that worked before may be for another of the game's maps, and so stays among them. */
static void describe_pan(struct study *study, struct finding *finding) {
	const struct experiment *experiment = &study->experiment;
	method_describe(&study->method, experiment->watch.units, finding);
	struct methods methods = methods_agreed(experiment->settings, experiment->watch.units);
	char text[TEXT_MAX_BYTES];
	methods_print(&methods, text);
	if (text[0] && strcmp(experiment_setting(experiment, "pan.check"), "true") == 0) {
		finding_set(finding, "fit.methods", "%s", text);
	}
}

static bool apply(struct study *study, const char *verb) {
	bool is_ok = true;
	for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
		is_ok &= finding_send(&study->findings[subject], &study->experiment.commands, verb);
	}
	return is_ok;
}

static int give_up(struct study *study, const char *title, const char *next, const char *reason) {
	link_do(&study->experiment.commands, "say %s; nothing changed | %s", title, next);
	fprintf(stderr, "tapboothctl: fit: %s: %s. Nothing was changed.\n", title, reason);
	return STATUS_REFUSED;
}

static int keep(struct study *study) {
	struct link *commands = &study->experiment.commands;
	if (study->manner == FIT_PRINTING) {
		puts("# Made by tapboothctl fit.");
		for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
			if (study->findings[subject].words[0]) {
				finding_print(&study->findings[subject], stdout);
			}
		}
	}
	if (!findings_save(study->findings, SUBJECT_COUNT, commands)) {
		fputs("tapboothctl: fit: what was found could not be saved\n", stderr);
		return STATUS_ERROR;
	}
	link_do(commands,
		study->follows ? "say Fitted and saved"
					   : "say Cursor fitted and saved | No way to move the map was found");
	return STATUS_OK;
}

static int run(struct study *study) {
	struct experiment *experiment = &study->experiment;
	struct finding *pan_finding = &study->findings[SUBJECT_PAN];
	start_clock(study);
	if (experiment_open(experiment)) {
		run_experiments(study);
	}
	finding_tell(pan_finding, "Not found: a way to move the map.");
	if (study->follows) {
		describe_pan(study, pan_finding);
	}
	experiment_close(experiment);
	alarm(0);
	if (experiment_is_stopped(experiment)) {
		return give_up(study, "Stopped", "Choose Fix the map in the menu to try again",
			experiment->stopped_by);
	}
	if (study->obstacle) {
		return give_up(study, "Found nothing", "Choose Game type in the menu", study->obstacle);
	}
	if (!study->follows && study->findings[SUBJECT_CURSOR].count == 0) {
		return give_up(study, "Found nothing", "Slide one finger, or tap the game's small map",
			"no map was seen to follow a pan");
	}
	bool asks = study->manner == FIT_ASKING || study->manner == FIT_AGREED;
	if (asks && !(apply(study, "try") && experiment_ask(experiment, "keep", "keep"))) {
		return STATUS_REFUSED;
	}
	return keep(study);
}

int fit(enum fit_manner manner) {
	struct study *study = allocate(sizeof *study);
	study->manner = manner;
	study->may_give_orders = manner != FIT_ASKING;
	study->began_us = clock_now_us();
	int status = run(study);
	link_close(&study->experiment.commands);
	free(study);
	return status;
}
