/*
 * Turns a device's kernel events into frames. It reads both multi-touch protocols, single-touch
 * touchscreens and pens; each protocol fills the same slots.
 */
#pragma once

#include <linux/input.h>

#include "ctl/recording.h"

enum axis { AXIS_X, AXIS_Y, AXIS_COUNT };

struct touchscreen_range {
	bool present;
	int32_t minimum, maximum;
};

/* The kernel reports only changes, so a coordinate may not be known yet. */
struct touchscreen_position {
	bool known[AXIS_COUNT];
	int32_t units[AXIS_COUNT];
	bool moved; // since the last frame
};

struct touchscreen_slot {
	bool tracked, replaced; // the kernel has a contact here; it is a new one since the last frame
	bool palm, disowned;
	int32_t tracking_id; // negative if the touchscreen gives none
	struct touchscreen_position position;
};

/* Starts as all zeros but for `recording`. */
struct touchscreen {
	struct recording *recording;

	// The description.
	struct touchscreen_range multi_ranges[AXIS_COUNT], single_ranges[AXIS_COUNT];
	bool has_slots, is_indirect, is_direct;
	bool lists_keys, has_key[KEY_CNT];

	// The state.
	bool dropping; // the kernel has lost events, so this frame is incomplete
	bool key_is_down[KEY_CNT];
	struct touchscreen_position single; // of a pen, or of a single-touch screen's finger
	int slot;
	struct touchscreen_slot slots[FINGER_IDS];
	int listed_count; // protocol A: the contacts of this frame so far, then the one being described
	struct touchscreen_slot listed[CONTACTS_MAX + 1];
};

/* Numbers as both file formats give them. */
struct kernel_event {
	int64_t seconds, microseconds, type, code, value;
};

void touchscreen_add_axis(
	struct touchscreen *touchscreen, int64_t code, int64_t minimum, int64_t maximum);
void touchscreen_add_key(struct touchscreen *touchscreen, int64_t code);
void touchscreen_add_property(struct touchscreen *touchscreen, int64_t property);
/* What the described device is, if it cannot be played; else NULL. */
const char *touchscreen_objection(const struct touchscreen *touchscreen);
/* Only for a touchscreen without objection. Returns false to stop. */
bool touchscreen_event(struct touchscreen *touchscreen, const struct kernel_event *event);

/* protocol_a.c: gives each listed contact the slot that it had, and frees the other slots. */
void touchscreen_match_listed(struct touchscreen *touchscreen);
