#include "ctl/panel.h"

static bool fits_32_bits(int64_t value) {
	return value >= INT32_MIN && value <= INT32_MAX;
}

/* The description */

void panel_add_axis(struct panel *panel, int64_t code, int64_t minimum, int64_t maximum) {
	bool fits = fits_32_bits(minimum) && fits_32_bits(maximum);
	struct panel_range range = {.present = true,
		.minimum = fits ? (int32_t)minimum : 0,
		.maximum = fits ? (int32_t)maximum : 0};
	panel->has_slots |= code == ABS_MT_SLOT;
	if (code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y) {
		panel->multi_ranges[code == ABS_MT_POSITION_X ? AXIS_X : AXIS_Y] = range;
	} else if (code == ABS_X || code == ABS_Y) {
		panel->single_ranges[code == ABS_X ? AXIS_X : AXIS_Y] = range;
	}
}

void panel_add_key(struct panel *panel, int64_t code) {
	if (code >= 0 && code < KEY_CNT) {
		panel->lists_keys = panel->has_key[code] = true;
	}
}

void panel_add_property(struct panel *panel, int64_t property) {
	panel->is_indirect |= property == INPUT_PROP_POINTER || property == INPUT_PROP_BUTTONPAD;
	panel->is_direct |= property == INPUT_PROP_DIRECT;
}

static bool are_present(const struct panel_range ranges[AXIS_COUNT]) {
	return ranges[AXIS_X].present && ranges[AXIS_Y].present;
}

static bool are_usable(const struct panel_range ranges[AXIS_COUNT]) {
	return ranges[AXIS_X].maximum > ranges[AXIS_X].minimum &&
		ranges[AXIS_Y].maximum > ranges[AXIS_Y].minimum;
}

static bool is_multi_touch(const struct panel *panel) {
	return are_present(panel->multi_ranges);
}

static const struct panel_range *finger_ranges(const struct panel *panel) {
	return is_multi_touch(panel) ? panel->multi_ranges : panel->single_ranges;
}

const char *panel_objection(const struct panel *panel) {
	const bool *has_key = panel->has_key;
	if (!are_present(finger_ranges(panel))) {
		return "a device without touch axes, or lacks its description";
	}
	// Old kernels had no properties, and then a touchpad is known by its finger tool and its
	// button.
	bool is_pad =
		panel->is_indirect || (!panel->is_direct && has_key[BTN_TOOL_FINGER] && has_key[BTN_LEFT]);
	if (is_pad && !has_key[BTN_TOOL_PEN]) {
		return "a touchpad";
	}
	if (!is_multi_touch(panel) && panel->lists_keys && !has_key[BTN_TOUCH] && !has_key[BTN_LEFT]) {
		return "a joystick, or another device that nothing touches";
	}
	return are_usable(finger_ranges(panel)) ? NULL : "a panel whose axes have no range";
}

/* Frames */

static bool is_known(const struct panel_position *position) {
	return position->known[AXIS_X] && position->known[AXIS_Y];
}

/* As libinput scales it: the maximum is the start of the last unit, not its end. */
static struct point fraction_of(
	const struct panel_position *position, const struct panel_range ranges[AXIS_COUNT]) {
	double fractions[AXIS_COUNT];
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		double minimum = ranges[axis].minimum;
		fractions[axis] = (position->units[axis] - minimum) / (ranges[axis].maximum - minimum + 1);
	}
	return (struct point){fractions[AXIS_X], fractions[AXIS_Y]};
}

static void add_fingers(struct panel *panel, struct frame *frame) {
	struct recording *recording = panel->recording;
	for (int id = 0; id < FINGER_IDS; id++) {
		struct panel_slot *slot = &panel->slots[id];
		if (panel->dropping || (slot->palm && !slot->replaced)) {
			recording_add(recording, frame, TOUCH_CANCEL, id, (struct point){0});
		} else if (!slot->tracked || slot->replaced) {
			recording_add(recording, frame, TOUCH_UP, id, (struct point){0});
		}
		slot->disowned = (slot->disowned && !slot->replaced) || slot->palm || panel->dropping;
	}
	for (int id = 0; id < FINGER_IDS; id++) {
		struct panel_slot *slot = &panel->slots[id];
		bool is_down = recording->is_down[id];
		if (slot->tracked && !slot->disowned && is_known(&slot->position) &&
			(slot->position.moved || !is_down)) {
			slot->disowned = !recording_add(recording, frame, is_down ? TOUCH_MOVE : TOUCH_DOWN, id,
				fraction_of(&slot->position, finger_ranges(panel)));
		}
		slot->position.moved = slot->replaced = false;
	}
}

/* A device with nothing but a pen counts as in range while it touches, announced or not. */
static bool pen_is_in_range(const struct panel *panel) {
	const bool *down = panel->key_is_down;
	bool has_only_a_pen =
		panel->has_key[BTN_TOOL_PEN] && !panel->has_key[BTN_TOOL_FINGER] && !is_multi_touch(panel);
	return down[BTN_TOOL_PEN] || down[BTN_TOOL_RUBBER] || (has_only_a_pen && down[BTN_TOUCH]);
}

