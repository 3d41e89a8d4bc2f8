#include "watcher/fit/lab.h"

#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"

enum { FIRST_FRAME_MS = 33, PAN_START_MS = 1000 };

static const double QUIET_S = 0.08;      // the weather is known by then
static const double CLICK_QUIET_S = 0.3; // a game may wait to see if a second click follows
// A notice fades, and one that came and went would look like something that the game had opened.
static const char NOTICE[] = "say Fitting this game | Touch to stop";

/* Stopping */

static volatile sig_atomic_t was_signalled;

static void handle_signal(int number) {
	was_signalled = true;
}

void lab_stop(struct lab *lab, const char *format, ...) {
	if (!lab_is_stopped(lab)) {
		va_list arguments;
		va_start(arguments, format);
		vsnprintf(lab->stopped_by, sizeof lab->stopped_by, format, arguments);
		va_end(arguments);
	}
}

bool lab_goes_on(const struct lab *lab) {
	return !lab_is_stopped(lab) && clock_now_us() < lab->until_us;
}

/* The first finger is taken for ours. If it was not, ours is taken for the player's. */
static bool overhear(void *data, const json_object *event) {
	struct lab *lab = data;
	const char *name = get_text(event, "event");
	bool is_finger = strcmp(name, "touch") == 0;
	if (is_finger && isnan(lab->own_source)) {
		lab->own_source = get_number(event, "source");
	}
	bool is_players = strcmp(name, "pen") == 0 ||
		(is_finger && get_number(event, "source") != lab->own_source &&
			strcmp(get_text(event, "phase"), "down") == 0);
	if (is_players && !lab->is_asking) {
		lab_stop(lab, "the screen was touched");
	} else if (strcmp(name, "focus") == 0 || strcmp(name, "game") == 0) {
		lab_stop(lab, "the game or its window has gone, or has lost focus");
	} else if (strcmp(name, "relieved") == 0) {
		lab_stop(lab, "another fit has begun");
	}
	return !lab_is_stopped(lab);
}

/* The socket */

/* Returns the next reply, for the caller to put, or NULL. */
static json_object *take_reply(struct lab *lab) {
	json_object *reply = link_receive(&lab->commands, NEVER);
	watch_wait(&lab->watch, 0);
	if (was_signalled) {
		lab_stop(lab, "interrupted");
	} else if (!get_flag(reply, "ok")) {
		lab_stop(lab, "%s", reply ? get_text(reply, "error") : "tapbooth has gone");
	}
	return reply;
}

/* It asks even when stopped. */
static json_object *request(struct lab *lab, const char *line) {
	link_send(&lab->commands, "%s", line);
	return take_reply(lab);
}

