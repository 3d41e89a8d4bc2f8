#include "compositor/output/allowance.h"

#include "core/base/event.h"

enum { RECENT_FRAMES = 16 };

void allowance_add(struct allowance *allowance, uint64_t cost_us) {
	allowance->costs_us[allowance->next] = (uint32_t)earlier(cost_us, UINT32_MAX);
	allowance->next = (allowance->next + 1) % ALLOWANCE_FRAMES;
}

static uint64_t cost_us_at(const struct allowance *allowance, unsigned age) {
	return allowance->costs_us[(allowance->next + ALLOWANCE_FRAMES - 1 - age) % ALLOWANCE_FRAMES];
}

static uint64_t highest_in_span_us(const struct allowance *allowance, unsigned first_age) {
	uint64_t highest_us = 0;
	for (unsigned age = first_age; age < first_age + RECENT_FRAMES; age++) {
		highest_us = later(highest_us, cost_us_at(allowance, age));
	}
	return highest_us;
}

/* Each span counts once, so that one run of slow frames, as at a game's start, is one hiccup. */
uint64_t allowance_us(const struct allowance *allowance) {
	uint64_t highest_us = 0;
	uint64_t second_us = 0;
	uint64_t third_us = 0;
	for (unsigned age = 0; age < ALLOWANCE_FRAMES; age += RECENT_FRAMES) {
		uint64_t cost_us = highest_in_span_us(allowance, age);
		third_us = later(third_us, earlier(second_us, cost_us));
		second_us = later(second_us, earlier(highest_us, cost_us));
		highest_us = later(highest_us, cost_us);
	}
	return later(highest_in_span_us(allowance, 0), third_us);
}

uint64_t allowance_least_us(const struct allowance *allowance) {
	uint64_t least_us = NEVER;
	for (unsigned age = 0; age < RECENT_FRAMES; age++) {
		least_us = earlier(least_us, cost_us_at(allowance, age));
	}
	return least_us;
}
