#include "compositor/output/display_lead.h"

#include "core/base/event.h"

static const uint64_t DOUBT_US = 750000; // of drawing early, which outlasts most spikes
static const uint64_t FLOOR_STANDS_US = 120000000;
static const uint64_t FIRST_SLIDE_US = 1000000; // within which a miss is no hiccup

// With each picture the lead slides down by a step, and the floor by this share of a refresh.
enum { FLOOR_SLIDES_A_REFRESH = 4096 };

static uint64_t lowered_us(uint64_t value_us, uint64_t by_us, uint64_t least_us) {
	return later(value_us, least_us + by_us) - by_us;
}

bool display_lead_is_full(const struct display_lead *display, uint64_t period_us) {
	return display->lead_us == 0 || display->lead_us >= period_us;
}

void display_lead_note_hit(struct display_lead *display, uint64_t margin_us, uint64_t period_us) {
	if (display->lead_us == 0) {
		*display = (struct display_lead){.lead_us = period_us / 3,
			.floor_us = period_us / LEAD_STEPS_A_REFRESH,
			.calm_us = FLOOR_STANDS_US - FIRST_SLIDE_US};
	}
	display->calm_us += period_us;
	if (display->calm_us > FLOOR_STANDS_US) {
		display->floor_us = lowered_us(display->floor_us, period_us / FLOOR_SLIDES_A_REFRESH,
			period_us / LEAD_STEPS_A_REFRESH);
	}
	if (display->calm_us > DOUBT_US) {
		display->proven_floor_us = display->floor_us;
	}
	// A picture that was sent far ahead of the lead proves nothing about it.
	if (display->calm_us > DOUBT_US && margin_us < display->lead_us + period_us / 4) {
		display->lead_us =
			lowered_us(display->lead_us, period_us / LEAD_STEPS_A_REFRESH, display->floor_us);
	}
}

void display_lead_note_miss(struct display_lead *display, uint64_t margin_us, uint64_t period_us) {
	uint64_t step_us = period_us / LEAD_STEPS_A_REFRESH;
	margin_us = later(margin_us, display->lead_us);
	bool is_hiccup =
		display->calm_us >= FLOOR_STANDS_US && margin_us < display->floor_us + step_us / 2;
	if (display->calm_us < DOUBT_US) {
		display->lead_us = period_us;
	} else if (!is_hiccup) {
		// Longer work varies more, so the floor rises by a share.
		display->lead_us = earlier(margin_us + margin_us / 8 + step_us, period_us);
		display->floor_us = display->lead_us;
	}
	display->calm_us = 0;
}

void display_lead_note_spike(struct display_lead *display, uint64_t period_us) {
	display->floor_us = display->proven_floor_us;
	display->lead_us = period_us;
	display->calm_us = 0;
}
