#include "ctl/fit/lab.h"

#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

#include "core/base/event.h"
#include "ctl/sight/motion.h"
#include "util/clock.h"

enum { IMAGE_SIDE_PX = 700, SETTLING_MS = 2500, IDLE_MS = 700, IDLE_TRIES = 4 };

static const double SHORTEST_FRAME_MS = 16;
static const double LONGEST_FRAME_MS = 220;
static const double LEAST_SHIFT_PX = 1.5; // of an image
static const double LEAST_CHANGE = 0.07;  // of the picture's detail
static const double LEAST_ZOOM = 0.012;
static const double MOST_TURN_DEGREES = 4;

/* Stopping */

static const char OUT_OF_TIME[] = "out of time";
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
static void note_event(struct lab *lab, const json_object *event) {
	const char *name = get_text(event, "event");
	bool is_finger = strcmp(name, "touch") == 0;
	if (is_finger && isnan(lab->own_source)) {
		lab->own_source = get_number(event, "source");
	}
	if (strcmp(name, "pen") == 0 || (is_finger && get_number(event, "source") != lab->own_source)) {
		lab_stop(lab, "the screen was touched");
	} else if (!is_finger) {
		lab_stop(lab, "the game or its window has gone, or has lost focus");
	}
}

/* The socket */

/* Returns the reply, for the caller to put, or NULL. It asks even when stopped. */
static json_object *ask(struct lab *lab, const char *line) {
	session_send(lab->session, line);
	json_object *message = NULL;
	while ((message = session_receive(lab->session)) && is_event(message)) {
		note_event(lab, message);
		json_object_put(message);
	}
	if (was_signalled) {
		lab_stop(lab, "interrupted");
	} else if (!is_success(message)) {
		lab_stop(lab, "%s", message ? get_text(message, "error") : "tapbooth has gone");
	} else if (clock_now_us() > lab->last_us) {
		lab_stop(lab, "%s", OUT_OF_TIME);
	}
	return message;
}

void lab_do(struct lab *lab, const char *format, ...) {
	char line[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	if (!lab_is_stopped(lab)) {
		json_object_put(ask(lab, line));
	}
}

void lab_hover(struct lab *lab, struct point output_px) {
	lab_do(lab, "tap %.1f %.1f 0", output_px.x, output_px.y);
}

static double frame_count(struct lab *lab) {
	json_object *stats = ask(lab, "stats");
	double count = get_number(stats, "game_frames");
	json_object_put(stats);
	return count;
}

/* Opening and closing */

static struct rect rect_of(const json_object *object) {
	return (struct rect){get_number(object, "x"), get_number(object, "y"),
		get_number(object, "width"), get_number(object, "height")};
}

static void check_status(struct lab *lab, const json_object *status) {
	const json_object *output = json_object_object_get(status, "output");
	const json_object *game = json_object_object_get(status, "game");
	struct rect game_px = rect_of(game);
	lab->picture_px = rect_intersection(rect_of(json_object_object_get(status, "picture")),
		(struct rect){0, 0, get_number(output, "width"), get_number(output, "height")});
	if (!*get_text(game, "window") || rect_empty(lab->picture_px)) {
		lab_stop(lab, "the game has no window");
	} else if (strcmp(get_text(status, "page"), "none") != 0 ||
		strcmp(get_text(status, "magnifier"), "off") != 0) {
		lab_stop(lab, "close the menu, the keyboard and the magnifier first");
	} else if (get_number(status, "fingers") > 0) {
		lab_stop(lab, "the screen was touched");
	} else {
		lab->game_per_output = (struct point){
			game_px.width / lab->picture_px.width, game_px.height / lab->picture_px.height};
		lab->shrink =
			(int)ceil(fmax(lab->picture_px.width, lab->picture_px.height) / IMAGE_SIDE_PX);
		lab->capture = capture_open(get_text(status, "display"), get_text(output, "name"));
	}
	if (!lab->capture) {
		lab_stop(lab, "cannot see the screen of %s", get_text(status, "display"));
	}
}

void lab_start_afresh(struct lab *lab) {
	lab_do(lab, "try");
	// Fingers only hover and pan, with nothing of ours in their way, and all at plain speed.
	static const char *const plain[] = {"touch.mode point", "bind.tap none", "bind.long_press none",
		"bind.drag none", "bind.hold_drag none", "bind.two_finger_tap none", "bind.pinch_out none",
		"bind.pinch_in none", "bind.two_finger_drag pan", "touch.double_tap_ms 0",
		"touch.grip_border_mm 0", "menu.gesture none", "overlay.show hide", "edge.snap_mm 0",
		"pan.inertia_ms 0", "pan.gain 1", "speed.pan 1"};
	for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) {
		lab_do(lab, "try %s", plain[i]);
	}
}

