/* Sends a recording ahead as `touch after` and `pen after` commands, so that tapbooth keeps the
 * time. */
#include <math.h>

#include "ctl/ctl.h"
#include "ctl/recording.h"

/* Seconds of a common touchscreen: this program may be held up that long without harm. */
enum { FRAMES_AHEAD = 256 };

struct player {
	struct session *session;
	double speed;
	uint64_t last_time_us;
	bool was_keystroke;
	uint64_t commands, replies;
	uint64_t frames, fingers, ignored_fingers, pen_reports;
	enum outcome outcome;
};

static bool await_replies(struct player *player, uint64_t left_ahead) {
	while (!player->outcome && player->commands - player->replies > left_ahead) {
		json_object *reply = NULL;
		player->outcome = session_await(player->session, &reply);
		const json_object *ignored = json_object_object_get(reply, "ignored");
		player->ignored_fingers += ignored ? json_object_array_length(ignored) : 0;
		player->replies++;
		json_object_put(reply);
	}
	return !player->outcome;
}

static bool send_line(struct player *player, const char *line) {
	session_send(player->session, line);
	player->commands++;
	return await_replies(player, FRAMES_AHEAD);
}

static bool play_fingers(struct player *player, const struct frame *frame, double gap_ms) {
	char line[CHANGES_MAX * 64];
	int length = sprintf(line, "touch after %.3f", gap_ms);
	for (int i = 0; i < frame->count; i++) {
		const struct touch *change = &frame->changes[i];
		length += sprintf(line + length, " %s %d", phase_names[change->phase], change->id);
		if (phase_has_point(change->phase)) {
			length +=
				sprintf(line + length, " %.10g %.10g", change->output_px.x, change->output_px.y);
		}
		if (change->phase == TOUCH_DOWN) {
			player->fingers++;
		}
	}
	return send_line(player, line);
}

static bool play_pen(struct player *player, const struct pen_report *pen, double gap_ms) {
	char line[128];
	int length = sprintf(line, "pen after %.3f", gap_ms);
	if (pen->in_range) {
		length += sprintf(line + length, " %.10g %.10g", pen->output_px.x, pen->output_px.y);
	} else {
		length += sprintf(line + length, " away");
	}
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (pen->pressed[which]) {
			length += sprintf(line + length, " %s", pen_switch_name(which));
		}
	}
	player->pen_reports++;
	return send_line(player, line);
}

static bool play_keystroke(struct player *player, const struct frame *frame) {
	char line[8 * TYPED_MAX_BYTES];
	if (frame->key) {
		snprintf(line, sizeof line, "key %s %s", frame->key, frame->is_pressed ? "down" : "up");
	} else {
		json_object *text = json_text(frame->text);
		snprintf(line, sizeof line, "type %s", json_line(text));
		json_object_put(text);
	}
	return send_line(player, line);
}

/* Fingers and pens are timed from their last frame, so the gaps around a key are slept. */
static bool sleep_around_keys(struct player *player, bool is_keystroke, double *gap_ms) {
	bool sleeps = is_keystroke || player->was_keystroke;
	player->was_keystroke = is_keystroke;
	if (!sleeps) {
		return true;
	}
	char line[64];
	snprintf(line, sizeof line, "sleep %.3f", *gap_ms);
	*gap_ms = 0;
	return send_line(player, line);
}

static bool play(void *data, const struct frame *frame) {
	struct player *player = data;
	bool has_gap = player->frames && frame->time_us > player->last_time_us;
	double gap_ms = has_gap ? (double)(frame->time_us - player->last_time_us) / 1000 : 0;
	gap_ms = fmin(gap_ms / player->speed, DURATION_MAX_MS);
	player->last_time_us = frame->time_us;
	player->frames++;
	bool is_keystroke = frame->key || frame->text;
	if (!sleep_around_keys(player, is_keystroke, &gap_ms) ||
		(is_keystroke && !play_keystroke(player, frame))) {
		return false;
	}
	if (frame->has_pen && !play_pen(player, &frame->pen, gap_ms)) {
		return false;
	}
	return !frame->count || play_fingers(player, frame, frame->has_pen ? 0 : gap_ms);
}

static enum outcome summarise(const struct player *player, const char *format, const char *name) {
	if (player->fingers && !player->pen_reports && player->ignored_fingers == player->fingers) {
		complain("%s: the game got none of its fingers; see focus and picture in status", name);
		return OUTCOME_REFUSED;
	}
	json_object *summary = json_object_new_object();
	put_bool(summary, "ok", true);
	put_text(summary, "format", format);
	put_count(summary, "frames", player->frames);
	put_count(summary, "fingers", player->fingers);
	put_count(summary, "ignored_fingers", player->ignored_fingers);
	if (player->pen_reports) {
		put_count(summary, "pen_reports", player->pen_reports);
	}
	print_message(player->session->style, summary);
	json_object_put(summary);
	return OUTCOME_OK;
}

enum outcome replay(struct session *session, const struct recording_files *files, double speed) {
	struct player player = {.session = session, .speed = speed};
	struct recording recording = {.text.stream = files->first.stream,
		.events_stream = files->events.stream,
		.play = play,
		.data = &player};
	player.outcome = session_screen(session, &recording.screen_px);
	bool complete = !player.outcome && recording_play(&recording);
	if (!await_replies(&player, 0)) {
		return player.outcome;
	}
	bool reached_events = recording.text.stream == files->events.stream;
	const char *name = reached_events ? files->events.name : files->first.name;
	if (!complete) {
		return complain_of_text(&recording.text, name);
	}
	json_object *reply = NULL;
	enum outcome outcome = session_request(session, "wait idle 60000", &reply);
	json_object_put(reply);
	return outcome ? outcome : summarise(&player, recording.format, name);
}
