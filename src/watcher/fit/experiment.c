#include "watcher/fit/experiment.h"

#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"

enum { GESTURE_START_MS = 2000 };

// Fingers only hover, pan and pinch, with nothing of ours in their way, and all at plain speed.
static const char *const PLAIN[] = {"touch.mode point", "bind.tap none", "bind.long_press none",
	"bind.drag none", "bind.hold_drag none", "bind.two_finger_tap none", "bind.pinch_out none",
	"bind.pinch_in none", "bind.two_finger_drag pan", "touch.double_tap_ms 0",
	"touch.grip_border_mm 0", "menu.gesture none", "overlay.show hide", "edge.snap_mm 0",
	"pan.inertia_ms 0", "pan.gain 1", "speed.pan 1", "speed.zoom 1", "pan.check true",
	"touch.check_pinch true"};

/* Stopping */

static volatile sig_atomic_t was_signalled;

static void handle_signal(int number) {
	was_signalled = true;
}

void experiment_stop(struct experiment *experiment, const char *format, ...) {
	if (!experiment_is_stopped(experiment)) {
		va_list arguments;
		va_start(arguments, format);
		vsnprintf(experiment->stopped_by, sizeof experiment->stopped_by, format, arguments);
		va_end(arguments);
	}
}

bool experiment_goes_on(const struct experiment *experiment) {
	return !experiment_is_stopped(experiment) && clock_now_us() < experiment->until_us;
}

/* The first finger is taken for ours. If it was not, ours is taken for the player's. */
static void overhear(void *data, const json_object *event) {
	struct experiment *experiment = data;
	const char *name = get_text(event, "event");
	bool is_finger = strcmp(name, "touch") == 0;
	if (is_finger && isnan(experiment->own_source)) {
		experiment->own_source = get_number(event, "source");
	}
	bool is_players = strcmp(name, "pen") == 0 ||
		(is_finger && get_number(event, "source") != experiment->own_source &&
			strcmp(get_text(event, "phase"), "down") == 0);
	if (is_players && !experiment->is_asking) {
		experiment_stop(experiment, "the screen was touched");
	} else if (strcmp(name, "focus") == 0 || strcmp(name, "game") == 0) {
		experiment_stop(experiment, "the game or its window has gone, or has lost focus");
	} else if (strcmp(name, "relieved") == 0) {
		experiment_stop(experiment, "another fit has begun");
	}
	if (experiment_is_stopped(experiment) || was_signalled) {
		link_close(&experiment->watch.link);
	}
}

/* The socket */

static void hear_all(struct experiment *experiment) {
	while (link_hear(&experiment->watch.link, 0)) {
	}
}

/* Returns the next reply, for the caller to put, or NULL. */
static json_object *take_reply(struct experiment *experiment) {
	json_object *reply = link_receive(&experiment->commands, NEVER);
	hear_all(experiment);
	if (was_signalled) {
		experiment_stop(experiment, "interrupted");
	} else if (!get_flag(reply, "ok")) {
		experiment_stop(experiment, "%s", reply ? get_text(reply, "error") : "tapbooth has gone");
	}
	return reply;
}

/* It asks even when stopped. */
static json_object *request(struct experiment *experiment, const char *line) {
	link_send(&experiment->commands, "%s", line);
	return take_reply(experiment);
}

