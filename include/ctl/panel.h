/* Turns a touchscreen's kernel events, in the slotted multi-touch protocol, into frames. */
#pragma once

#include "ctl/recording.h"

struct panel_slot {
	bool tracked, replaced; // the kernel has a contact here; it is a new one since the last frame
	bool moved, palm, disowned;
	int32_t tracking_id;
	bool known[2];
	int32_t position[2];
};

/* Starts as all zeros but for `recording`. */
struct panel {
	struct recording *recording;
	bool has_slots, has_single_touch, is_touchpad;
	struct {
		bool present;
		int32_t minimum, maximum;
	} axes[2];
	int slot;
	bool dropping; // the kernel has lost events, so this frame is incomplete
	struct panel_slot slots[FINGER_IDS];
};

/* Numbers as both file formats give them. */
struct kernel_event {
	int64_t seconds, microseconds, type, code, value;
};

void panel_add_axis(struct panel *panel, int64_t code, int64_t minimum, int64_t maximum);
void panel_add_property(struct panel *panel, int64_t property);
/* What the described device is, if it cannot be played; else NULL. */
const char *panel_objection(const struct panel *panel);
/* Only for a panel without objection. Returns false to stop. */
bool panel_event(struct panel *panel, const struct kernel_event *event);
