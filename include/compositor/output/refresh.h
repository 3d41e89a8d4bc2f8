/* When the display refreshes, learned from the times at which pictures showed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct refresh {
	uint64_t last_us;
	uint64_t period_us; // 0: the display has not said, or it varies
	int steady_count;   // of pictures in a row that showed on the beat
};

void refresh_note(struct refresh *refresh, uint64_t shown_us, uint64_t period_us);
/* Whether the display keeps a beat, and has lately been heard from. */
bool refresh_is_known(const struct refresh *refresh, uint64_t now_us);
/* The first refresh at or after that time. There must be a period. */
uint64_t refresh_after_us(const struct refresh *refresh, uint64_t time_us);
