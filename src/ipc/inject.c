#include "ipc/inject.h"

#include <string.h>

#include "compositor/seat/characters.h"
#include "config/chord.h"
#include "ipc/run.h"
#include "ipc/screens.h"

enum {
	DELIVERY_TIMEOUT_MS = 30000,
	JITTER_US = 2000, // lateness that the next frame makes up for
};

static struct filter *filter_of(const struct client *client) {
	return client->ipc->subjects.filter;
}

static void note_trouble(struct job *job, const char *trouble) {
	job->trouble = job->trouble ? job->trouble : trouble;
}

void inject_note_focus_lost(struct client *client) {
	client->injected.chord_count = 0; // the filter has released them
	note_trouble(&client->job, "focus was lost on the way");
}

/* NULL while the game takes input. */
static const char *why_deaf(const struct facts *facts) {
	if (facts->focus_loss) {
		return facts->focus_loss & FOCUS_LOST_WINDOW ? "the game has no window"
													 : "the game does not have focus";
	}
	return facts->game_unresponsive ? "the game is not reading its input" : NULL;
}

static const char *why_lost(const struct filter *filter, const struct touch *touch, bool refused) {
	const struct facts *facts = filter_facts(filter);
	if (why_deaf(facts)) {
		return why_deaf(facts);
	}
	if (refused) {
		return "refused, because the queue is full";
	}
	if (filter_status(filter).pen_in_range) {
		return "a pen is in range, so the finger was taken for a palm";
	}
	if (!rect_contains(facts->screen.picture_px, touch->output_px)) {
		return "the finger landed on the bars, outside the picture";
	}
	return touch->phase == TOUCH_DOWN
		? "the finger was in the grip border, in a layer's guard time, or one too many"
		: "cut short by a change of settings, mode, layer or screen";
}

void inject_note_route(struct client *client, const struct event *event) {
	struct job *job = &client->job;
	if (event->touch->source != client || event->touch->phase == TOUCH_FRAME) {
		return;
	}
	bool refused = event->route == ROUTE_REFUSED;
	job->serial = job->serial ? job->serial : event->serial;
	job->taken = !refused && event->route != ROUTE_IGNORED;
	job->left_our_screens |= event->route != ROUTE_OWN_SCREEN && event->route != ROUTE_EDGE;
	job->landing_route = event->touch->phase == TOUCH_DOWN ? event->route : job->landing_route;
	// A control that opens the keyboard or the menu has done its work, though it is then gone.
	const struct own_facts *own = &filter_facts(filter_of(client))->own;
	bool gave_way = job->landing_route == ROUTE_CONTROL && (own->hides_controls || own->is_modal);
	if (!job->taken && !gave_way) {
		note_trouble(job, why_lost(filter_of(client), event->touch, refused));
	}
}

static void play_frame(struct client *client, const struct touch *changes, int count) {
	struct ipc *ipc = client->ipc;
	struct job *job = &client->job;
	ipc->toucher = client;
	for (int i = 0; i < count; i++) {
		struct touch touch = changes[i];
		touch.source = client;
		touch.age_us = clock_now_us() - client->injected.last_frame_us;
		// Nothing can come back before the reply to an untimed frame, so it is final.
		touch.trusted |= touch.phase != TOUCH_DOWN && job->command.duration_us == NEVER;
		job->taken = false;
		intake_touch(ipc->subjects.intake, &touch);
		if (touch.phase == TOUCH_DOWN && !job->taken) {
			job->left_our_screens = true;
			note_trouble(job, "the finger only woke the screen");
			job->ignored[job->ignored_count++] = touch.id;
		}
	}
	intake_touch(ipc->subjects.intake, &(struct touch){.phase = TOUCH_FRAME, .source = client});
	ipc->toucher = NULL;
}

/*
 * Whether `gap_us` has passed since the last frame; if so, the next frame is timed from this one.
 * After a stall the rest is played late rather than fast: hurrying would turn a long press into a
 * tap, or two taps into a double tap.
 */
static bool frame_is_due(struct client *client, uint64_t gap_us) {
	uint64_t due_us = client->injected.last_frame_us + gap_us;
	uint64_t now_us = clock_now_us();
	if (now_us < due_us) {
		client->job.due_us = due_us;
		return false;
	}
	client->injected.last_frame_us = now_us - due_us > JITTER_US ? now_us : due_us;
	return true;
}

