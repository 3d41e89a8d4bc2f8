/* What a touchscreen makes of a hand: samples, with jitter and faults. */
#include <math.h>

#include "hands.h"

enum { PHANTOM = HAND_FINGERS_MAX, CONTACT_COUNT };

struct seen_contact {
	bool is_down, has_set_off;
	double hidden_mm;
	int32_t id;
	struct point at_px;
	double missing_until_s;             // a dropout
	double extra_from_s, extra_until_s; // a bounce, or the phantom
	struct point extra_mm;
};

struct touchscreen touchscreen_make(bool faulty) {
	struct touchscreen touchscreen = {.report_s = 1 / log_between(60, 240)};
	touchscreen.jitter_mm = between(0.04, 0.1);
	touchscreen.hidden_mm = happens(0.5) ? 1.8 : 0;
	if (faulty) {
		touchscreen.faults.dropouts_per_s = between(0.05, 0.5);
		touchscreen.faults.bounces_per_lift = between(0.01, 0.1);
		touchscreen.faults.phantoms_per_s = between(0.05, 0.3);
	}
	return touchscreen;
}

/* A fault lasts whole reports, and at least one. */
static double fault_end_s(const struct touchscreen *touchscreen, double time_s, double length_s) {
	return time_s +
		(fmax(1, round(length_s / touchscreen->report_s)) - 0.5) * touchscreen->report_s;
}

/* Returns whether the touchscreen sees the finger now. */
static bool sense(const struct touchscreen *touchscreen, const struct hand_finger *finger,
	struct seen_contact *contact, double time_s, struct point *at_mm) {
	if (time_s >= finger->land_s && time_s < finger->lift_s) {
		if (contact->is_down &&
			happens(touchscreen->faults.dropouts_per_s * touchscreen->report_s)) {
			contact->missing_until_s = fault_end_s(touchscreen, time_s, between(0.012, 0.026));
		}
		*at_mm = hand_position_mm(finger, time_s);
		return time_s >= contact->missing_until_s;
	}
	if (contact->is_down && contact->extra_until_s == 0 &&
		happens(touchscreen->faults.bounces_per_lift)) {
		contact->extra_from_s = fault_end_s(touchscreen, time_s, between(0.012, 0.026));
		contact->extra_until_s =
			contact->extra_from_s + fmax(touchscreen->report_s, between(0.008, 0.02));
		contact->extra_mm = point_add(hand_position_mm(finger, time_s), any_way(between(0, 2.5)));
	}
	*at_mm = contact->extra_mm;
	return time_s >= contact->extra_from_s && time_s < contact->extra_until_s;
}

static bool invent(const struct touchscreen *touchscreen,
	struct seen_contact contacts[CONTACT_COUNT], double time_s, struct point *at_mm) {
	struct seen_contact *phantom = &contacts[PHANTOM];
	bool touched = false;
	for (int i = 0; i < PHANTOM; i++) {
		touched |= contacts[i].is_down;
	}
	if (touched && !phantom->is_down &&
		happens(touchscreen->faults.phantoms_per_s * touchscreen->report_s)) {
		phantom->extra_until_s = fault_end_s(touchscreen, time_s, between(0.004, 0.016));
		phantom->extra_mm.x = between(0, SCREEN_WIDTH_PX - 2) / PX_PER_MM;
		phantom->extra_mm.y = between(0, SCREEN_HEIGHT_PX - 2) / PX_PER_MM;
	}
	*at_mm = phantom->extra_mm;
	return time_s < phantom->extra_until_s;
}

/* Returns whether there was anything to report. */
static bool report(const struct touchscreen *touchscreen, struct seen_contact *contact,
	const struct point *at_mm, double time_s, touch_reader *read) {
	static int32_t next_id;
	struct touch touch = {.phase = TOUCH_UP, .source = touchscreen};
	if (at_mm) {
		touch.phase = contact->is_down ? TOUCH_MOVE : TOUCH_DOWN;
		touch.output_px.x = round((at_mm->x + gaussian(touchscreen->jitter_mm)) * PX_PER_MM);
		touch.output_px.y = round((at_mm->y + gaussian(touchscreen->jitter_mm)) * PX_PER_MM);
	}
	double hidden_px = contact->has_set_off ? 0 : contact->hidden_mm * PX_PER_MM;
	if ((!at_mm && !contact->is_down) ||
		(touch.phase == TOUCH_MOVE &&
			point_distance(touch.output_px, contact->at_px) <= hidden_px)) {
		return false;
	}
	touch.id = contact->id = contact->is_down ? contact->id : next_id++;
	contact->is_down = at_mm != NULL;
	contact->has_set_off = touch.phase == TOUCH_MOVE;
	contact->at_px = touch.output_px;
	read(&touch, time_s);
	return true;
}

void touchscreen_play(
	const struct touchscreen *touchscreen, const struct hand *hand, touch_reader *read) {
	const double last_fault_s = 0.1;
	struct seen_contact contacts[CONTACT_COUNT] = {0};
	// Nothing can read a creep that the touchscreen hides until the long press is due.
	for (int i = 0; i < CONTACT_COUNT; i++) {
		contacts[i].hidden_mm = hand->intent == MEANS_CREEP ? 0 : touchscreen->hidden_mm;
	}
	// A tap's measured travel is from its first report.
	double first_s = hand->fingers[0].slide_power > 0 ? 0 : between(0, touchscreen->report_s);
	int report_count = (int)((hand->end_s + last_fault_s) / touchscreen->report_s);
	for (int count = 0; count <= report_count; count++) {
		double time_s = first_s + count * touchscreen->report_s;
		bool changed = false;
		for (int i = 0; i < CONTACT_COUNT; i++) {
			struct point at_mm;
			bool seen = i == PHANTOM ? invent(touchscreen, contacts, time_s, &at_mm)
									 : i < hand->finger_count &&
					sense(touchscreen, &hand->fingers[i], &contacts[i], time_s, &at_mm);
			changed |= report(touchscreen, &contacts[i], seen ? &at_mm : NULL, time_s, read);
		}
		if (changed) {
			read(&(struct touch){.phase = TOUCH_FRAME, .source = touchscreen}, time_s);
		}
	}
}
