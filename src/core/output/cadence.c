#include "core/output/cadence.h"

#include "core/base/event.h"

// The frame in progress may have read its input already, so only the one after it is proof.
static const uint64_t FRAMES_TO_SEE = 2;
// Xwayland holds a new window's second picture back until the first has shown, so it may be old.
static const uint64_t OPENING_FRAMES = 2;

/* The slowest frame, and a quarter more for jitter. */
static uint64_t patience_us(const struct pacing_settings *pacing) {
	return (uint64_t)(1.25e6 / pacing->slowest_fps);
}

void cadence_frame(struct cadence *cadence, const struct pacing_settings *pacing, uint64_t now_us) {
	// A desktop program draws once per event and then never again. Waiting for its second frame
	// would stretch a double click past its time limit.
	if (now_us - cadence->last_frame_us > patience_us(pacing)) {
		cadence->self_paced = now_us - cadence->last_sent_us > patience_us(pacing);
	} else if (cadence->sent_since_frame != 1) {
		cadence->self_paced = true;
	}
	cadence->frame_count++;
	cadence->last_frame_us = now_us;
	cadence->sent_since_frame = 0;
}

void cadence_expect_frames(struct cadence *cadence, uint64_t now_us) {
	cadence->self_paced = true;
	cadence->last_frame_us = now_us;
	cadence->opened_at_frame = cadence->frame_count + OPENING_FRAMES;
}

struct mark cadence_mark(struct cadence *cadence, uint64_t now_us) {
	cadence->last_sent_us = now_us;
	cadence->sent_since_frame++;
	uint64_t from_frame = later(cadence->frame_count, cadence->opened_at_frame);
	return (struct mark){now_us, from_frame + FRAMES_TO_SEE};
}

uint64_t cadence_seen_us(
	const struct cadence *cadence, const struct pacing_settings *pacing, struct mark mark) {
	if (mark.seen_at_frame == 0 || pacing->mode == PACING_OFF) {
		return 0;
	}
	uint64_t fixed_us = mark.sent_us + ms_to_us(pacing->step_ms);
	if (pacing->mode == PACING_FIXED) {
		return fixed_us;
	}
	// Frames prove nothing of a game that draws more often than it reads its input.
	if (cadence->frame_count >= mark.seen_at_frame) {
		return mark.sent_us + ms_to_us(pacing->min_step_ms);
	}
	return cadence->self_paced ? later(fixed_us, cadence->last_frame_us + patience_us(pacing))
							   : fixed_us;
}

uint64_t cadence_frame_after_us(
	const struct cadence *cadence, const struct pacing_settings *pacing, uint64_t time_us) {
	bool waits = pacing->mode != PACING_OFF && pacing->mode != PACING_FIXED &&
		cadence->self_paced && cadence->last_frame_us < time_us;
	return waits ? later(time_us, cadence->last_frame_us + patience_us(pacing)) : time_us;
}