void experiment_do(struct experiment *experiment, const char *format, ...) {
	char line[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	if (!experiment_is_stopped(experiment)) {
		json_object_put(request(experiment, line));
	}
}

/* On a link of its own, so that a signal ends the wait and the card with it. */
json_object *experiment_hear_answer(struct experiment *experiment, const char *question) {
	enum { POLL_MS = 100 };
	struct link link = link_open();
	link_send(&link, "ask %s", question);
	json_object *reply = NULL;
	experiment->is_asking = true;
	while (!reply && link_is_open(&link) && !was_signalled && !experiment_is_stopped(experiment)) {
		reply = link_receive(&link, clock_now_us() + ms_to_us(POLL_MS));
		hear_all(experiment);
	}
	link_close(&link);
	experiment_do(
		experiment, "sleep %d", POLL_MS); // for the card to go, and the last of the finger's events
	experiment->is_asking = false;
	return reply;
}

bool experiment_ask(struct experiment *experiment, const char *question, const char *answer) {
	json_object *reply = experiment_hear_answer(experiment, question);
	bool is_given = strcmp(get_text(reply, "answer"), answer) == 0;
	json_object_put(reply);
	return is_given;
}

void experiment_hover(struct experiment *experiment, struct point output_px) {
	experiment_do(experiment, "tap %.1f %.1f 0", output_px.x, output_px.y);
}

const char *experiment_setting(const struct experiment *experiment, const char *key) {
	return get_text(json_object_object_get(experiment->settings, "settings"), key);
}

bool experiment_is_pointer_locked(struct experiment *experiment) {
	json_object *status = link_ask(&experiment->commands, "status");
	const char *constraint = get_text(json_object_object_get(status, "pointer"), "constraint");
	bool is_locked = strcmp(constraint, "locked") == 0;
	json_object_put(status);
	return is_locked;
}

void experiment_gesture(
	struct experiment *experiment, struct search *search, const char *format, ...) {
	struct watch *watch = &experiment->watch;
	if (experiment_is_stopped(experiment) || !watch_prepare(watch)) {
		experiment_stop(experiment, "the game cannot be seen");
		return;
	}
	char line[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	link_send(&experiment->commands, "%s", line);
	uint64_t until_us = clock_now_us() + ms_to_us(GESTURE_START_MS);
	while (!watch->has_new_gesture && link_hear(&watch->link, until_us)) {
	}
	if (watch->has_new_gesture) {
		watch_follow(watch, search);
	}
	json_object_put(take_reply(experiment));
}

/* Opening and closing */

static void check_status(struct experiment *experiment, const json_object *status) {
	if (!*get_text(json_object_object_get(status, "game"), "window")) {
		experiment_stop(experiment, "the game has no window");
	} else if (strcmp(get_text(status, "page"), "none") != 0 ||
		strcmp(get_text(status, "magnifier"), "off") != 0) {
		experiment_stop(experiment, "close the menu, the keyboard and the magnifier first");
	} else if (get_number(status, "fingers") > 0) {
		experiment_stop(experiment, "the screen was touched");
	}
}

/* A picture that a pinch has enlarged would be moved in the map's place. */
static void make_picture_whole(struct experiment *experiment) {
	for (int factor = 1; factor < MAGNIFIER_MOST; factor *= 2) {
		experiment_do(experiment, "key shrink");
	}
}

bool experiment_open(struct experiment *experiment) {
	struct watch *watch = &experiment->watch;
	struct sigaction action = {
		.sa_handler = handle_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	experiment->commands = link_open();
	experiment->own_source = NAN;
	*watch = (struct watch){
		.link.fd = -1, .overhear = overhear, .data = experiment, .never_enlarges = true};
	experiment_do(experiment, "legend hide");
	experiment->settings = request(experiment, "get");
	json_object *status = request(experiment, "status");
	check_status(experiment, status);
	json_object_put(status);
	watch_open(watch, "touch focus game");
	experiment_do(experiment, "experiment");
	for (size_t i = 0; i < sizeof PLAIN / sizeof *PLAIN; i++) {
		experiment_do(experiment, "try %s", PLAIN[i]);
	}
	make_picture_whole(experiment);
	experiment_do(experiment, "say Fitting this game | Touch to stop");
	if (!watch_prepare(watch)) {
		experiment_stop(experiment, "the game cannot be seen");
	}
	experiment_hover(experiment, rect_centre(watch->picture_px));
	return !experiment_is_stopped(experiment);
}

void experiment_close(struct experiment *experiment) {
	watch_close(&experiment->watch);
	link_do(&experiment->commands, "wait idle 3000");
	link_do(&experiment->commands, "try");
	json_object_put(experiment->settings);
}

/* Looking */

static double frame_count(struct experiment *experiment) {
	json_object *stats = request(experiment, "stats");
	double count = get_number(stats, "game_frames");
	json_object_put(stats);
	return count;
}

/* Some games draw only when something changes. */
void experiment_settle(struct experiment *experiment) {
	enum { FRAMES = 2, LEAST_MS = 100 };
	double goal = frame_count(experiment) + FRAMES;
	int patience_ms = LEAST_MS + (int)((FRAMES + 1) * experiment->watch.track.pace.frame_ms);
	uint64_t until_us = clock_now_us() + ms_to_us(patience_ms);
	do {
		experiment_do(experiment, "sleep %d", LEAST_MS);
	} while (!experiment_is_stopped(experiment) && frame_count(experiment) < goal &&
		clock_now_us() < until_us);
}

struct image experiment_look(struct experiment *experiment, int side_px) {
	experiment_settle(experiment);
	if (experiment_is_stopped(experiment)) {
		return (struct image){0};
	}
	struct image image = take_thumbnail(&experiment->commands, side_px, &(struct moment){0});
	if (!image.grey) {
		experiment_stop(experiment, "the game cannot be seen");
	}
	return image;
}
