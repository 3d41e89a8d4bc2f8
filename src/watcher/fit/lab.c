#include "watcher/fit/lab.h"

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
static void overhear(void *data, const json_object *event) {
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
	if (lab_is_stopped(lab) || was_signalled) {
		link_close(&lab->watch.link);
	}
}

/* The socket */

static void hear_all(struct lab *lab) {
	while (link_hear(&lab->watch.link, 0)) {
	}
}

/* Returns the next reply, for the caller to put, or NULL. */
static json_object *take_reply(struct lab *lab) {
	json_object *reply = link_receive(&lab->commands, NEVER);
	hear_all(lab);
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

/* On a link of its own, so that a signal ends the wait and the card with it. */
json_object *lab_hear_answer(struct lab *lab, const char *question) {
	enum { POLL_MS = 100 };
	struct link link = link_open();
	link_send(&link, "ask %s", question);
	json_object *reply = NULL;
	lab->is_asking = true;
	while (!reply && link_is_open(&link) && !was_signalled && !lab_is_stopped(lab)) {
		reply = link_receive(&link, clock_now_us() + ms_to_us(POLL_MS));
		hear_all(lab);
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

const char *lab_setting(const struct lab *lab, const char *key) {
	return get_text(json_object_object_get(lab->settings, "settings"), key);
}

bool lab_is_pointer_locked(struct lab *lab) {
	json_object *status = link_ask(&lab->commands, "status");
	const char *constraint = get_text(json_object_object_get(status, "pointer"), "constraint");
	bool is_locked = strcmp(constraint, "locked") == 0;
	json_object_put(status);
	return is_locked;
}

void lab_gesture(struct lab *lab, struct search *search, const char *format, ...) {
	struct watch *watch = &lab->watch;
	if (lab_is_stopped(lab) || !watch_prepare(watch)) {
		lab_stop(lab, "the game cannot be seen");
		return;
	}
	char line[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	link_send(&lab->commands, "%s", line);
	uint64_t until_us = clock_now_us() + ms_to_us(GESTURE_START_MS);
	while (!watch->has_new_gesture && link_hear(&watch->link, until_us)) {
	}
	if (watch->has_new_gesture) {
		watch_follow(watch, search);
	}
	json_object_put(take_reply(lab));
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
	}
}

/* A picture that a pinch has enlarged would be moved in the map's place. */
static void make_picture_whole(struct lab *lab) {
	for (int factor = 1; factor < MAGNIFIER_MOST; factor *= 2) {
		lab_do(lab, "key shrink");
	}
}

bool lab_open(struct lab *lab) {
	struct watch *watch = &lab->watch;
	struct sigaction action = {
		.sa_handler = handle_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	lab->commands = link_open();
	lab->own_source = NAN;
	*watch =
		(struct watch){.link.fd = -1, .overhear = overhear, .data = lab, .never_enlarges = true};
	lab_do(lab, "legend hide");
	lab->settings = request(lab, "get");
	json_object *status = request(lab, "status");
	check_status(lab, status);
	json_object_put(status);
	watch_open(watch, "touch focus game");
	lab_do(lab, "experiment");
	for (size_t i = 0; i < sizeof PLAIN / sizeof *PLAIN; i++) {
		lab_do(lab, "try %s", PLAIN[i]);
	}
	make_picture_whole(lab);
	lab_do(lab, "say Fitting this game | Touch to stop");
	if (!watch_prepare(watch)) {
		lab_stop(lab, "the game cannot be seen");
	}
	lab_hover(lab, rect_centre(watch->picture_px));
	return !lab_is_stopped(lab);
}

void lab_close(struct lab *lab) {
	watch_close(&lab->watch);
	link_do(&lab->commands, "wait idle 3000");
	link_do(&lab->commands, "try");
	json_object_put(lab->settings);
}

/* Looking */

static double frame_count(struct lab *lab) {
	json_object *stats = request(lab, "stats");
	double count = get_number(stats, "game_frames");
	json_object_put(stats);
	return count;
}

/* Some games draw only when something changes. */
void lab_settle(struct lab *lab) {
	enum { FRAMES = 2, LEAST_MS = 100 };
	double goal = frame_count(lab) + FRAMES;
	int patience_ms = LEAST_MS + (int)((FRAMES + 1) * lab->watch.track.pace.frame_ms);
	uint64_t until_us = clock_now_us() + ms_to_us(patience_ms);
	do {
		lab_do(lab, "sleep %d", LEAST_MS);
	} while (!lab_is_stopped(lab) && frame_count(lab) < goal && clock_now_us() < until_us);
}

struct image lab_look(struct lab *lab, int side_px) {
	lab_settle(lab);
	if (lab_is_stopped(lab)) {
		return (struct image){0};
	}
	struct image image = take_thumbnail(&lab->commands, side_px, &(struct moment){0});
	if (!image.grey) {
		lab_stop(lab, "the game cannot be seen");
	}
	return image;
}
