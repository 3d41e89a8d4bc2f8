#include "watcher/watch/watch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "ipc/wire/base64.h"
#include "util/clock.h"
#include "watcher/watch/recording.h"

enum {
	IMAGE_SIDE_PX = 384,
	SHORTEST_INTERVAL_MS = 45, // between pictures
	LONGEST_INTERVAL_MS = 120,
	REST_PER_WORK = 3, // so that the game keeps its frames
};

/* Events */

static int index_of(const char *const names[], int count, const char *name) {
	int index = 0;
	while (index < count - 1 && strcmp(names[index], name) != 0) {
		index++;
	}
	return index;
}

static struct point get_point(const json_object *object, const char *x_key, const char *y_key) {
	return (struct point){get_number(object, x_key), get_number(object, y_key)};
}

static struct moment moment_of(const json_object *object) {
	return (struct moment){
		(uint64_t)get_number(object, "time_us"), (uint64_t)get_number(object, "game_frames")};
}

/* A click or a key that waits its turn in the pacer is still being sent. */
static void note_gesture(struct watch *watch, const json_object *event) {
	struct chase_report report = {
		.kind = index_of(chase_kind_names, CHASE_DRAG + 1, get_text(event, "event")),
		.phase = index_of(chase_phase_names, CHASE_LIFTED + 1, get_text(event, "phase")),
		.origin_px = get_point(event, "from_x", "from_y"),
		.wanted_px = get_point(event, "x", "y"),
		.sent = get_point(event, "sent_x", "sent_y"),
		.attempt = (int)get_number(event, "attempt"),
		.is_checked = get_flag(event, "checked"),
		.is_timed = get_flag(event, "timed"),
		.is_busy = get_flag(event, "busy"),
		.draws_steadily = get_flag(event, "steady")};
	uint32_t serial = (uint32_t)get_number(event, "serial");
	if (serial != watch->serial || report.kind != watch->gesture.kind) {
		watch->gesture.phase = CHASE_OVER;
		watch->has_new_gesture |= serial != watch->next_serial || report.kind != watch->next.kind;
		watch->has_new_gesture &= report.phase != CHASE_OVER;
		watch->next = report;
		watch->next_serial = serial;
		return;
	}
	bool was_waiting = !report.is_timed && watch->gesture.is_busy;
	watch->gesture = report;
	if (report.attempt == watch->attempt) {
		track_note_sent(&watch->track, report.sent, moment_of(event), was_waiting);
		recording_add_sent(watch->recording, report.sent, moment_of(event), was_waiting);
	}
}

static bool is_pair(const char *state) {
	return strcmp(state, "two-pending") == 0;
}

static void hear(void *data, const json_object *event) {
	struct watch *watch = data;
	const char *name = get_text(event, "event");
	if (watch->overhear) {
		watch->overhear(watch->data, event);
	}
	if (strcmp(name, "relieved") == 0) {
		link_close(&watch->link);
	} else if (strcmp(name, "state") == 0) {
		watch->has_pair = is_pair(get_text(event, "state"));
	} else if (json_object_object_get(event, "sent_x")) {
		note_gesture(watch, event);
	}
}

/* Life */

void watch_open(struct watch *watch, const char *topics) {
	watch->link = link_open();
	watch->link.hear = hear;
	watch->link.data = watch;
	watch->recording = recording_open();
	link_do(&watch->link, "subscribe watch gesture %s", topics);
}

void watch_close(struct watch *watch) {
	link_close(&watch->link);
	track_finish(&watch->track);
	json_object_put(watch->status);
	json_object_put(watch->settings);
	watch->status = watch->settings = NULL;
	if (watch->recording) {
		fclose(watch->recording);
		watch->recording = NULL;
	}
}

/* Looking */

struct image take_thumbnail(struct link *link, int side_px, struct moment *at) {
	link_send(link, "thumbnail %d", side_px);
	json_object *reply = link_receive(link, NEVER);
	struct image image = {0};
	if (get_flag(reply, "ok")) {
		image = image_create((int)get_number(reply, "width"), (int)get_number(reply, "height"));
		base64_decode(
			get_text(reply, "grey"), image.grey, (size_t)image.width * (size_t)image.height);
		*at = moment_of(reply);
	} else if (strcmp(get_text(reply, "code"), "failed") == 0) {
		fprintf(stderr, "tapbooth-watcher: %s\n", get_text(reply, "error"));
	}
	json_object_put(reply);
	return image;
}

static bool look(struct watch *watch) {
	struct moment at = {0};
	struct image image = take_thumbnail(&watch->link, IMAGE_SIDE_PX, &at);
	if (!image.grey) {
		return false;
	}
	recording_add_picture(watch->recording, &image, at, !watch->track.key.grey);
	track_see(&watch->track, image, at);
	return true;
}

static struct rect get_rect(const json_object *object, const char *key) {
	const json_object *rect = json_object_object_get(object, key);
	return (struct rect){get_number(rect, "x"), get_number(rect, "y"), get_number(rect, "width"),
		get_number(rect, "height")};
}

/* The picture comes first, since the map may start to move at any moment. */
bool watch_prepare(struct watch *watch) {
	track_finish(&watch->track);
	bool is_seen = look(watch);
	json_object_put(watch->status);
	json_object_put(watch->settings);
	watch->settings = link_ask(&watch->link, "get");
	watch->status = link_ask(&watch->link, "status");
	watch->has_pair = is_pair(get_text(watch->status, "gesture"));
	watch->picture_px = get_rect(watch->status, "picture");
	struct rect game_px = get_rect(watch->status, "game");
	watch->units = (struct units){.game_per_output = {game_px.width / watch->picture_px.width,
									  game_px.height / watch->picture_px.height},
		.step_ms = strtod(watch_setting(watch, "pan.key_step_ms"), NULL)};
	return is_seen && watch->status && watch->picture_px.width > 0;
}

