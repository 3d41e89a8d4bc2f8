#include "watcher/watch/watch.h"

#include <math.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"

enum {
	IMAGE_SIDE_PX = 430,
	SHORTEST_INTERVAL_MS = 45, // between pictures
	LONGEST_INTERVAL_MS = 150,
	LONGEST_TAIL_MS = 1200, // after the last was sent, for a picture that never rests
	ZOOM_TAIL_MS = 450,     // for a zoom that is animated
	PINCH_INTERVAL_MS = 25, // a zoom of two large steps at once cannot be followed
	PINCH_PICTURES_MAX = 48,
};

static const double WEATHER_S = 0.25;

/* Events */

static enum fingers fingers_in(const char *state) {
	if (strcmp(state, "two-pending") == 0) {
		return FINGERS_UNDECIDED;
	}
	if (strcmp(state, "pinch") == 0) {
		return FINGERS_PINCH;
	}
	return strcmp(state, "pan") == 0 ? FINGERS_PAN : FINGERS_NONE;
}

static void note_pan(struct watch *watch, const json_object *event) {
	struct course *course = &watch->course;
	uint32_t serial = (uint32_t)get_number(event, "serial");
	bool is_timed = get_flag(event, "timed");
	bool is_over = strcmp(get_text(event, "phase"), "over") == 0;
	if (serial != course->serial || is_timed != course->is_timed) {
		*course =
			(struct course){.serial = serial, .is_timed = is_timed, .frame_ms = course->frame_ms};
		watch->has_new_pan = !is_over;
	}
	course->is_held = strcmp(get_text(event, "phase"), "held") == 0;
	course->is_over = is_over;
	course->is_busy = get_flag(event, "busy");
	course->wanted_px = (struct point){get_number(event, "x"), get_number(event, "y")};
	course_add(course,
		(struct moment){.time_us = (uint64_t)get_number(event, "time_us"),
			.sent = {get_number(event, "sent_x"), get_number(event, "sent_y")},
			.game_frames = get_number(event, "game_frames")});
}

static void note_event(struct watch *watch, const json_object *event) {
	const char *name = get_text(event, "event");
	const char *gesture = get_text(event, "gesture");
	if ((watch->overhear && !watch->overhear(watch->data, event)) ||
		strcmp(name, "relieved") == 0) {
		link_close(&watch->events);
	} else if (strcmp(name, "pan") == 0) {
		note_pan(watch, event);
	} else if (strcmp(name, "state") == 0) {
		watch->fingers = fingers_in(get_text(event, "state"));
	} else if (strcmp(gesture, "pinch-out") == 0 || strcmp(gesture, "pinch-in") == 0) {
		watch->notches += strcmp(gesture, "pinch-out") == 0 ? 1 : -1;
		watch->notch_us = (uint64_t)get_number(event, "time_us");
	}
}

bool watch_hear(struct watch *watch, uint64_t until_us) {
	json_object *message = link_receive(&watch->events, until_us);
	if (json_object_object_get(message, "event")) {
		note_event(watch, message);
	}
	json_object_put(message);
	return message != NULL;
}

void watch_wait(struct watch *watch, uint64_t until_us) {
	while (watch_hear(watch, until_us)) {
	}
}

/* Life */

void watch_open(struct watch *watch, const char *topics) {
	watch->events = link_open();
	link_send(&watch->events, "subscribe watch gesture %s", topics);
	watch_hear(watch, NEVER);
}

static struct rect rect_of(const json_object *object) {
	return (struct rect){get_number(object, "x"), get_number(object, "y"),
		get_number(object, "width"), get_number(object, "height")};
}

bool watch_aim(struct watch *watch, const json_object *status) {
	const json_object *output = json_object_object_get(status, "output");
	const json_object *game = json_object_object_get(status, "game");
	if (!*get_text(game, "window")) {
		return false;
	}
	struct rect picture_px = rect_of(json_object_object_get(status, "picture"));
	watch->area_px = rect_intersection(
		picture_px, (struct rect){0, 0, get_number(output, "width"), get_number(output, "height")});
	watch->game_per_output = (struct point){
		rect_of(game).width / picture_px.width, rect_of(game).height / picture_px.height};
	watch->trail.shrink =
		(int)ceil(fmax(watch->area_px.width, watch->area_px.height) / IMAGE_SIDE_PX);
	watch->fingers = fingers_in(get_text(status, "gesture"));
	if (!watch->capture) {
		watch->capture = capture_open(get_text(status, "display"), get_text(output, "name"));
	}
	return watch->capture && !rect_empty(watch->area_px);
}

void watch_close(struct watch *watch) {
	link_close(&watch->events);
	trail_finish(&watch->trail);
	if (watch->capture) {
		capture_close(watch->capture);
		watch->capture = NULL;
	}
}

/* Looking */

static uint64_t worked_us(void) {
	struct timespec worked;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &worked);
	return clock_us_of(worked);
}

/* A screen that cannot be read ends the watch. */
static struct image look(struct watch *watch, uint64_t *time_us) {
	struct image image = capture_take(watch->capture, watch->area_px, watch->trail.shrink, time_us);
	if (!image.grey) {
		link_close(&watch->events);
	}
	return image;
}

static uint64_t next_look_us(const struct watch *watch, uint64_t began_us, uint64_t work_us) {
	double interval_ms = (double)work_us / 1e3 * (1 + watch->rest_per_work);
	return began_us + ms_to_us((int)clamp(interval_ms, SHORTEST_INTERVAL_MS, LONGEST_INTERVAL_MS));
}

bool watch_begin(struct watch *watch) {
	uint64_t time_us = 0;
	struct image image = look(watch, &time_us);
	trail_begin(&watch->trail, image, time_us, (struct point){0, 0});
	return image.grey != NULL;
}

