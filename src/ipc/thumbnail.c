#include "ipc/thumbnail.h"

#include <stdlib.h>

#include "ipc/run.h"
#include "ipc/wire/base64.h"

enum { POLL_US = 1000 };

static json_object *read_reply(const struct job *job, struct wlr_renderer *renderer) {
	const struct thumbnail *thumbnail = &job->thumbnail;
	uint8_t *grey = thumbnail_read(thumbnail, renderer);
	if (!grey) {
		return reply_error("failed", "thumbnail: the renderer cannot read the picture back");
	}
	char *text = base64_encode(grey, (size_t)thumbnail->width * (size_t)thumbnail->height);
	json_object *reply = reply_ok();
	put_count(reply, "time_us", job->drawn_us);
	put_count(reply, "game_frames", job->drawn_frames);
	put_number(reply, "width", thumbnail->width);
	put_number(reply, "height", thumbnail->height);
	put(reply, "grey", json_object_new_string(text));
	free(text);
	free(grey);
	return reply;
}

static json_object *begin(const struct ipc_subjects *subjects, struct job *job) {
	struct rect game_px = filter_facts(subjects->filter)->screen.game_px;
	if (rect_empty(game_px) || !subjects->outputs->chosen) {
		return reply_error(
			"undelivered", "thumbnail: the game has no window, or there is no screen");
	}
	job->drawn_us = clock_now_us();
	job->drawn_frames = filter_stats(subjects->filter)->game_frames;
	if (!thumbnail_begin(&job->thumbnail, subjects->picture, subjects->outputs->chosen, game_px,
			job->command.side_px)) {
		return reply_error("failed", "thumbnail: the renderer cannot draw it");
	}
	return NULL;
}

json_object *thumbnail_run(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct job *job = &client->job;
	json_object *reply = job->thumbnail.buffer ? NULL : begin(subjects, job);
	if (!reply && !thumbnail_is_drawn(&job->thumbnail)) {
		job->due_us = clock_now_us() + POLL_US;
		return NULL;
	}
	if (!reply) {
		reply = read_reply(job, subjects->platform->renderer);
	}
	thumbnail_finish(&job->thumbnail);
	return reply;
}
