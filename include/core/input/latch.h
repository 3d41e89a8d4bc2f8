/* Latches: a tap holds one for the next key or gesture, and a double tap until it is tapped again.
 */
#pragma once

#include "core/base/settings.h"

enum latch { LATCH_OFF, LATCH_ONCE, LATCH_LOCKED };

/* Indexed by whatever their owner has: controls, or the codes of keys. */
struct latches {
	void (*changed)(struct latches *latches, int index, enum latch old); // may be NULL
	uint8_t states[CONTROLS_MAX];                                        // enum latch
	uint8_t finger_counts[CONTROLS_MAX];
	int last_index; // of the one that was latched last, and when
	uint32_t last_ms;
	bool are_spent; // they have modified something, and end when it does
};

void latches_land(struct latches *latches, int index, uint32_t now_ms, int double_tap_ms);
void latches_lift(struct latches *latches, int index, bool cancelled);
/* Ends those that last for one use, if they have been used. */
void latches_end_spent(struct latches *latches);
void latches_set(struct latches *latches, int index, enum latch latch);
