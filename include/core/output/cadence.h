/* Judges from the game's commits when it has had a whole frame to see something. */
#pragma once

#include "core/base/settings.h"

struct cadence {
	uint64_t frame_count;
	uint64_t opened_at_frame; // frames up to this one prove nothing
	uint64_t last_frame_us, last_sent_us;
	unsigned sent_since_frame;
	bool self_paced; // it draws in a loop, rather than once in answer to each event
};

/* When something was sent. A zeroed mark stands for nothing, and counts as seen. */
struct mark {
	uint64_t sent_us;
	uint64_t seen_at_frame;
};

void cadence_frame(struct cadence *cadence, const struct pacing_settings *pacing, uint64_t now_us);
/* A window that is new, or back in focus, counts as drawing until it proves otherwise. */
void cadence_expect_frames(struct cadence *cadence, uint64_t now_us);
struct mark cadence_mark(struct cadence *cadence, uint64_t now_us);
/* When the mark counts as seen if no more frames come. */
uint64_t cadence_seen_us(
	const struct cadence *cadence, const struct pacing_settings *pacing, struct mark mark);
/* The first frame at or after that time, or when to stop waiting for it. */
uint64_t cadence_frame_after_us(
	const struct cadence *cadence, const struct pacing_settings *pacing, uint64_t time_us);
