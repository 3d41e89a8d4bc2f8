#include "ctl/panel.h"

#include <linux/input.h>

static bool fits_32_bits(int64_t value) {
	return value >= INT32_MIN && value <= INT32_MAX;
}

void panel_add_axis(struct panel *panel, int64_t code, int64_t minimum, int64_t maximum) {
	panel->has_slots |= code == ABS_MT_SLOT;
	panel->has_single_touch |= code == ABS_X;
	if (code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y) {
		int axis = code == ABS_MT_POSITION_Y;
		bool fits = fits_32_bits(minimum) && fits_32_bits(maximum);
		panel->axes[axis].present = true;
		panel->axes[axis].minimum = fits ? (int32_t)minimum : 0;
		panel->axes[axis].maximum = fits ? (int32_t)maximum : 0;
	}
}

void panel_add_property(struct panel *panel, int64_t property) {
	panel->is_touchpad |= property == INPUT_PROP_POINTER || property == INPUT_PROP_BUTTONPAD;
}

const char *panel_objection(const struct panel *panel) {
	if (!panel->axes[0].present || !panel->axes[1].present) {
		return panel->has_single_touch ? "a single-touch or pen device"
									   : "a device without touch axes, or lacks its description";
	}
	if (panel->is_touchpad) {
		return "a touchpad";
	}
	if (!panel->has_slots) {
		return "a panel of multi-touch protocol A, without slots";
	}
	for (int axis = 0; axis < 2; axis++) {
		if (panel->axes[axis].maximum <= panel->axes[axis].minimum) {
			return "a panel whose axes have no range";
		}
	}
	return NULL;
}

/* As libinput scales it: the maximum is the start of the last unit, not its end. */
static double axis_fraction(const struct panel *panel, const struct panel_slot *slot, int axis) {
	double minimum = panel->axes[axis].minimum;
	return (slot->position[axis] - minimum) / (panel->axes[axis].maximum - minimum + 1);
}

static bool end_frame(struct panel *panel, uint64_t time_us) {
	struct recording *recording = panel->recording;
	struct frame frame = {.time_us = time_us};
	for (int id = 0; id < FINGER_IDS; id++) {
		struct panel_slot *slot = &panel->slots[id];
		if (panel->dropping || (slot->palm && !slot->replaced)) {
			recording_add(recording, &frame, TOUCH_CANCEL, id, (struct point){0});
		} else if (!slot->tracked || slot->replaced) {
			recording_add(recording, &frame, TOUCH_UP, id, (struct point){0});
		}
		slot->disowned = (slot->disowned && !slot->replaced) || slot->palm || panel->dropping;
	}
	for (int id = 0; id < FINGER_IDS; id++) {
		struct panel_slot *slot = &panel->slots[id];
		bool is_down = recording->is_down[id];
		// Only changes are reported, so an early contact may have to wait for a coordinate.
		if (slot->tracked && !slot->disowned && slot->known[0] && slot->known[1] &&
			(slot->moved || !is_down)) {
			struct point fraction = {axis_fraction(panel, slot, 0), axis_fraction(panel, slot, 1)};
			slot->disowned =
				!recording_add(recording, &frame, is_down ? TOUCH_MOVE : TOUCH_DOWN, id, fraction);
		}
		slot->moved = slot->replaced = false;
	}
	panel->dropping = false;
	return recording_emit(recording, &frame);
}

static bool axis_event(struct panel *panel, int64_t code, int32_t value) {
	struct panel_slot *slot = &panel->slots[panel->slot];
	if (code == ABS_MT_SLOT) {
		if (value < 0 || value >= FINGER_IDS) {
			return text_fail(&panel->recording->text, "expected a slot from 0 to %d, not %d",
				FINGER_IDS - 1, value);
		}
		panel->slot = value;
	} else if (code == ABS_MT_TRACKING_ID) {
		slot->replaced |= value >= 0 && (!slot->tracked || value != slot->tracking_id);
		slot->tracked = value >= 0;
		slot->tracking_id = value;
	} else if (code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y) {
		int axis = code == ABS_MT_POSITION_Y;
		slot->position[axis] = value;
		slot->known[axis] = slot->moved = true;
	} else if (code == ABS_MT_TOOL_TYPE) {
		slot->palm = value == MT_TOOL_PALM;
	}
	return true;
}

bool panel_event(struct panel *panel, const struct kernel_event *event) {
	if (event->seconds < 0 || event->seconds > UINT32_MAX || event->microseconds < 0 ||
		event->microseconds >= 1000000 || !fits_32_bits(event->value)) {
		return text_fail(&panel->recording->text, "an event's time or value is out of range");
	}
	if (event->type == EV_SYN && event->code == SYN_REPORT) {
		return end_frame(panel, (uint64_t)(event->seconds * 1000000 + event->microseconds));
	}
	panel->dropping |= event->type == EV_SYN && event->code == SYN_DROPPED;
	return event->type != EV_ABS || axis_event(panel, event->code, (int32_t)event->value);
}