static void add_pen(struct panel *panel, struct frame *frame) {
	const bool *down = panel->key_is_down;
	struct pen_report pen = {0};
	struct point fraction = {0};
	if (pen_is_in_range(panel) && is_known(&panel->single) && are_usable(panel->single_ranges)) {
		pen.in_range = true;
		pen.pressed[down[BTN_TOOL_RUBBER] ? PEN_ERASER : PEN_TIP] = down[BTN_TOUCH];
		pen.pressed[PEN_BUTTON1] = down[BTN_STYLUS];
		pen.pressed[PEN_BUTTON2] = down[BTN_STYLUS2];
		fraction = fraction_of(&panel->single, panel->single_ranges);
	}
	recording_add_pen(panel->recording, frame, pen, fraction);
}

/* Resistive panels often call the finger a left button. */
static void track_single_finger(struct panel *panel) {
	struct panel_slot *slot = &panel->slots[0];
	bool touches =
		(panel->key_is_down[BTN_TOUCH] || panel->key_is_down[BTN_LEFT]) && !pen_is_in_range(panel);
	slot->replaced = touches && !slot->tracked;
	slot->tracked = touches;
	slot->position = panel->single;
}

static bool end_frame(struct panel *panel, uint64_t time_us) {
	struct frame frame = {.time_us = time_us};
	if (!is_multi_touch(panel)) {
		track_single_finger(panel);
	} else if (!panel->has_slots) {
		panel_match_listed(panel);
	}
	add_fingers(panel, &frame);
	add_pen(panel, &frame);
	panel->dropping = panel->single.moved = false;
	return recording_emit(panel->recording, &frame);
}

/* Events */

static void set_coordinate(struct panel_position *position, enum axis axis, int32_t units) {
	position->units[axis] = units;
	position->known[axis] = position->moved = true;
}

static void describe_contact(struct panel_slot *slot, int64_t code, int32_t value) {
	if (code == ABS_MT_TRACKING_ID) {
		slot->replaced |= value >= 0 && (!slot->tracked || value != slot->tracking_id);
		slot->tracked = value >= 0;
		slot->tracking_id = value;
	} else if (code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y) {
		set_coordinate(&slot->position, code == ABS_MT_POSITION_X ? AXIS_X : AXIS_Y, value);
	} else if (code == ABS_MT_TOOL_TYPE) {
		slot->palm = value == MT_TOOL_PALM;
	}
}

static bool axis_event(struct panel *panel, int64_t code, int32_t value) {
	if (code == ABS_X || code == ABS_Y) {
		set_coordinate(&panel->single, code == ABS_X ? AXIS_X : AXIS_Y, value);
	} else if (!panel->has_slots) {
		describe_contact(&panel->listed[panel->listed_count], code, value);
	} else if (code != ABS_MT_SLOT) {
		describe_contact(&panel->slots[panel->slot], code, value);
	} else if (value >= 0 && value < FINGER_IDS) {
		panel->slot = value;
	} else {
		return text_fail(
			&panel->recording->text, "expected a slot from 0 to %d, not %d", FINGER_IDS - 1, value);
	}
	return true;
}

/* Protocol A ends each contact with SYN_MT_REPORT. An empty one says that none is left. */
static void end_listed_contact(struct panel *panel) {
	struct panel_slot *contact = &panel->listed[panel->listed_count];
	if (is_known(&contact->position) && panel->listed_count < CONTACTS_MAX) {
		contact->tracking_id = contact->tracked ? contact->tracking_id : -1;
		contact->tracked = true;
		panel->listed_count++;
	}
	panel->listed[panel->listed_count] = (struct panel_slot){0};
}

bool panel_event(struct panel *panel, const struct kernel_event *event) {
	if (event->seconds < 0 || event->seconds > UINT32_MAX || event->microseconds < 0 ||
		event->microseconds >= 1000000 || !fits_32_bits(event->value)) {
		return text_fail(&panel->recording->text, "an event's time or value is out of range");
	}
	if (event->type == EV_ABS) {
		return axis_event(panel, event->code, (int32_t)event->value);
	}
	if (event->type == EV_SYN && event->code == SYN_REPORT) {
		return end_frame(panel, (uint64_t)(event->seconds * 1000000 + event->microseconds));
	}
	if (event->type == EV_SYN && event->code == SYN_MT_REPORT) {
		end_listed_contact(panel);
	} else if (event->type == EV_SYN && event->code == SYN_DROPPED) {
		panel->dropping = true;
	} else if (event->type == EV_KEY && event->code >= 0 && event->code < KEY_CNT) {
		panel->key_is_down[event->code] = event->value != 0;
	}
	return true;
}
