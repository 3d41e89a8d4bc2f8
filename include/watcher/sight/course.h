/* The recent past of a pan, as the compositor told of it. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

enum { MOMENTS_MAX = 512 };

struct moment {
	uint64_t time_us;
	struct point sent;
	double game_frames;
};

/* A zeroed one with a frame time is empty. */
struct course {
	uint32_t serial;
	bool is_timed, is_held, is_busy;
	bool is_over; // a new touch has stopped it
	struct point wanted_px;
	uint64_t sent_us; // when the last was sent
	double frame_ms;  // the game's
	struct moment last_frame;
	int count;
	struct moment moments[MOMENTS_MAX]; // a ring
};

void course_add(struct course *course, struct moment moment);
struct point course_sent(const struct course *course, uint64_t time_us);
/* From sending something to a picture that answers it. Rather too long than too short. */
uint64_t course_lag_us(const struct course *course);
