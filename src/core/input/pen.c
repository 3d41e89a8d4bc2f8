#include "core/input/pen.h"

static const enum binding bindings[PEN_SWITCH_COUNT] = {[PEN_TIP] = BIND_PEN_TIP,
	[PEN_ERASER] = BIND_PEN_ERASER,
	[PEN_BUTTON1] = BIND_PEN_BUTTON1,
	[PEN_BUTTON2] = BIND_PEN_BUTTON2};

static struct gesture_machine *machine_of(const struct pen *pen) {
	return pen->mender->router->machine;
}

static struct gesture gesture_of(
	const struct pen *pen, enum gesture_kind kind, enum pen_switch which) {
	return (struct gesture){.kind = kind,
		.binding = bindings[which],
		.output_px = pen->last.output_px,
		.is_pen = true,
		.serial = pen->serial};
}

static void report(const struct pen *pen, enum gesture_kind kind, enum pen_switch which) {
	struct gesture gesture = gesture_of(pen, kind, which);
	machine_of(pen)->sink.handle(machine_of(pen)->sink.data, &gesture);
}

static void touch(const struct pen *pen, enum touch_phase phase) {
	struct touch change = {.phase = phase,
		.source = pen->last.source,
		.id = PEN_FINGER_ID,
		.output_px = pen->last.output_px,
		.trusted = true};
	mender_touch(pen->mender, &change);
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
	return context_mode(pen->mender->context) == MODE_LOOK;
}

static bool is_over_game(const struct pen *pen) {
	struct touch probe = {.id = PEN_FINGER_ID, .output_px = pen->last.output_px};
	return router_foresee(pen->mender->router, &probe).route == ROUTE_GESTURE;
}

static void press(struct pen *pen, enum pen_switch which) {
	struct gesture_machine *machine = machine_of(pen);
	bool over_game = is_over_game(pen);
	if (which == PEN_TIP && (!over_game || is_looking(pen))) {
		pen->uses[which] = PEN_AS_FINGER;
		touch(pen, TOUCH_DOWN);
	} else if (over_game && context_binds(machine->context, bindings[which])) {
		bool drags = !is_used(pen, PEN_DRAGS) && !is_looking(pen);
		pen->uses[which] = drags ? PEN_DRAGS : PEN_HOLDS;
		pen->serial = drags ? ++machine->serial : machine->serial;
		gesture_recognise(machine->context, machine->sink,
			gesture_of(pen, drags ? GESTURE_BEGIN : GESTURE_HOLD, which));
	}
}

static void release(struct pen *pen, enum pen_switch which, enum touch_phase finger_phase) {
	enum pen_use use = pen->uses[which];
	pen->uses[which] = PEN_UNUSED;
	if (use == PEN_AS_FINGER) {
		touch(pen, finger_phase);
	} else if (use != PEN_UNUSED) {
		report(pen, use == PEN_DRAGS ? GESTURE_END : GESTURE_UNHOLD, which);
	}
}

static void move(const struct pen *pen) {
	if (pen->uses[PEN_TIP] == PEN_AS_FINGER) {
		touch(pen, TOUCH_MOVE);
	} else if (is_used(pen, PEN_DRAGS)) {
		report(pen, GESTURE_MOVE, PEN_TIP);
	} else if (is_over_game(pen) && !is_looking(pen)) {
		report(pen, GESTURE_HOVER, PEN_TIP);
	}
}

/* Whatever touches the screen as a pen comes near is the hand that holds it. */
static void come_in_range(struct pen *pen) {
	struct router *router = pen->mender->router;
	pen->was_ever_in_range = router->takes_only_pen = true;
	mender_flush(pen->mender);
	router_drop(router, ROUTE_GESTURE);
	router_drop(router, ROUTE_CONTROL);
}

void pen_follow(struct pen *pen, const struct pen_report *report) {
	struct pen_report before = pen->last;
	context_emit(pen->mender->context, (struct event){.kind = EVENT_PEN, .pen = report});
	if (before.in_range && before.source != report->source) {
		if (!report->in_range) {
			return;
		}
		pen_let_go(pen);
		before = (struct pen_report){0};
	}
	if (!report->in_range) {
		for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
			release(pen, which, TOUCH_UP);
		}
		pen->last = (struct pen_report){0};
		pen->mender->router->takes_only_pen = false;
		return;
	}
	pen->last = *report;
	if (!before.in_range) {
		come_in_range(pen);
	}
	move(pen);
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (before.pressed[which] && !report->pressed[which]) {
			release(pen, which, TOUCH_UP);
		}
	}
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		if (!before.pressed[which] && report->pressed[which]) {
			press(pen, which);
		}
	}
}

void pen_let_go(struct pen *pen) {
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		release(pen, which, TOUCH_CANCEL);
	}
}
