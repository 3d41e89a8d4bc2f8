#include "core/input/latch.h"

void latches_set(struct latches *latches, int index, enum latch latch) {
	enum latch old = latches->states[index];
	latches->states[index] = (uint8_t)latch;
	if (old != latch && latches->changed) {
		latches->changed(latches, index, old);
	}
}

void latches_land(struct latches *latches, int index, uint32_t now_ms, int double_tap_ms) {
	latches->finger_counts[index]++;
	if (latches->states[index] == LATCH_OFF) {
		latches_end_spent(latches);
		latches_set(latches, index, LATCH_ONCE);
		latches->last_index = index;
		latches->last_ms = now_ms;
		return;
	}
	bool locks = latches->states[index] == LATCH_ONCE && index == latches->last_index &&
		now_ms - latches->last_ms <= (uint32_t)double_tap_ms;
	latches_set(latches, index, locks ? LATCH_LOCKED : LATCH_OFF);
}

void latches_lift(struct latches *latches, int index, bool cancelled) {
	latches->finger_counts[index] -= latches->finger_counts[index] > 0;
	if (cancelled) {
		latches_set(latches, index, LATCH_OFF);
	}
}

void latches_end_spent(struct latches *latches) {
	if (!latches->are_spent) {
		return;
	}
	latches->are_spent = false;
	for (int i = 0; i < CONTROLS_MAX; i++) {
		// Under a finger it acts as a real modifier, and ends with the lift.
		if (latches->states[i] == LATCH_ONCE && latches->finger_counts[i] > 0) {
			latches->are_spent = true;
		} else if (latches->states[i] == LATCH_ONCE) {
			latches_set(latches, i, LATCH_OFF);
		}
	}
}
