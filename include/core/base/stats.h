/* Counters. They only report: no decision reads them. */
#pragma once

#include <stdint.h>

struct filter_stats {
	uint64_t touch_events, fingers, gestures, cancels;
	uint64_t refused_gestures; // the queue was full, or the game was not reading
	uint64_t mended_dropouts;  // contacts that came back at once: dropouts and bounces
	uint64_t mended_phantoms, mended_jumps, stuck_contacts;
	uint64_t presses, releases, motions, merged_motions, wheel_notches;
	uint64_t game_frames;
	uint64_t press_wait_total_us, press_wait_max_us; // from recognition to sending
};