void lab_do(struct lab *lab, const char *format, ...) {
	char line[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	if (!lab_is_stopped(lab)) {
		json_object_put(request(lab, line));
	}
}

void lab_try(struct lab *lab, const struct finding *finding) {
	if (!lab_is_stopped(lab) && !finding_try(finding, &lab->commands, lab->in_force)) {
		lab_stop(lab, "tapbooth refused a setting");
	}
}

/* On a link of its own, so that a signal ends the wait and the card with it. */
json_object *lab_hear_answer(struct lab *lab, const char *question) {
	enum { POLL_MS = 100 };
	struct link link = link_open();
	link_send(&link, "ask %s", question);
	json_object *reply = NULL;
	lab->is_asking = true;
	while (!reply && link_is_open(&link) && !was_signalled && !lab_is_stopped(lab)) {
		reply = link_receive(&link, clock_now_us() + ms_to_us(POLL_MS));
		watch_wait(&lab->watch, 0);
	}
	link_close(&link);
	lab_do(lab, "sleep %d", POLL_MS); // for the card to go, and the last of the finger's events
	lab->is_asking = false;
	return reply;
}

bool lab_ask(struct lab *lab, const char *question, const char *answer) {
	json_object *reply = lab_hear_answer(lab, question);
	bool is_given = strcmp(get_text(reply, "answer"), answer) == 0;
	json_object_put(reply);
	return is_given;
}

void lab_hover(struct lab *lab, struct point output_px) {
	lab_do(lab, "tap %.1f %.1f 0", output_px.x, output_px.y);
}

double lab_setting(const struct lab *lab, const char *key) {
	return strtod(get_text(json_object_object_get(lab->settings, "settings"), key), NULL);
}

struct reading lab_pan(
	struct lab *lab, const struct means *means, struct point by_px, int duration_ms) {
	struct watch *watch = &lab->watch;
	struct finding finding;
	means_describe(means, watch->game_per_output, &finding);
	finding_set(&finding, "pan.key_step_ms", "%d", means->step_ms);
	lab_try(lab, &finding);
	lab_do(lab, "%s", NOTICE);
	if (lab_is_stopped(lab) || !watch_begin(watch)) {
		lab_stop(lab, "the screen could not be read");
		return (struct reading){0};
	}
	struct point from_px = point_sub(rect_centre(watch->area_px), point_scale(by_px, 0.5));
	struct point to_px = point_add(from_px, by_px);
	link_send(&lab->commands, "pan %.0f %.0f %.0f %.0f %d", from_px.x, from_px.y, to_px.x, to_px.y,
		duration_ms);
	uint64_t until_us = clock_now_us() + ms_to_us(PAN_START_MS);
	while (!watch->has_new_pan && watch_hear(watch, until_us)) {
	}
	struct helm helm = means_helm(means);
	double quiet_s = means->style == PAN_RECENTRE ? CLICK_QUIET_S : QUIET_S;
	struct reading reading =
		watch->has_new_pan ? watch_pan(watch, &helm, quiet_s) : (struct reading){0};
	json_object_put(take_reply(lab));
	lab->away_px = point_add(lab->away_px, reading.shift_px);
	image_free(&lab->before);
	lab->before = image_copy(&watch->trail.key);
	lab->before_us = watch->trail.key_us;
	return reading;
}

/* Opening and closing */

static void check_status(struct lab *lab, const json_object *status) {
	if (!*get_text(json_object_object_get(status, "game"), "window")) {
		lab_stop(lab, "the game has no window");
	} else if (strcmp(get_text(status, "page"), "none") != 0 ||
		strcmp(get_text(status, "magnifier"), "off") != 0) {
		lab_stop(lab, "close the menu, the keyboard and the magnifier first");
	} else if (get_number(status, "fingers") > 0) {
		lab_stop(lab, "the screen was touched");
	} else if (!watch_aim(&lab->watch, status)) {
		lab_stop(lab, "cannot see the screen of %s", get_text(status, "display"));
	}
}

void lab_start_afresh(struct lab *lab) {
	lab_do(lab, "try");
	lab_do(lab, "experiment");
	// Fingers only hover and pan, with nothing of ours in their way, and all at plain speed.
	static const struct finding plain[] = {
		{.count = 9,
			.settings = {{"touch.mode", "point"}, {"bind.tap", "none"}, {"bind.long_press", "none"},
				{"bind.drag", "none"}, {"bind.hold_drag", "none"}, {"bind.two_finger_tap", "none"},
				{"bind.pinch_out", "none"}, {"bind.pinch_in", "none"},
				{"bind.two_finger_drag", "pan"}}},
		{.count = 8,
			.settings = {{"touch.double_tap_ms", "0"}, {"touch.grip_border_mm", "0"},
				{"menu.gesture", "none"}, {"overlay.show", "hide"}, {"edge.snap_mm", "0"},
				{"pan.inertia_ms", "0"}, {"pan.gain", "1"}, {"speed.pan", "1"}}}};
	json_object_put(lab->in_force);
	lab->in_force = NULL;
	if (!lab_is_stopped(lab)) {
		json_object_deep_copy(
			json_object_object_get(lab->settings, "settings"), &lab->in_force, NULL);
	}
	lab_try(lab, &plain[0]);
	lab_try(lab, &plain[1]);
}

bool lab_open(struct lab *lab) {
	struct watch *watch = &lab->watch;
	struct sigaction action = {
		.sa_handler = handle_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	lab->commands = link_open();
	lab->own_source = NAN;
	watch->course.frame_ms = FIRST_FRAME_MS;
	watch->overhear = overhear;
	watch->data = lab;
	watch->events.fd = -1;
	lab_do(lab, "legend hide");
	lab->settings = request(lab, "get");
	json_object *status = request(lab, "status");
	check_status(lab, status);
	json_object_put(status);
	watch_open(watch, "touch focus game");
	lab_start_afresh(lab);
	lab_do(lab, "%s", NOTICE);
	lab_hover(lab, rect_centre(watch->area_px));
	return !lab_is_stopped(lab);
}

void lab_close(struct lab *lab) {
	watch_close(&lab->watch);
	link_do(&lab->commands, "wait idle 3000");
	link_do(&lab->commands, "try");
	image_free(&lab->before);
	json_object_put(lab->settings);
	json_object_put(lab->in_force);
}

/* Looking */

static double frame_count(struct lab *lab) {
	json_object *stats = request(lab, "stats");
	double count = get_number(stats, "game_frames");
	json_object_put(stats);
	return count;
}

struct image lab_look(struct lab *lab, int shrink) {
	enum { FRAMES = 2, LONGEST_STALL_MS = 700 };
	double goal = frame_count(lab) + FRAMES;
	// Some games draw only when something changes.
	int patience_ms =
		lab->draws_when_idle ? LONGEST_STALL_MS : (int)((FRAMES + 1) * lab->watch.course.frame_ms);
	uint64_t until_us = clock_now_us() + ms_to_us(patience_ms);
	do {
		lab_do(lab, "sleep 15");
	} while (!lab_is_stopped(lab) && frame_count(lab) < goal && clock_now_us() < until_us);
	if (lab_is_stopped(lab)) {
		return (struct image){0};
	}
	struct image image = capture_take(lab->watch.capture, lab->watch.area_px, shrink, &until_us);
	if (!image.grey) {
		lab_stop(lab, "the screen could not be read");
	}
	return image;
}

bool lab_watch_idle(struct lab *lab) {
	enum { SHORTEST_FRAME_MS = 16, LONGEST_FRAME_MS = 200, STEADY_FRAMES = 5 };
	uint64_t began_us = clock_now_us();
	double frames = frame_count(lab);
	bool stands = watch_weather(&lab->watch);
	frames = frame_count(lab) - frames;
	// A game that has drawn nothing draws only what changes, and may well be quick.
	if (frames > 0) {
		double frame_ms = (double)(clock_now_us() - began_us) / 1e3 / frames;
		lab->watch.course.frame_ms = clamp(frame_ms, SHORTEST_FRAME_MS, LONGEST_FRAME_MS);
		lab->draws_when_idle = frames >= STEADY_FRAMES;
	}
	lab->before = lab_look(lab, lab->watch.trail.shrink);
	lab->before_us = clock_now_us();
	return stands;
}
