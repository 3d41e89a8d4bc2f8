/* Sends a recording ahead as `touch after` commands, so that tapbooth keeps the time. */
#include <math.h>

#include "ctl/ctl.h"
#include "ctl/recording.h"

/* Seconds of a common panel: this program may be held up that long without harm. */
enum { FRAMES_AHEAD = 256 };

struct player {
	struct session *session;
	double speed;
	uint64_t last_time_us;
	uint64_t frames, replies, fingers, ignored_fingers;
	enum outcome outcome;
};

static bool await_replies(struct player *player, uint64_t left_ahead) {
	while (!player->outcome && player->frames - player->replies > left_ahead) {
		json_object *reply = NULL;
		player->outcome = session_await(player->session, &reply);
		const json_object *ignored = json_object_object_get(reply, "ignored");
		player->ignored_fingers += ignored ? json_object_array_length(ignored) : 0;
		player->replies++;
		json_object_put(reply);
	}
	return !player->outcome;
}

static bool play(void *data, const struct frame *frame) {
	struct player *player = data;
	bool has_gap = player->frames && frame->time_us > player->last_time_us;
	double gap_ms = has_gap ? (double)(frame->time_us - player->last_time_us) / 1000 : 0;
	char line[CHANGES_MAX * 64];
	int length = sprintf(line, "touch after %.3f", fmin(gap_ms / player->speed, DURATION_MAX_MS));
	for (int i = 0; i < frame->count; i++) {
		const struct touch *change = &frame->changes[i];
		length += sprintf(line + length, " %s %d", phase_names[change->phase], change->id);
		if (phase_has_point(change->phase)) {
			length +=
				sprintf(line + length, " %.10g %.10g", change->output_px.x, change->output_px.y);
		}
		player->fingers += change->phase == TOUCH_DOWN;
	}
	session_send(player->session, line);
	player->last_time_us = frame->time_us;
	player->frames++;
	return await_replies(player, FRAMES_AHEAD);
}

static enum outcome summarise(const struct player *player, const char *format, const char *name) {
	if (player->fingers && player->ignored_fingers == player->fingers) {
		complain("%s: the game got none of its fingers; see focus and picture in status", name);
		return OUTCOME_REFUSED;
	}
	json_object *summary = json_object_new_object();
	put_bool(summary, "ok", true);
	put_text(summary, "format", format);
	put_count(summary, "frames", player->frames);
	put_count(summary, "fingers", player->fingers);
	put_count(summary, "ignored_fingers", player->ignored_fingers);
	print_message(player->session->style, summary);
	json_object_put(summary);
	return OUTCOME_OK;
}

enum outcome replay(struct session *session, FILE *stream, const char *name, double speed) {
	struct player player = {.session = session, .speed = speed};
	struct recording recording = {.text.stream = stream, .play = play, .data = &player};
	player.outcome = session_screen(session, &recording.screen_px);
	bool complete = !player.outcome && recording_play(&recording);
	if (!await_replies(&player, 0)) {
		return player.outcome;
	}
	if (!complete) {
		return complain_of_text(&recording.text, name);
	}
	json_object *reply = NULL;
	enum outcome outcome = session_request(session, "wait idle 60000", &reply);
	json_object_put(reply);
	return outcome ? outcome : summarise(&player, recording.format, name);
}
