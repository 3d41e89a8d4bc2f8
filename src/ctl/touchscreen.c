#include "ctl/touchscreen.h"

static bool fits_32_bits(int64_t value) {
	return value >= INT32_MIN && value <= INT32_MAX;
}

/* The description */

void touchscreen_add_axis(
	struct touchscreen *touchscreen, int64_t code, int64_t minimum, int64_t maximum) {
	bool fits = fits_32_bits(minimum) && fits_32_bits(maximum);
	struct touchscreen_range range = {.present = true,
		.minimum = fits ? (int32_t)minimum : 0,
		.maximum = fits ? (int32_t)maximum : 0};
	touchscreen->has_slots |= code == ABS_MT_SLOT;
	if (code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y) {
		touchscreen->multi_ranges[code == ABS_MT_POSITION_X ? AXIS_X : AXIS_Y] = range;
	} else if (code == ABS_X || code == ABS_Y) {
		touchscreen->single_ranges[code == ABS_X ? AXIS_X : AXIS_Y] = range;
	}
}

void touchscreen_add_key(struct touchscreen *touchscreen, int64_t code) {
	if (code >= 0 && code < KEY_CNT) {
		touchscreen->lists_keys = touchscreen->has_key[code] = true;
	}
}

void touchscreen_add_property(struct touchscreen *touchscreen, int64_t property) {
	touchscreen->is_indirect |= property == INPUT_PROP_POINTER || property == INPUT_PROP_BUTTONPAD;
	touchscreen->is_direct |= property == INPUT_PROP_DIRECT;
}

static bool are_present(const struct touchscreen_range ranges[AXIS_COUNT]) {
	return ranges[AXIS_X].present && ranges[AXIS_Y].present;
}

static bool are_usable(const struct touchscreen_range ranges[AXIS_COUNT]) {
	return ranges[AXIS_X].maximum > ranges[AXIS_X].minimum &&
		ranges[AXIS_Y].maximum > ranges[AXIS_Y].minimum;
}

static bool is_multi_touch(const struct touchscreen *touchscreen) {
	return are_present(touchscreen->multi_ranges);
}

static const struct touchscreen_range *finger_ranges(const struct touchscreen *touchscreen) {
	return is_multi_touch(touchscreen) ? touchscreen->multi_ranges : touchscreen->single_ranges;
}

const char *touchscreen_objection(const struct touchscreen *touchscreen) {
	const bool *has_key = touchscreen->has_key;
	if (!are_present(finger_ranges(touchscreen))) {
		return "a device without touch axes, or lacks its description";
	}
	// Old kernels had no properties, and then a touchpad is known by its finger tool and its
	// button.
	bool is_pad = touchscreen->is_indirect ||
		(!touchscreen->is_direct && has_key[BTN_TOOL_FINGER] && has_key[BTN_LEFT]);
	if (is_pad && !has_key[BTN_TOOL_PEN]) {
		return "a touchpad";
	}
	if (!is_multi_touch(touchscreen) && touchscreen->lists_keys && !has_key[BTN_TOUCH] &&
		!has_key[BTN_LEFT]) {
		return "a joystick, or another device that nothing touches";
	}
	return are_usable(finger_ranges(touchscreen)) ? NULL : "a touchscreen whose axes have no range";
}

/* Frames */

static bool is_known(const struct touchscreen_position *position) {
	return position->known[AXIS_X] && position->known[AXIS_Y];
}

/* As libinput scales it: the maximum is the start of the last unit, not its end. */
static struct point fraction_of(const struct touchscreen_position *position,
	const struct touchscreen_range ranges[AXIS_COUNT]) {
	double fractions[AXIS_COUNT];
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		double minimum = ranges[axis].minimum;
		fractions[axis] = (position->units[axis] - minimum) / (ranges[axis].maximum - minimum + 1);
	}
	return (struct point){fractions[AXIS_X], fractions[AXIS_Y]};
}

static void add_fingers(struct touchscreen *touchscreen, struct frame *frame) {
	struct recording *recording = touchscreen->recording;
	for (int id = 0; id < FINGER_IDS; id++) {
		struct touchscreen_slot *slot = &touchscreen->slots[id];
		if (touchscreen->dropping || (slot->palm && !slot->replaced)) {
			recording_add(recording, frame, TOUCH_CANCEL, id, (struct point){0});
		} else if (!slot->tracked || slot->replaced) {
			recording_add(recording, frame, TOUCH_UP, id, (struct point){0});
		}
		slot->disowned = (slot->disowned && !slot->replaced) || slot->palm || touchscreen->dropping;
	}
	for (int id = 0; id < FINGER_IDS; id++) {
		struct touchscreen_slot *slot = &touchscreen->slots[id];
		bool is_down = recording->is_down[id];
		if (slot->tracked && !slot->disowned && is_known(&slot->position) &&
			(slot->position.moved || !is_down)) {
			slot->disowned = !recording_add(recording, frame, is_down ? TOUCH_MOVE : TOUCH_DOWN, id,
				fraction_of(&slot->position, finger_ranges(touchscreen)));
		}
		slot->position.moved = slot->replaced = false;
	}
}