/* Returns the reply once the game has been sent everything, and NULL until then. */
static json_object *await_delivery(struct client *client, bool reports_trouble) {
	struct job *job = &client->job;
	const char *name = usages[job->command.verb].name;
	if (!job->played) {
		job->played = job->wants_step = true;
		job->due_us = clock_now_us() + ms_to_us(DELIVERY_TIMEOUT_MS);
		return NULL;
	}
	// The script that times a finger by hand must not be held up between its landing and its lift.
	bool is_drawing = client->injected.finger_count == 0 && !screens_have_caught_up(client);
	if (!filter_drained(filter_of(client)) || is_drawing) {
		return clock_now_us() < job->due_us
			? NULL
			: reply_error("timeout", "%s: the game has still not been sent all of it", name);
	}
	if (filter_facts(filter_of(client))->game_unresponsive) {
		note_trouble(job, "the game is not reading its input");
	}
	if (reports_trouble && job->trouble) {
		return reply_error("undelivered", "%s: %s", name, job->trouble);
	}
	return reply_ok();
}

/* A finger's second tap snaps to its first, but a script means each where it says. */
static uint64_t unsnapped_us(const struct ipc *ipc, struct point landing_px) {
	const struct touch_settings *touch = &ipc->subjects.configuration->settings->touch;
	double reach_px = touch->double_tap_mm * filter_facts(ipc->subjects.filter)->screen.px_per_mm;
	double distance_px = point_distance(landing_px, ipc->gesture_px);
	return distance_px > 0 && distance_px <= reach_px
		? ipc->gesture_us + ms_to_us(touch->double_tap_ms)
		: 0;
}

json_object *inject_gesture(struct client *client) {
	struct job *job = &client->job;
	const struct filter *filter = filter_of(client);
	if (!job->step) {
		int long_press_ms = client->ipc->subjects.configuration->settings->touch.long_press_ms;
		if (!finger_path_init(
				&job->path, &job->command, &filter_facts(filter)->screen, long_press_ms)) {
			return reply_error("invalid", "pinch: a finger would be off the screen");
		}
		job->due_us = unsnapped_us(client->ipc, job->path.from_px[0]);
		if (clock_now_us() < job->due_us) {
			return NULL;
		}
	}
	for (; job->step < job->path.frame_count; job->step++) {
		struct finger_path_frame frame = finger_path_frame(&job->path, job->step);
		if (!frame_is_due(client, frame.gap_us)) {
			return NULL;
		}
		play_frame(client, frame.changes, job->path.finger_count);
		client->ipc->gesture_px = job->path.from_px[0];
		client->ipc->gesture_us = job->path.move_count ? 0 : clock_now_us();
	}
	json_object *reply = await_delivery(client, job->left_our_screens);
	if (reply) {
		put_count(reply, "serial", job->serial);
	}
	return reply;
}

/* Returns an error when the change does not fit the fingers that are down. */
static json_object *apply_change(struct injected *injected, const struct touch *change) {
	int index = 0;
	while (index < injected->finger_count && injected->fingers[index] != change->id) {
		index++;
	}
	bool is_down = index < injected->finger_count;
	if (is_down == (change->phase == TOUCH_DOWN)) {
		return reply_error("invalid", "touch: finger %d is %s down on this connection", change->id,
			is_down ? "already" : "not");
	}
	if (index == CONTACTS_MAX) {
		return reply_error("invalid", "touch: too many fingers: the limit is %d", CONTACTS_MAX);
	}
	if (change->phase == TOUCH_DOWN) {
		injected->fingers[injected->finger_count++] = change->id;
	} else if (change->phase != TOUCH_MOVE) {
		injected->fingers[index] = injected->fingers[--injected->finger_count];
	}
	return NULL;
}

json_object *inject_touch(struct client *client) {
	struct job *job = &client->job;
	const struct command *command = &job->command;
	if (!job->played) {
		struct injected after = client->injected; // a frame with a wrong change plays none
		for (int i = 0; i < command->change_count; i++) {
			json_object *error = apply_change(&after, &command->changes[i]);
			if (error) {
				return error;
			}
		}
		if (!frame_is_due(client, command_duration_us(command, 0))) {
			return NULL;
		}
		after.last_frame_us = client->injected.last_frame_us;
		client->injected = after;
		play_frame(client, command->changes, command->change_count);
	}
	json_object *reply = command->duration_us == NEVER ? await_delivery(client, false) : reply_ok();
	if (reply) {
		json_object *ignored = put(reply, "ignored", json_object_new_array());
		for (int i = 0; i < job->ignored_count; i++) {
			json_object_array_add(ignored, json_number(job->ignored[i]));
		}
	}
	return reply;
}

