/*
 * How long before a refresh the display needs its picture, for a GPU's work or a host's. Only a
 * miss reveals that, and a miss repeats a picture. So the lead slides down from a first guess
 * until one miss, tries once more in case that was a hiccup, and then holds for minutes. A guess
 * that was far too short starts the slide again, from a margin that is known to be enough.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The lead is at least one step. While it slides, it loses one slide with each picture. */
enum { LEAD_STEPS_A_REFRESH = 16, LEAD_SLIDES_A_REFRESH = 32 };

struct display_lead {
	uint64_t lead_us;                      // 0 before the first picture
	uint64_t enough_us;                    // the least margin with which a picture has shown
	uint64_t floor_us;                     // a retry has shown that the display needs this much
	int hold_left, retry_left, floor_left; // in pictures
	bool has_missed;
};

/* A picture has shown, `waited_us` after it was sent. */
void display_lead_learn(struct display_lead *display, uint64_t waited_us, uint64_t period_us);
