#include "core/input/pen.h"

#include <math.h>

enum { STEADY_US = 300000 }; // after this, even the smallest motion of a pressed pen is sent

static const double SLIP_MM = 0.8;
static const double DOUBLE_TAP_MM = 1.5; // a pen aims better than a finger

static const enum binding bindings[PEN_SWITCH_COUNT] = {[PEN_TIP] = BIND_PEN_TIP,
	[PEN_ERASER] = BIND_PEN_ERASER,
	[PEN_BUTTON1] = BIND_PEN_BUTTON1,
	[PEN_BUTTON2] = BIND_PEN_BUTTON2};

static struct gesture gesture_of(
	const struct pen *pen, enum gesture_kind kind, enum pen_switch which) {
	return (struct gesture){.kind = kind,
		.binding = bindings[which],
		.output_px = pen->at_px,
		.is_pen = true,
		.serial = pen->serial};
}

static void report(const struct pen *pen, enum gesture_kind kind, enum pen_switch which) {
	struct gesture gesture = gesture_of(pen, kind, which);
	pen->gestures.handle(pen->gestures.data, &gesture);
}

static void touch(const struct pen *pen, enum touch_phase phase) {
	struct touch change = {.phase = phase,
		.source = pen->last.source,
		.id = PEN_FINGER_ID,
		.output_px = pen->last.output_px,
		.trusted = true};
	pen->touch(pen->data, &change);
}

static bool is_used(const struct pen *pen, enum pen_use use) {
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (pen->uses[which] == use) {
			return true;
		}
	}
	return false;
}

static bool is_looking(const struct pen *pen) {
	return context_mode(pen->context) == MODE_LOOK;
}

static void press(struct pen *pen, enum pen_switch which, bool is_over_game) {
	if (which == PEN_TIP && (!is_over_game || is_looking(pen))) {
		pen->uses[which] = PEN_AS_FINGER;
		touch(pen, TOUCH_DOWN);
	} else if (is_over_game && context_binds(pen->context, bindings[which])) {
		bool drags = !is_used(pen, PEN_DRAGS) && !is_looking(pen);
		pen->uses[which] = drags ? PEN_DRAGS : PEN_HOLDS;
		if (drags) {
			pen->is_steadied = true;
			pen->pressed_us = pen->context->now_us;
			trajectory_begin(&pen->trajectory, pen->last.output_px);
		}
		*pen->touch_serial += drags;
		pen->serial = *pen->touch_serial;
		gesture_recognise(pen->context, pen->gestures,
			gesture_of(pen, drags ? GESTURE_BEGIN : GESTURE_HOLD, which));
	}
}

static void release(struct pen *pen, enum pen_switch which, enum touch_phase finger_phase) {
	enum pen_use use = pen->uses[which];
	pen->uses[which] = PEN_UNUSED;
	if (use == PEN_DRAGS) {
		pen->tapped_us = pen->is_steadied ? pen->context->now_us : 0;
	}
	if (use == PEN_AS_FINGER) {
		touch(pen, finger_phase);
	} else if (use != PEN_UNUSED) {
		report(pen, use == PEN_DRAGS ? GESTURE_END : GESTURE_UNHOLD, which);
	}
}

static void release_all(struct pen *pen, enum touch_phase finger_phase) {
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		release(pen, which, finger_phase);
	}
}

static void drag(struct pen *pen) {
	const struct context *context = pen->context;
	struct point tip_px = pen->last.output_px;
	if (pen->is_steadied && context->now_us < pen->pressed_us + STEADY_US &&
		point_distance(tip_px, pen->trajectory.points_px[0]) <=
			context_mm_to_px(context, SLIP_MM)) {
		trajectory_add(&pen->trajectory, tip_px, context->facts.screen.px_per_mm);
		return;
	}
	pen->at_px = tip_px;
	if (pen->is_steadied) {
		pen->is_steadied = false;
		gesture_retrace(
			context, pen->gestures, &pen->trajectory, gesture_of(pen, GESTURE_MOVE, PEN_TIP));
	}
	report(pen, GESTURE_MOVE, PEN_TIP);
}

/* Soon after a tap and near it, the pointer stays there, for a double click on one pixel. */
static void hover(struct pen *pen) {
	const struct context *context = pen->context;
	const struct touch_settings *touch = &context->settings->touch;
	if (!pen->tapped_us || context->now_us >= pen->tapped_us + ms_to_us(touch->double_tap_ms) ||
		point_distance(pen->last.output_px, pen->at_px) >
			context_mm_to_px(context, fmin(DOUBLE_TAP_MM, touch->double_tap_mm))) {
		pen->tapped_us = 0;
		pen->at_px = pen->last.output_px;
	}
}

static void move(struct pen *pen, bool is_over_game) {
	if (is_used(pen, PEN_DRAGS) && pen->uses[PEN_TIP] != PEN_AS_FINGER) {
		drag(pen);
		return;
	}
	hover(pen);
	if (pen->uses[PEN_TIP] == PEN_AS_FINGER) {
		touch(pen, TOUCH_MOVE);
	} else if (is_over_game && !is_looking(pen)) {
		report(pen, GESTURE_HOVER, PEN_TIP);
	}
}

bool pen_arrives(const struct pen *pen, const struct pen_report *report) {
	return report->in_range && !(pen->last.in_range && pen->last.source == report->source);
}

void pen_follow(struct pen *pen, const struct pen_report *report, bool is_over_game) {
	if (!report->in_range) {
		if (pen->last.source == report->source) {
			release_all(pen, TOUCH_UP);
			pen->last = (struct pen_report){0};
		}
		return;
	}
	struct pen_report before = pen_arrives(pen, report) ? (struct pen_report){0} : pen->last;
	pen->last = *report;
	pen->was_ever_in_range = true;
	move(pen, is_over_game);
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (before.pressed[which] && !report->pressed[which]) {
			release(pen, which, TOUCH_UP);
		}
	}
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (!before.pressed[which] && report->pressed[which]) {
			press(pen, which, is_over_game);
		}
	}
}

void pen_let_go(struct pen *pen) {
	release_all(pen, TOUCH_CANCEL);
}
