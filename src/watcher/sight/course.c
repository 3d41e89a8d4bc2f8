#include "watcher/sight/course.h"

#include <math.h>
#include <stddef.h>

static const double SHORTEST_FRAME_MS = 12;
// A game that draws only what changes would otherwise seem very slow.
static const double LONGEST_FRAME_MS = 200;
static const double COMPOSING_MS = 25;
static const double UNHEARD_MS = 100; // of a pan that began before the watcher did

static const struct moment *moment_at(const struct course *course, int index) {
	return &course->moments[index % MOMENTS_MAX];
}

static void time_frames(struct course *course, struct moment moment) {
	double frames = moment.game_frames - course->last_frame.game_frames;
	if (frames > 0 && course->last_frame.time_us) {
		double frame_ms = (double)(moment.time_us - course->last_frame.time_us) / 1e3 / frames;
		course->frame_ms +=
			(clamp(frame_ms, SHORTEST_FRAME_MS, LONGEST_FRAME_MS) - course->frame_ms) / 4;
	}
	if (frames > 0) {
		course->last_frame = moment;
	}
}

void course_add(struct course *course, struct moment moment) {
	if (course->count == 0) {
		double sending_ms =
			course->is_timed ? fmax(fabs(moment.sent.x), fabs(moment.sent.y)) : UNHEARD_MS;
		course->moments[course->count++] =
			(struct moment){.time_us = moment.time_us - 1 - (uint64_t)(sending_ms * 1e3)};
		course->last_frame = (struct moment){.game_frames = moment.game_frames};
		course->sent_us = moment.time_us;
	}
	if (!point_equal(moment.sent, moment_at(course, course->count - 1)->sent)) {
		course->sent_us = moment.time_us;
	}
	time_frames(course, moment);
	course->moments[course->count++ % MOMENTS_MAX] = moment;
}

struct point course_sent(const struct course *course, uint64_t time_us) {
	int first = course->count > MOMENTS_MAX ? course->count - MOMENTS_MAX : 0;
	const struct moment *after = NULL;
	for (int i = course->count - 1; i >= first; i--) {
		const struct moment *before = moment_at(course, i);
		if (before->time_us <= time_us && !after) {
			return before->sent;
		}
		if (before->time_us <= time_us) {
			double share =
				(double)(time_us - before->time_us) / (double)(after->time_us - before->time_us);
			return point_add(
				before->sent, point_scale(point_sub(after->sent, before->sent), share));
		}
		after = before;
	}
	return after ? after->sent : (struct point){0, 0};
}

uint64_t course_lag_us(const struct course *course) {
	return (uint64_t)((1.75 * course->frame_ms + COMPOSING_MS) * 1e3);
}