const char *watch_setting(const struct watch *watch, const char *key) {
	return get_text(json_object_object_get(watch->settings, "settings"), key);
}

const char *watch_layer(const struct watch *watch, const char *key) {
	return get_text(json_object_object_get(watch->settings, "layers"), key);
}

static void begin_track(struct watch *watch, const char *name, struct view view) {
	view.picture_px = watch->picture_px;
	track_begin(&watch->track, view);
	recording_add_attempt(watch->recording, name, &watch->track);
}

struct estimate watch_compare(struct watch *watch, struct point at_px) {
	begin_track(watch, "hover", (struct view){.at_px = at_px});
	look(watch);
	return track_estimate(&watch->track);
}

/* Following */

/* Returns whether it has tried a setting. */
static bool select_method(struct watch *watch, const struct method *method, bool has_tried) {
	struct finding finding;
	method_select(method, watch->units, &finding);
	for (int i = 0; i < finding.count; i++) {
		const char *key = finding.settings[i].key;
		if (has_tried || strcmp(watch_setting(watch, key), finding.settings[i].value) != 0) {
			has_tried = link_do(&watch->link, "try %s %s", key, finding.settings[i].value);
		}
	}
	return has_tried;
}

static void begin_attempt(struct watch *watch, struct search *search, bool *has_tried) {
	const struct method *method = search_method(search);
	bool is_wheel = method->style == PAN_WHEEL && watch->gesture.kind != CHASE_DRAG;
	if (watch->gesture.is_checked && !is_wheel) {
		*has_tried = select_method(watch, method, *has_tried);
	}
	char name[NAME_MAX_BYTES];
	method_name(method, name);
	begin_track(watch, watch->gesture.kind == CHASE_PINCH ? "pinch" : name,
		(struct view){.at_px = watch->gesture.origin_px,
			.seeks_zoom = is_wheel,
			.holds_button = method_holds_button(method),
			.draws_steadily = watch->gesture.draws_steadily});
	watch->attempt = search->order.attempt;
	if (watch->gesture.is_checked) {
		link_do(&watch->link, "lead %u %s", watch->serial, is_wheel ? "wheel" : "pan");
	}
}

static void pass_order_on(struct watch *watch, const struct order *order) {
	const struct steering *steering = &order->steering;
	if (order->enlarges_picture && !watch->never_enlarges) {
		link_do(&watch->link, "lead %u picture", watch->serial);
	}
	if (order->kind == ORDER_STEER) {
		link_do(&watch->link, "steer %u %d %.1f %.1f %.4f %.4f %.1f %.1f", watch->serial,
			steering->least_ms, steering->offset_px.x, steering->offset_px.y, steering->rate.x,
			steering->rate.y, steering->slack_px.x, steering->slack_px.y);
	} else if (watch->gesture.is_checked) {
		link_do(&watch->link, "lead %u %s %.1f %.1f", watch->serial,
			order->kind == ORDER_TEST ? "test" : "send", order->sent.x, order->sent.y);
	}
}

static uint64_t worked_us(void) {
	struct timespec worked;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &worked);
	return clock_us_of(worked);
}

/* It looks no more often than the game draws. */
static void rest(struct watch *watch, uint64_t looked_us, uint64_t work_us) {
	double interval_ms =
		fmax((double)work_us / 1e3 * (1 + REST_PER_WORK), watch->track.pace.frame_ms);
	uint64_t until_us =
		looked_us + ms_to_us((int)clamp(interval_ms, SHORTEST_INTERVAL_MS, LONGEST_INTERVAL_MS));
	while (watch->gesture.phase != CHASE_OVER && link_hear(&watch->link, until_us)) {
	}
}

/* Looking takes time, and an order that went by the news before that would pull the map back. */
static void step(struct watch *watch, struct search *search) {
	while (link_hear(&watch->link, 0)) {
	}
	search_step(search,
		(struct situation){
			watch->gesture, track_estimate(&watch->track), watch->track.pace.frame_ms});
}

void watch_follow(struct watch *watch, struct search *search) {
	watch->gesture = watch->next;
	watch->serial = watch->next_serial;
	watch->has_new_gesture = false;
	search->width_px = watch->picture_px.width;
	search_begin(search, &watch->gesture);
	bool has_tried = false;
	begin_attempt(watch, search, &has_tried);
	uint64_t looked_us = clock_now_us();
	uint64_t before_us = worked_us();
	for (step(watch, search); search->state != SEARCH_DONE; step(watch, search)) {
		if (search->order.attempt != watch->attempt) {
			begin_attempt(watch, search, &has_tried);
			continue;
		}
		pass_order_on(watch, &search->order);
		rest(watch, looked_us, worked_us() - before_us);
		looked_us = clock_now_us();
		before_us = worked_us();
		if (watch->gesture.phase != CHASE_OVER && !look(watch)) {
			watch->gesture.phase = CHASE_OVER;
		}
	}
	watch->attempt = -1;
	link_do(&watch->link, "lead %u done", watch->serial);
	if (has_tried) {
		link_do(&watch->link, "try");
	}
}
