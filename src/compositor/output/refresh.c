#include "compositor/output/refresh.h"

#include "core/base/event.h"

enum { STEADY_ENOUGH = 4 };

// The stated period is not exact, so an old phase has drifted.
static const uint64_t STALE_AFTER_US = 1000000;

static bool is_on_the_beat(const struct refresh *refresh, uint64_t shown_us) {
	uint64_t tolerance_us = refresh->period_us / 8;
	return refresh_after_us(refresh, shown_us - tolerance_us) <= shown_us + tolerance_us;
}

void refresh_note(struct refresh *refresh, uint64_t shown_us, uint64_t period_us) {
	if (period_us == 0 || refresh->period_us == 0) {
		refresh->steady_count = 0;
	} else if (shown_us - refresh->last_us < STALE_AFTER_US) {
		refresh->steady_count = is_on_the_beat(refresh, shown_us)
			? refresh->steady_count + (refresh->steady_count < STEADY_ENOUGH)
			: 0;
	}
	refresh->last_us = shown_us;
	refresh->period_us = period_us;
}

bool refresh_is_known(const struct refresh *refresh, uint64_t now_us) {
	// A host may stamp its pictures by another clock than ours.
	uint64_t apart_us = later(now_us, refresh->last_us) - earlier(now_us, refresh->last_us);
	return refresh->steady_count == STEADY_ENOUGH && apart_us < STALE_AFTER_US;
}

uint64_t refresh_after_us(const struct refresh *refresh, uint64_t time_us) {
	uint64_t period_us = refresh->period_us;
	return time_us + (refresh->last_us % period_us + period_us - time_us % period_us) % period_us;
}
