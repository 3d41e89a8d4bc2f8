/* Multi-touch protocol A lists every contact anew in each frame, in any order, often without ids.
 */
#include <math.h>

#include "ctl/touchscreen.h"

// No finger crosses this share of the touchscreen between two reports.
static const double JUMP_SHARE = 0.25;

/* As a share of the touchscreen; infinite if they cannot be one finger. */
static double distance(const struct touchscreen *touchscreen, const struct touchscreen_slot *old,
	const struct touchscreen_slot *listed) {
	if (old->tracking_id >= 0 && listed->tracking_id >= 0) {
		return old->tracking_id == listed->tracking_id ? 0 : INFINITY;
	}
	double shares[AXIS_COUNT];
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		const struct touchscreen_range *range = &touchscreen->multi_ranges[axis];
		shares[axis] = ((double)old->position.units[axis] - listed->position.units[axis]) /
			((double)range->maximum - range->minimum);
	}
	double share = hypot(shares[AXIS_X], shares[AXIS_Y]);
	return share <= JUMP_SHARE ? share : INFINITY;
}

/* Pairs the closest of the slots and listed contacts that are left. Returns false if none is. */
static bool match_closest(struct touchscreen *touchscreen, bool slot_is_taken[CONTACTS_MAX]) {
	double least = INFINITY;
	int best_slot = -1;
	struct touchscreen_slot *best = NULL;
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (!touchscreen->slots[slot].tracked || slot_is_taken[slot]) {
			continue;
		}
		for (int i = 0; i < touchscreen->listed_count; i++) {
			struct touchscreen_slot *listed = &touchscreen->listed[i];
			double share = listed->tracked
				? distance(touchscreen, &touchscreen->slots[slot], listed)
				: INFINITY;
			if (share < least) {
				least = share;
				best_slot = slot;
				best = listed;
			}
		}
	}
	if (!best) {
		return false;
	}
	struct touchscreen_slot *kept = &touchscreen->slots[best_slot];
	best->position.moved = best->position.units[AXIS_X] != kept->position.units[AXIS_X] ||
		best->position.units[AXIS_Y] != kept->position.units[AXIS_Y];
	kept->position = best->position;
	kept->palm = best->palm;
	slot_is_taken[best_slot] = true;
	best->tracked = false;
	return true;
}

void touchscreen_match_listed(struct touchscreen *touchscreen) {
	bool slot_is_taken[CONTACTS_MAX] = {false};
	while (match_closest(touchscreen, slot_is_taken)) {
	}
	int next = 0;
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (slot_is_taken[slot]) {
			continue;
		}
		while (next < touchscreen->listed_count && !touchscreen->listed[next].tracked) {
			next++;
		}
		touchscreen->slots[slot] = (struct touchscreen_slot){0};
		if (next < touchscreen->listed_count) {
			touchscreen->slots[slot] = touchscreen->listed[next++];
			touchscreen->slots[slot].replaced = true;
		}
	}
	touchscreen->listed_count = 0;
	touchscreen->listed[0] = (struct touchscreen_slot){0};
}