json_object *inject_pen(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	const struct command *command = &client->job.command;
	if (!client->job.played) {
		if (!frame_is_due(client, command_duration_us(command, 0))) {
			return NULL;
		}
		struct pen_report report = command->pen;
		report.source = client;
		intake_pen(subjects->intake, &report);
		if (report.in_range) {
			note_trouble(&client->job, why_deaf(filter_facts(filter_of(client))));
		}
	}
	return command->duration_us == NEVER ? await_delivery(client, true) : reply_ok();
}

static int find_chord(const struct injected *injected, const struct chord *chord) {
	for (int i = 0; i < injected->chord_count; i++) {
		if (chord_equal(&injected->chords[i], chord)) {
			return i;
		}
	}
	return -1;
}

static void switch_chord(struct client *client, const struct chord *chord, bool pressed) {
	for (int i = 0; i < chord->count; i++) {
		ipc_publish(client->ipc,
			&(struct event){.kind = EVENT_KEYSTROKE,
				.time_us = clock_now_us(),
				.code = chord->codes[pressed ? i : chord->count - 1 - i],
				.pressed = pressed});
	}
	filter_script_chord(filter_of(client), chord, pressed, clock_now_us());
}

static void release_chord(struct client *client, int index) {
	struct injected *injected = &client->injected;
	struct chord chord = injected->chords[index];
	injected->chords[index] = injected->chords[--injected->chord_count];
	switch_chord(client, &chord, false);
}

/* Returns an error, or NULL when the keys have been played. */
static json_object *play_key(struct client *client, const struct command *command) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct injected *injected = &client->injected;
	const char *deafness = why_deaf(filter_facts(filter_of(client)));
	struct action action;
	struct config_error error;
	if (!action_parse(VALUE_ACTION, command->name, subjects->configuration->config->keymap, &action,
			&error)) {
		return reply_error("invalid", "key: %s", error.text);
	}
	struct chord chord = action.chord;
	bool presses = command->choice != 1;
	bool releases = command->choice != 0;
	if (presses && deafness && !code_is_builtin(chord_last(&chord))) {
		return reply_error("undelivered", "key: %s", deafness);
	}
	if (presses && injected->chord_count == CHORDS_HELD_MAX) {
		return reply_error("invalid", "key: too many held: the limit is %d", CHORDS_HELD_MAX);
	}
	if (presses) {
		injected->chords[injected->chord_count++] = chord;
		switch_chord(client, &chord, true);
	}
	// Releasing what is not held is no error: a loss of focus may have done it already.
	int index = releases ? find_chord(injected, &chord) : -1;
	if (index >= 0) {
		release_chord(client, index);
	}
	return NULL;
}

json_object *inject_key(struct client *client) {
	json_object *error = client->job.played ? NULL : play_key(client, &client->job.command);
	return error ? error : await_delivery(client, true);
}

/* In quotes it is a JSON string, and so can hold a line break, or a space at either end. */
json_object *inject_take_text(struct client *client) {
	const char *text = client->job.command.text;
	json_object *quoted = text[0] == '"' ? json_tokener_parse(text) : NULL;
	json_object *error = NULL;
	if (quoted && text[strlen(text) - 1] == '"') {
		text = json_object_get_string(quoted);
	}
	if (strlen(text) > TYPED_MAX_BYTES) {
		error = reply_error("invalid", "type: too long: the limit is %d bytes", TYPED_MAX_BYTES);
	} else if (!characters_decode(text, client->job.characters)) {
		error = reply_error("invalid", "type: expected UTF-8 text that keys can write");
	} else {
		ipc_publish(client->ipc,
			&(struct event){.kind = EVENT_KEYSTROKE, .time_us = clock_now_us(), .name = text});
	}
	json_object_put(quoted);
	return error;
}

/* One at a time, since the next character may need another keymap. */
json_object *inject_text(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct job *job = &client->job;
	const uint32_t *rest = &job->characters[job->step];
	if (job->played && filter_drained(subjects->filter) && *rest && !job->trouble) {
		job->played = false;
	}
	if (!job->played && *rest) {
		note_trouble(job, why_deaf(filter_facts(subjects->filter)));
		struct chord chord = characters_find_keys(
			subjects->devices->context.keyboard, subjects->configuration->config->keymap, rest);
		if (!chord.count) {
			return reply_error("failed", "type: the keyboard layout has no key to spare");
		}
		filter_script_chord(subjects->filter, &chord, true, clock_now_us());
		filter_script_chord(subjects->filter, &chord, false, clock_now_us());
		job->step++;
	}
	return await_delivery(client, true);
}

void inject_withdraw(struct client *client) {
	filter_cancel_source(filter_of(client), client, clock_now_us());
	while (client->injected.chord_count) {
		release_chord(client, client->injected.chord_count - 1);
	}
}
