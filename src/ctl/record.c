/* Turns the event stream into a trace. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "ctl/ctl.h"
#include "ctl/recording.h"

struct recorder {
	FILE *stream;
	const char *name;
	uint64_t start_us; // NEVER until the first touch
	struct frame frame;
	json_object *held_keys; // a set of their names
	struct finger {
		bool is_down;
		double source, id;
	} fingers[CONTACTS_MAX]; // the index is its id in the trace
};

/* Each line is flushed, so whatever ends the recording leaves a trace that plays. */
static bool write_line(struct recorder *recorder, json_object *line) {
	bool written =
		fprintf(recorder->stream, "%s\n", json_line(line)) > 0 && fflush(recorder->stream) == 0;
	if (!written) {
		complain("%s: %s", recorder->name, strerror(errno));
	}
	json_object_put(line);
	return written;
}

static bool end_frame(struct recorder *recorder) {
	struct frame *frame = &recorder->frame;
	bool written = frame_is_empty(frame) || write_line(recorder, trace_frame(frame));
	frame->count = 0;
	frame->has_pen = false;
	frame->key = frame->text = NULL;
	return written;
}

static void stamp_frame(struct recorder *recorder, const json_object *event) {
	uint64_t time_us = (uint64_t)get_number(event, "time_us");
	recorder->start_us = earlier(recorder->start_us, time_us);
	recorder->frame.time_us = time_us - recorder->start_us;
}

static bool handle_pen(struct recorder *recorder, const json_object *event) {
	stamp_frame(recorder, event);
	recorder->frame.has_pen = trace_read_pen(event, &recorder->frame.pen);
	return end_frame(recorder);
}

/* A key that the layout has no name for could not be played. */
static bool handle_keystroke(struct recorder *recorder, const json_object *event) {
	if (strncmp(get_text(event, "key"), "code-", strlen("code-")) == 0) {
		return true;
	}
	stamp_frame(recorder, event);
	trace_read_keystroke(event, &recorder->frame);
	if (recorder->frame.key && recorder->frame.is_pressed) {
		json_object_object_add(recorder->held_keys, recorder->frame.key, NULL);
	} else if (recorder->frame.key) {
		json_object_object_del(recorder->held_keys, recorder->frame.key);
	}
	return end_frame(recorder);
}

static bool release_keys(struct recorder *recorder, const json_object *event) {
	bool is_written = true;
	json_object_object_foreach (recorder->held_keys, key, unused) {
		(void)unused;
		stamp_frame(recorder, event);
		recorder->frame.key = key;
		recorder->frame.is_pressed = false;
		is_written &= end_frame(recorder);
		json_object_object_del(recorder->held_keys, key);
	}
	return is_written;
}

static bool add_change(
	struct recorder *recorder, const json_object *event, enum touch_phase phase, int index) {
	struct frame *frame = &recorder->frame;
	stamp_frame(recorder, event);
	recorder->fingers[index].is_down = phase_has_point(phase);
	frame->changes[frame->count++] = (struct touch){
		.phase = phase, .id = index, .output_px = {get_number(event, "x"), get_number(event, "y")}};
	// No frame follows the cancels of a device that has gone.
	return (phase != TOUCH_CANCEL && frame->count < CHANGES_MAX) || end_frame(recorder);
}

/* A replay starts with no legend and no notice, but opens the menu as the recording did. */
static bool is_played(const char *route) {
	static const char *const played[] = {
		"gesture", "control", "edge", "menu", "keyboard", "magnifier"};
	for (size_t i = 0; i < sizeof played / sizeof *played; i++) {
		if (strcmp(route, played[i]) == 0) {
			return true;
		}
	}
	return false;
}

/*
 * A replay should do to the game what the run did. So a finger that went nowhere is left out, like
 * one that was down before the recording began, and one that was cut short is cancelled.
 */
static bool handle_touch(struct recorder *recorder, const json_object *event) {
	enum touch_phase phase = phase_named(get_text(event, "phase"));
	struct finger seen = {true, get_number(event, "source"), get_number(event, "id")};
	if (phase == TOUCH_FRAME) {
		return end_frame(recorder);
	}
	if (seen.id == PEN_FINGER_ID) {
		return true; // the pen's own reports make it again
	}
	const char *route = get_text(event, "to");
	if (!is_played(route)) {
		phase = TOUCH_CANCEL;
	}
	for (int index = 0; index < CONTACTS_MAX; index++) {
		struct finger *finger = &recorder->fingers[index];
		bool is_it = finger->is_down && finger->source == seen.source && finger->id == seen.id;
		if (phase == TOUCH_DOWN ? !finger->is_down : is_it) {
			*finger = seen;
			return add_change(recorder, event, phase, index);
		}
	}
	return true;
}

static bool handle_event(void *data, json_object *event) {
	struct recorder *recorder = data;
	if (strcmp(get_text(event, "event"), "touch") == 0) {
		return handle_touch(recorder, event);
	}
	if (strcmp(get_text(event, "event"), "pen") == 0) {
		return handle_pen(recorder, event);
	}
	if (strcmp(get_text(event, "event"), "keystroke") == 0) {
		return handle_keystroke(recorder, event);
	}
	// Losing focus ends a gesture without a click, and in a replay only a cancel does that.
	bool focused = json_object_get_boolean(json_object_object_get(event, "focused"));
	for (int index = 0; !focused && index < CONTACTS_MAX; index++) {
		if (recorder->fingers[index].is_down && !add_change(recorder, event, TOUCH_CANCEL, index)) {
			return false;
		}
	}
	return focused || release_keys(recorder, event);
}

/* A recording holds all that was typed. */
static void keep_private(FILE *stream) {
	struct stat file;
	if (fstat(fileno(stream), &file) == 0 && S_ISREG(file.st_mode)) {
		fchmod(fileno(stream), S_IRUSR | S_IWUSR);
	}
}

enum outcome record(struct session *session, FILE *stream, const char *name) {
	struct recorder recorder = {.stream = stream, .name = name, .start_us = NEVER};
	struct size screen_px;
	json_object *reply = NULL;
	keep_private(stream);
	enum outcome outcome = session_screen(session, &screen_px);
	outcome =
		outcome ? outcome : session_request(session, "subscribe touch focus keystroke", &reply);
	json_object_put(reply);
	if (outcome) {
		return outcome;
	}
	session_catch_signals(session);
	recorder.held_keys = json_object_new_object();
	bool complete = write_line(&recorder, trace_header(screen_px)) &&
		session_listen(session, handle_event, &recorder) == OUTCOME_OK && end_frame(&recorder);
	json_object_put(recorder.held_keys);
	return complete ? OUTCOME_OK : OUTCOME_ERROR;
}