/* A device with nothing but a pen counts as in range while it touches, announced or not. */
static bool pen_is_in_range(const struct touchscreen *touchscreen) {
	const bool *down = touchscreen->key_is_down;
	bool has_only_a_pen = touchscreen->has_key[BTN_TOOL_PEN] &&
		!touchscreen->has_key[BTN_TOOL_FINGER] && !is_multi_touch(touchscreen);
	return down[BTN_TOOL_PEN] || down[BTN_TOOL_RUBBER] || (has_only_a_pen && down[BTN_TOUCH]);
}

static void add_pen(struct touchscreen *touchscreen, struct frame *frame) {
	const bool *down = touchscreen->key_is_down;
	struct pen_report pen = {0};
	struct point fraction = {0};
	if (pen_is_in_range(touchscreen) && is_known(&touchscreen->single) &&
		are_usable(touchscreen->single_ranges)) {
		pen.in_range = true;
		pen.pressed[down[BTN_TOOL_RUBBER] ? PEN_ERASER : PEN_TIP] = down[BTN_TOUCH];
		pen.pressed[PEN_BUTTON1] = down[BTN_STYLUS];
		pen.pressed[PEN_BUTTON2] = down[BTN_STYLUS2];
		fraction = fraction_of(&touchscreen->single, touchscreen->single_ranges);
	}
	recording_add_pen(touchscreen->recording, frame, pen, fraction);
}

/* Resistive touchscreens often call the finger a left button. */
static void track_single_finger(struct touchscreen *touchscreen) {
	struct touchscreen_slot *slot = &touchscreen->slots[0];
	bool touches = (touchscreen->key_is_down[BTN_TOUCH] || touchscreen->key_is_down[BTN_LEFT]) &&
		!pen_is_in_range(touchscreen);
	slot->replaced = touches && !slot->tracked;
	slot->tracked = touches;
	slot->position = touchscreen->single;
}

static bool end_frame(struct touchscreen *touchscreen, uint64_t time_us) {
	struct frame frame = {.time_us = time_us};
	if (!is_multi_touch(touchscreen)) {
		track_single_finger(touchscreen);
	} else if (!touchscreen->has_slots) {
		touchscreen_match_listed(touchscreen);
	}
	add_fingers(touchscreen, &frame);
	add_pen(touchscreen, &frame);
	touchscreen->dropping = touchscreen->single.moved = false;
	return recording_emit(touchscreen->recording, &frame);
}

/* Events */

static void set_coordinate(struct touchscreen_position *position, enum axis axis, int32_t units) {
	position->units[axis] = units;
	position->known[axis] = position->moved = true;
}

static void describe_contact(struct touchscreen_slot *slot, int64_t code, int32_t value) {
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

static bool axis_event(struct touchscreen *touchscreen, int64_t code, int32_t value) {
	if (code == ABS_X || code == ABS_Y) {
		set_coordinate(&touchscreen->single, code == ABS_X ? AXIS_X : AXIS_Y, value);
	} else if (!touchscreen->has_slots) {
		describe_contact(&touchscreen->listed[touchscreen->listed_count], code, value);
	} else if (code != ABS_MT_SLOT) {
		describe_contact(&touchscreen->slots[touchscreen->slot], code, value);
	} else if (value >= 0 && value < FINGER_IDS) {
		touchscreen->slot = value;
	} else {
		return text_fail(&touchscreen->recording->text, "expected a slot from 0 to %d, not %d",
			FINGER_IDS - 1, value);
	}
	return true;
}

/* Protocol A ends each contact with SYN_MT_REPORT. An empty one says that none is left. */
static void end_listed_contact(struct touchscreen *touchscreen) {
	struct touchscreen_slot *contact = &touchscreen->listed[touchscreen->listed_count];
	if (is_known(&contact->position) && touchscreen->listed_count < CONTACTS_MAX) {
		contact->tracking_id = contact->tracked ? contact->tracking_id : -1;
		contact->tracked = true;
		touchscreen->listed_count++;
	}
	touchscreen->listed[touchscreen->listed_count] = (struct touchscreen_slot){0};
}

bool touchscreen_event(struct touchscreen *touchscreen, const struct kernel_event *event) {
	if (event->seconds < 0 || event->seconds > UINT32_MAX || event->microseconds < 0 ||
		event->microseconds >= 1000000 || !fits_32_bits(event->value)) {
		return text_fail(&touchscreen->recording->text, "an event's time or value is out of range");
	}
	if (event->type == EV_ABS) {
		return axis_event(touchscreen, event->code, (int32_t)event->value);
	}
	if (event->type == EV_SYN && event->code == SYN_REPORT) {
		return end_frame(touchscreen, (uint64_t)(event->seconds * 1000000 + event->microseconds));
	}
	if (event->type == EV_SYN && event->code == SYN_MT_REPORT) {
		end_listed_contact(touchscreen);
	} else if (event->type == EV_SYN && event->code == SYN_DROPPED) {
		touchscreen->dropping = true;
	} else if (event->type == EV_KEY && event->code >= 0 && event->code < KEY_CNT) {
		touchscreen->key_is_down[event->code] = event->value != 0;
	}
	return true;
}