bool lab_open(struct lab *lab, struct session *session, uint64_t last_us) {
	*lab = (struct lab){
		.session = session, .own_source = NAN, .last_us = last_us, .frame_ms = LONGEST_FRAME_MS};
	struct sigaction action = {
		.sa_handler = handle_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	lab_start_afresh(lab);
	lab_do(lab, "legend hide");
	json_object *status = ask(lab, "status");
	check_status(lab, status);
	json_object_put(status);
	lab_do(lab, "subscribe touch focus game");
	lab_hover(lab, rect_centre(lab->picture_px));
	return !lab_is_stopped(lab);
}

void lab_close(struct lab *lab) {
	lab->last_us = NEVER;
	if (strcmp(lab->stopped_by, OUT_OF_TIME) == 0) {
		lab->stopped_by[0] = '\0';
	}
	json_object_put(ask(lab, "wait idle 3000"));
	json_object_put(ask(lab, "try"));
	image_free(&lab->before);
	if (lab->capture) {
		capture_close(lab->capture);
	}
}

/* Seeing */

/* Some games draw only when something changes. */
static void wait_frames(struct lab *lab, int count) {
	double goal = frame_count(lab) + count;
	uint64_t until_us = clock_now_us() + ms_to_us((int)((count + 0.5) * lab->frame_ms));
	do {
		lab_do(lab, "sleep 25");
	} while (!lab_is_stopped(lab) && frame_count(lab) < goal && clock_now_us() < until_us);
}

struct image lab_look(struct lab *lab) {
	wait_frames(lab, 2);
	if (lab_is_stopped(lab)) {
		return (struct image){0};
	}
	struct image image = capture_take(lab->capture, lab->picture_px, lab->shrink);
	if (!image.grey) {
		lab_stop(lab, "the screen could not be read");
	}
	return image;
}

/* Rain or clouds may move as one, but no more of the picture changes then than at rest. */
static struct effect judge(const struct lab *lab, struct motion motion) {
	struct effect effect = {
		.shift_px = point_scale(motion.shift_px, lab->shrink), .scale = motion.scale};
	double shift_px = point_length(motion.shift_px);
	double growth = motion.is_known ? fabs(log(motion.scale)) : 0;
	if (motion.changed_share <= fmin(1.5 * lab->restlessness + LEAST_CHANGE, 0.8)) {
		effect.kind = EFFECT_NONE;
	} else if (!motion.is_known) {
		effect.kind = motion.changed_share > lab->restlessness + 0.3 ? EFFECT_OTHER : EFFECT_NONE;
	} else if (fabs(motion.turn_degrees) > MOST_TURN_DEGREES) {
		effect.kind = EFFECT_OTHER;
	} else if (growth > LEAST_ZOOM && growth * lab->before.width / 5 > shift_px) {
		// In perspective a shift changes sizes too, but moves the middle far more than a zoom does.
		effect.kind = EFFECT_ZOOM;
	} else {
		effect.kind = shift_px > LEAST_SHIFT_PX ? EFFECT_SHIFT : EFFECT_NONE;
	}
	return effect;
}

static struct image look_at_rest(struct lab *lab) {
	uint64_t until_us = clock_now_us() + ms_to_us(SETTLING_MS);
	struct image image = lab_look(lab);
	for (bool moves = true; moves && !lab_is_stopped(lab) && clock_now_us() < until_us;) {
		struct image next = lab_look(lab);
		moves = next.grey && judge(lab, motion_measure(&image, &next)).kind != EFFECT_NONE;
		image_free(&image);
		image = next;
	}
	return image;
}

static struct effect watch(
	struct lab *lab, struct motion (*measure)(const struct image *, const struct image *)) {
	// With the pointer always in one place, nothing that follows it seems to have moved.
	lab_hover(lab, rect_centre(lab->picture_px));
	lab_do(lab, "say %s", lab->progress);
	struct image after = look_at_rest(lab);
	struct effect effect = {.kind = EFFECT_NONE};
	if (!lab_is_stopped(lab)) {
		effect = judge(lab, measure(&lab->before, &after));
	}
	if (effect.kind == EFFECT_SHIFT) {
		lab->away_px = point_add(lab->away_px, effect.shift_px);
	}
	image_free(&lab->before);
	lab->before = after;
	return effect;
}

/* In perspective, a long pan up or down changes sizes as a zoom does. */
static struct motion measure_pan(const struct image *before, const struct image *after) {
	struct motion motion = motion_measure(before, after);
	return motion.is_known ? motion : motion_measure_zoom(before, after);
}

struct effect lab_watch(struct lab *lab) {
	return watch(lab, measure_pan);
}

struct effect lab_watch_zoom(struct lab *lab) {
	return watch(lab, motion_measure_zoom);
}

static double change_since(const struct lab *lab, const struct image *earlier) {
	return lab_is_stopped(lab) ? 0 : motion_measure(earlier, &lab->before).changed_share;
}

/* Esc may open a menu of its own where there was nothing to close, and then it closes that. */
void lab_dismiss(struct lab *lab, const struct image *earlier) {
	double change = change_since(lab, earlier);
	for (int presses = 0; presses < 2 && change > lab->restlessness + LEAST_CHANGE; presses++) {
		lab_do(lab, "key Escape");
		lab_watch(lab);
		double left = change_since(lab, earlier);
		change = left > change + LEAST_CHANGE ? left : 0;
	}
}

bool lab_watch_idle(struct lab *lab) {
	lab_hover(lab, rect_centre(lab->picture_px));
	for (int i = 0; i < IDLE_TRIES && !lab_is_stopped(lab); i++) {
		uint64_t began_us = clock_now_us();
		double frames = frame_count(lab);
		struct image first = lab_look(lab);
		lab_do(lab, "sleep %d", IDLE_MS);
		image_free(&lab->before);
		lab->before = lab_look(lab);
		frames = fmax(1, frame_count(lab) - frames);
		lab->frame_ms = clamp((double)(clock_now_us() - began_us) / 1e3 / frames, SHORTEST_FRAME_MS,
			LONGEST_FRAME_MS);
		struct motion motion =
			lab_is_stopped(lab) ? (struct motion){0} : motion_measure(&first, &lab->before);
		image_free(&first);
		lab->restlessness = motion.changed_share;
		if (!motion.is_known || motion.changed_share < 0.5 ||
			point_length(motion.shift_px) < LEAST_SHIFT_PX) {
			return true;
		}
	}
	return false;
}
