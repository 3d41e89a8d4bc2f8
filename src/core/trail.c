#include "core/trail.h"

/* A step that seems further ahead than this is an old one, from before the clock wrapped. */
static const uint32_t MAX_AHEAD_MS = 1000;

static const struct trail_step *step_back(const struct trail *trail, uint64_t back) {
	return &trail->steps[(trail->count - 1 - back) % TRAIL_LENGTH];
}

void trail_add(struct trail *trail, uint32_t time_ms, struct point output_px) {
	trail->steps[trail->count++ % TRAIL_LENGTH] = (struct trail_step){time_ms, output_px};
}

struct point trail_end(const struct trail *trail) {
	return step_back(trail, 0)->output_px;
}

struct point trail_at(const struct trail *trail, uint32_t time_ms) {
	const struct trail_step *found = step_back(trail, 0);
	for (uint64_t back = 1; back < trail->count && back < TRAIL_LENGTH; back++) {
		const struct trail_step *earlier = step_back(trail, back);
		bool found_is_later = found->time_ms != time_ms && found->time_ms - time_ms <= MAX_AHEAD_MS;
		if (!found_is_later && earlier->time_ms != time_ms) {
			break;
		}
		found = earlier;
	}
	return found->output_px;
}
