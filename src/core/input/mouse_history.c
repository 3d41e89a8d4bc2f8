#include "core/input/mouse_history.h"

/* A step that seems further ahead than this is an old one, from before the clock wrapped. */
static const uint32_t MAX_AHEAD_MS = 1000;

static const struct mouse_history_step *step_back(
	const struct mouse_history *history, uint64_t back) {
	return &history->steps[(history->count - 1 - back) % MOUSE_HISTORY_LENGTH];
}

void mouse_history_add(struct mouse_history *history, uint32_t time_ms, struct point output_px) {
	history->steps[history->count++ % MOUSE_HISTORY_LENGTH] =
		(struct mouse_history_step){time_ms, output_px};
}

struct point mouse_history_end(const struct mouse_history *history) {
	return step_back(history, 0)->output_px;
}

struct point mouse_history_at(const struct mouse_history *history, uint32_t time_ms) {
	const struct mouse_history_step *found = step_back(history, 0);
	for (uint64_t back = 1; back < history->count && back < MOUSE_HISTORY_LENGTH; back++) {
		const struct mouse_history_step *earlier = step_back(history, back);
		bool found_is_later = found->time_ms != time_ms && found->time_ms - time_ms <= MAX_AHEAD_MS;
		if (!found_is_later && earlier->time_ms != time_ms) {
			break;
		}
		found = earlier;
	}
	return found->output_px;
}
