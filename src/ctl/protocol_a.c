/* Multi-touch protocol A lists every contact anew in each frame, in any order, often without ids.
 */
#include <math.h>

#include "ctl/panel.h"

// No finger crosses this share of the panel between two reports.
static const double JUMP_SHARE = 0.25;

/* As a share of the panel; infinite if they cannot be one finger. */
static double distance(
	const struct panel *panel, const struct panel_slot *old, const struct panel_slot *listed) {
	if (old->tracking_id >= 0 && listed->tracking_id >= 0) {
		return old->tracking_id == listed->tracking_id ? 0 : INFINITY;
	}
	double shares[AXIS_COUNT];
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		const struct panel_range *range = &panel->multi_ranges[axis];
		shares[axis] = ((double)old->position.units[axis] - listed->position.units[axis]) /
			((double)range->maximum - range->minimum);
	}
	double share = hypot(shares[AXIS_X], shares[AXIS_Y]);
	return share <= JUMP_SHARE ? share : INFINITY;
}

/* Pairs the closest of the slots and listed contacts that are left. Returns false if none is. */
static bool match_closest(struct panel *panel, bool slot_is_taken[CONTACTS_MAX]) {
	double least = INFINITY;
	int best_slot = -1;
	struct panel_slot *best = NULL;
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (!panel->slots[slot].tracked || slot_is_taken[slot]) {
			continue;
		}
		for (int i = 0; i < panel->listed_count; i++) {
			struct panel_slot *listed = &panel->listed[i];
			double share =
				listed->tracked ? distance(panel, &panel->slots[slot], listed) : INFINITY;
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
	struct panel_slot *kept = &panel->slots[best_slot];
	best->position.moved = best->position.units[AXIS_X] != kept->position.units[AXIS_X] ||
		best->position.units[AXIS_Y] != kept->position.units[AXIS_Y];
	kept->position = best->position;
	kept->palm = best->palm;
	slot_is_taken[best_slot] = true;
	best->tracked = false;
	return true;
}

void panel_match_listed(struct panel *panel) {
	bool slot_is_taken[CONTACTS_MAX] = {false};
	while (match_closest(panel, slot_is_taken)) {
	}
	int next = 0;
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (slot_is_taken[slot]) {
			continue;
		}
		while (next < panel->listed_count && !panel->listed[next].tracked) {
			next++;
		}
		panel->slots[slot] = (struct panel_slot){0};
		if (next < panel->listed_count) {
			panel->slots[slot] = panel->listed[next++];
			panel->slots[slot].replaced = true;
		}
	}
	panel->listed_count = 0;
	panel->listed[0] = (struct panel_slot){0};
}
