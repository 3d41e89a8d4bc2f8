#include "compositor/output/display_lead.h"

#include "core/base/event.h"

enum { FIRST_GUESSES_A_REFRESH = 4 };

// All in pictures.
enum {
	FAR_SHORT_WITHIN = 4, // of another miss: a step was not enough
	HOLD_FOR = 256,
	RETRY_FOR = 256,
	FLOOR_FOR = 16384,
};

/* The picture was sent `margin_us` before the refresh that it missed. */
static void learn_from_miss(struct display_lead *display, uint64_t margin_us, uint64_t period_us) {
	uint64_t step_us = period_us / LEAD_STEPS_A_REFRESH;
	bool is_first = !display->has_missed;
	display->has_missed = true;
	if (is_first && display->enough_us > margin_us + 2 * step_us) {
		display->lead_us = later(display->lead_us, display->enough_us);
		return;
	}
	// A picture that was sent far ahead and still missed has met a hiccup.
	uint64_t lead_us = earlier(margin_us, display->lead_us + 2 * step_us) + step_us / 2;
	lead_us = later(lead_us, earlier(display->enough_us, lead_us + step_us));
	bool is_far_short = display->hold_left > HOLD_FOR - FAR_SHORT_WITHIN;
	display->lead_us = earlier(lead_us + (is_far_short ? 2 * step_us : 0), 2 * period_us);
	if (display->hold_left == 0 && display->retry_left > 0) {
		display->floor_us = display->lead_us;
		display->floor_left = FLOOR_FOR;
	}
	display->hold_left = HOLD_FOR;
	display->retry_left = RETRY_FOR;
}

static void slide(struct display_lead *display, uint64_t period_us) {
	uint64_t slide_us = period_us / LEAD_SLIDES_A_REFRESH;
	uint64_t least_us = later(display->floor_us, period_us / LEAD_STEPS_A_REFRESH);
	display->lead_us = later(display->lead_us, least_us + slide_us) - slide_us;
	display->retry_left -= display->retry_left > 0;
	display->floor_left -= display->floor_left > 0;
	if (display->floor_us && display->floor_left == 0) {
		display->floor_us = 0;
		display->retry_left = RETRY_FOR;
	}
}

void display_lead_learn(struct display_lead *display, uint64_t waited_us, uint64_t period_us) {
	if (display->lead_us == 0) {
		display->lead_us = period_us / FIRST_GUESSES_A_REFRESH;
		display->enough_us = period_us;
	}
	if (waited_us > display->lead_us + period_us) {
		learn_from_miss(display, waited_us - period_us, period_us);
		return;
	}
	display->enough_us = earlier(display->enough_us, waited_us);
	// A lead of over a refresh that this picture did not need came from a spike.
	if (waited_us < period_us && display->lead_us > period_us) {
		*display = (struct display_lead){.lead_us = waited_us, .enough_us = waited_us};
	}
	if (display->hold_left > 0) {
		display->hold_left--;
	} else {
		slide(display, period_us);
	}
}