bool watch_weather(struct watch *watch) {
	uint64_t until_us = clock_now_us() + ms_to_us(LONGEST_TAIL_MS);
	bool goes_on = watch_begin(watch);
	while (goes_on && trail_travel(&watch->trail).quiet_s < WEATHER_S) {
		watch_wait(watch, clock_now_us() + ms_to_us(LONGEST_INTERVAL_MS));
		uint64_t time_us = 0;
		struct image image = look(watch, &time_us);
		if (image.grey) {
			trail_add(&watch->trail, image, time_us, (struct point){0, 0}, true);
		}
		goes_on = link_is_open(&watch->events) && clock_now_us() < until_us;
	}
	return trail_travel(&watch->trail).quiet_s > 0;
}

void watch_await_handover(struct watch *watch) {
	uint64_t until_us = clock_now_us() + ms_to_us(LONGEST_INTERVAL_MS);
	while (watch->course.is_timed && watch->course.is_held && watch_hear(watch, until_us)) {
	}
}

static void steer(struct watch *watch, struct helm *helm, const struct travel *travel) {
	const struct course *course = &watch->course;
	struct steering steering;
	if (!course->is_timed || course->is_over || !helm_steer(helm, course, travel, &steering)) {
		return;
	}
	link_send(&watch->events, "steer %u %d %.1f %.1f %.4f %.4f %.1f %.1f", steering.serial,
		steering.least_ms, steering.offset_px.x, steering.offset_px.y, steering.px_per_ms.x,
		steering.px_per_ms.y, steering.slack_px.x, steering.slack_px.y);
}

/* Takes in events until then, but none of the next gesture. */
static bool stays_with_pan(struct watch *watch, uint64_t until_us) {
	while (!(watch->course.is_over && watch->fingers != FINGERS_NONE) && !watch->has_new_pan) {
		if (!watch_hear(watch, until_us)) {
			return link_is_open(&watch->events);
		}
	}
	return false;
}

static bool is_answered(const struct course *course, uint64_t time_us) {
	return !course->is_busy && time_us > course->sent_us + course_lag_us(course);
}

/*
 * What went into a picture that cannot be compared with the one before must not be put down to the
 * next, so here the lag is the likely one. Returns up to when all that was sent is accounted for.
 */
static uint64_t account_for_unseen(struct watch *watch) {
	uint64_t until_us = watch->trail.key_us - course_lag_us(&watch->course) / 2;
	trail_amend(&watch->trail, course_sent(&watch->course, until_us));
	return until_us;
}

struct reading watch_pan(struct watch *watch, struct helm *helm, double quiet_s) {
	const struct course *course = &watch->course;
	struct trail *trail = &watch->trail;
	watch->has_new_pan = false;
	trail->sense = helm->sense;
	uint64_t accounted_us = account_for_unseen(watch); // the first picture may have come late
	for (bool goes_on = true; goes_on;) {
		uint64_t began_us = clock_now_us();
		uint64_t work_us = worked_us();
		uint64_t time_us = 0;
		struct image image = look(watch, &time_us);
		if (!image.grey || !stays_with_pan(watch, 0)) {
			image_free(&image);
			break;
		}
		struct point sent =
			course_sent(course, later(accounted_us, time_us - course_lag_us(course)));
		trail->drag_px = course->is_timed ? (struct point){0, 0} : course->wanted_px;
		trail_add(trail, image, time_us, sent, is_answered(course, time_us));
		accounted_us = trail_is_lost(trail) ? account_for_unseen(watch) : accounted_us;
		struct travel travel = trail_travel(trail);
		goes_on = stays_with_pan(watch, 0);
		steer(watch, helm, &travel);
		goes_on =
			goes_on && stays_with_pan(watch, next_look_us(watch, began_us, worked_us() - work_us));
		bool is_settled =
			travel.quiet_s >= quiet_s || time_us > course->sent_us + ms_to_us(LONGEST_TAIL_MS);
		goes_on = goes_on && (course->is_held || !is_answered(course, time_us) || !is_settled);
	}
	return watch->has_new_pan ? (struct reading){0} : helm_read(helm, course, trail);
}

struct growth watch_pinch(struct watch *watch, int notches) {
	struct pinch_picture pictures[PINCH_PICTURES_MAX] = {{image_copy(&watch->trail.key), notches}};
	int count = 1;
	for (bool goes_on = true; goes_on && count < PINCH_PICTURES_MAX;) {
		uint64_t time_us = 0;
		struct image image = look(watch, &time_us);
		watch_wait(watch, 0);
		bool has_next_begun = watch->fingers == FINGERS_UNDECIDED || watch->has_new_pan;
		bool is_zooming =
			time_us < watch->notch_us + course_lag_us(&watch->course) + ms_to_us(ZOOM_TAIL_MS);
		if (image.grey && is_zooming && !watch->has_new_pan) {
			pictures[count++] = (struct pinch_picture){image, watch->notches};
		} else {
			image_free(&image);
		}
		goes_on = link_is_open(&watch->events) && !has_next_begun &&
			(is_zooming || watch->fingers == FINGERS_PINCH);
		uint64_t until_us = time_us +
			ms_to_us(watch->fingers == FINGERS_PINCH ? PINCH_INTERVAL_MS : LONGEST_INTERVAL_MS);
		while (goes_on && watch->fingers != FINGERS_UNDECIDED && watch_hear(watch, until_us)) {
		}
	}
	struct growth growth = growth_measure(pictures, count);
	for (int i = 0; i < count; i++) {
		image_free(&pictures[i].image);
	}
	return growth;
}
