#include "core/input/gesture.h"

#include <stdlib.h>

const char *const gesture_state_names[] = {"idle", "pending", "dragging", "held", "long-pressed",
	"two-pending", "tap-lifting", "pan", "pinch", "twist", "tilt", "drained", NULL};

const char *const binding_names[] = {"tap", "long-press", "drag", "hold-drag", "two-finger-tap",
	"three-finger-tap", "pan", "pinch-out", "pinch-in", "twist-right", "twist-left", "tilt-down",
	"tilt-up", NULL};

// How long to wait for a frame that went missing, or for the other finger's half of a report.
static const uint64_t REPORT_WAIT_US = 25000;

/* What a state handles. Fingers that are not tracked raise only ON_LAND. */
enum stimulus { ON_LAND, ON_MOVE, ON_FRAME, ON_LIFT, ON_CANCEL, ON_TIMEOUT };

static void enter(struct gesture_machine *machine, enum gesture_state state) {
	machine->state = state;
	machine->deadline_us = NEVER;
	context_emit(machine->context,
		(struct event){
			.kind = EVENT_STATE, .serial = machine->serial, .name = gesture_state_names[state]});
}

static void report(struct gesture_machine *machine, enum gesture_kind kind, struct point at_px) {
	machine->handle(machine->data,
		&(struct gesture){.kind = kind, .output_px = at_px, .serial = machine->serial});
}

static void recognise(struct gesture_machine *machine, enum gesture_kind kind, enum binding binding,
	struct point at_px) {
	machine->context->stats.gestures++;
	context_emit(machine->context,
		(struct event){.kind = EVENT_GESTURE,
			.serial = machine->serial,
			.name = binding_names[binding],
			.at = at_px});
	machine->handle(machine->data, &(struct gesture){kind, binding, at_px, machine->serial});
}

static void cancel(struct gesture_machine *machine) {
	report(machine, GESTURE_CANCEL, machine->tracked[0].output_px);
	enter(machine, STATE_DRAINED);
}

static bool bound(const struct gesture_machine *machine, enum binding binding) {
	return context_binds(machine->context, binding);
}

static bool can_rest(const struct gesture_machine *machine) {
	return bound(machine, BIND_LONG_PRESS) || bound(machine, BIND_HOLD_DRAG);
}

/* One finger */

static bool past_threshold(const struct gesture_machine *machine) {
	return point_distance(machine->tracked[0].output_px, machine->landing_px) >
		context_threshold_px(machine->context);
}

static void begin_drag(struct gesture_machine *machine, enum binding binding) {
	enter(machine, STATE_DRAGGING);
	recognise(machine, GESTURE_BEGIN, binding, machine->landing_px);
	report(machine, GESTURE_MOVE, machine->tracked[0].output_px);
}

static void begin_touch(struct gesture_machine *machine) {
	const struct context *context = machine->context;
	const struct touch_settings *touch = &context->settings->touch;
	struct point at_px = machine->tracked[0].output_px;
	bool repeats_tap = context->now_us < machine->snap_until_us &&
		point_distance(at_px, machine->aim_px) <= context_mm_to_px(context, touch->double_tap_mm);

	machine->landed_us = context->now_us;
	machine->landing_px = at_px;
	machine->aim_px = repeats_tap ? machine->aim_px : at_px;
	machine->snap_until_us = 0;
	machine->crossed = false;
	if (context_mode(context) == MODE_DIRECT) {
		begin_drag(machine, BIND_DRAG);
		return;
	}
	enter(machine, STATE_PENDING);
	if (can_rest(machine)) {
		machine->deadline_us = context->now_us + ms_to_us(touch->long_press_ms);
	}
	report(machine, GESTURE_LAND, machine->aim_px);
}

static void finish_single(struct gesture_machine *machine) {
	const struct context *context = machine->context;
	if (machine->crossed) {
		begin_drag(machine, BIND_DRAG);
		report(machine, GESTURE_END, machine->tracked[0].output_px);
	} else if (bound(machine, BIND_TAP)) {
		machine->snap_until_us = context->now_us + ms_to_us(context->settings->touch.double_tap_ms);
		recognise(machine, GESTURE_CLICK, BIND_TAP, machine->aim_px);
	}
}

/* Two fingers */

static struct pose pose_now(const struct gesture_machine *machine) {
	return pose_of(machine->tracked[0].output_px, machine->tracked[1].output_px);
}

static void begin_two(struct gesture_machine *machine) {
	machine->tracked_count = 2;
	machine->origin = pose_now(machine);
	machine->doubted = false;
	enter(machine, STATE_TWO_PENDING);
}

static enum gesture_state verdict(const struct gesture_machine *machine) {
	static const enum gesture_state states[] = {[POSE_UNDECIDED] = STATE_TWO_PENDING,
		[POSE_PAN] = STATE_PAN,
		[POSE_PINCH] = STATE_PINCH,
		[POSE_TWIST] = STATE_TWIST,
		[POSE_TILT] = STATE_TILT};
	return states[pose_judge(
		machine->context, machine->origin, pose_now(machine), machine->tracked_count)];
}

static void click_notches(
	struct gesture_machine *machine, int notches, enum binding positive, enum binding negative) {
	for (int left = abs(notches); left > 0; left--) {
		recognise(machine, GESTURE_CLICK, notches > 0 ? positive : negative, machine->aim_px);
	}
}

/* Brings a pan, pinch, twist or tilt up to date with its fingers. */
static void follow(struct gesture_machine *machine) {
	const struct context *context = machine->context;
	struct pose *origin = &machine->origin;
	struct pose now = pose_now(machine);
	machine->deadline_us = NEVER;
	if (machine->state == STATE_PAN) {
		report(machine, GESTURE_MOVE, now.centroid_px);
	} else if (machine->state == STATE_PINCH) {
		click_notches(machine, pose_pinch(context, origin, now), BIND_PINCH_OUT, BIND_PINCH_IN);
	} else if (machine->state == STATE_TWIST) {
		click_notches(machine, pose_twist(context, origin, now), BIND_TWIST_RIGHT, BIND_TWIST_LEFT);
	} else {
		click_notches(machine, pose_tilt(context, origin, now), BIND_TILT_DOWN, BIND_TILT_UP);
	}
}

static void commit(struct gesture_machine *machine, enum gesture_state state) {
	machine->doubted = false;
	machine->deadline_us = NEVER;
	if (state == STATE_TWO_PENDING) {
		return;
	}
	enter(machine, state);
	machine->aim_px = machine->origin.centroid_px;
	if (state == STATE_PAN) {
		recognise(machine, GESTURE_BEGIN, BIND_TWO_FINGER_DRAG, machine->aim_px);
	}
	follow(machine);
}

/*
 * Some hosts give each finger a frame of its own, and half a pan looks like a pinch. So a verdict
 * from one finger's motion waits for a second look.
 */
static void judge_frame(struct gesture_machine *machine) {
	int moved = machine->tracked[0].moved + machine->tracked[1].moved;
	if (moved == 0) {
		return;
	}
	enum gesture_state state = verdict(machine);
	if (state != STATE_TWO_PENDING && moved == 1 && !machine->doubted) {
		machine->doubted = true;
		machine->deadline_us = machine->context->now_us + REPORT_WAIT_US;
	} else {
		commit(machine, state);
	}
}

static void expect_frame(struct gesture_machine *machine) {
	machine->deadline_us = earlier(machine->deadline_us, machine->context->now_us + REPORT_WAIT_US);
}

/* States */

static void handle_pending(struct gesture_machine *machine, enum stimulus stimulus) {
	const struct context *context = machine->context;
	switch (stimulus) {
	case ON_LAND:
		begin_two(machine);
		break;
	case ON_MOVE:
		if (!machine->crossed && past_threshold(machine)) {
			machine->crossed = true;
			machine->deadline_us =
				machine->landed_us + ms_to_us(context->settings->touch.drag_delay_ms);
		}
		if (machine->crossed && context->now_us >= machine->deadline_us) {
			begin_drag(machine, BIND_DRAG);
		} else {
			report(machine, GESTURE_SLIDE, machine->tracked[0].output_px);
		}
		break;
	case ON_FRAME:
		break;
	case ON_LIFT:
		finish_single(machine);
		break;
	case ON_CANCEL:
		cancel(machine);
		break;
	case ON_TIMEOUT:
		if (machine->crossed) {
			begin_drag(machine, BIND_DRAG);
		} else if (bound(machine, BIND_HOLD_DRAG)) {
			enter(machine, STATE_HELD);
		} else {
			enter(machine, STATE_LONG_PRESSED);
			recognise(machine, GESTURE_CLICK, BIND_LONG_PRESS, machine->landing_px);
		}
		break;
	}
}

static void handle_dragging(struct gesture_machine *machine, enum stimulus stimulus) {
	enum mode mode = context_mode(machine->context);
	struct point at_px = machine->tracked[0].output_px;
	switch (stimulus) {
	case ON_LAND:
		if (mode != MODE_DIRECT && mode != MODE_LOOK) {
			report(machine, GESTURE_END, at_px);
			begin_two(machine);
		}
		break;
	case ON_MOVE:
		report(machine, GESTURE_MOVE, at_px);
		break;
	case ON_LIFT:
		report(machine, GESTURE_END, at_px);
		enter(machine, STATE_DRAINED);
		break;
	case ON_CANCEL:
		cancel(machine);
		break;
	case ON_FRAME:
	case ON_TIMEOUT:
		break;
	}
}

static void handle_held(struct gesture_machine *machine, enum stimulus stimulus) {
	switch (stimulus) {
	case ON_LAND:
		begin_two(machine);
		break;
	case ON_MOVE:
		if (past_threshold(machine)) {
			begin_drag(machine, BIND_HOLD_DRAG);
		}
		break;
	case ON_LIFT:
		if (bound(machine, BIND_LONG_PRESS)) {
			recognise(machine, GESTURE_CLICK, BIND_LONG_PRESS, machine->landing_px);
		}
		break;
	case ON_CANCEL:
		cancel(machine);
		break;
	case ON_FRAME:
	case ON_TIMEOUT:
		break;
	}
}

static void handle_moving(struct gesture_machine *machine, enum stimulus stimulus) {
	switch (stimulus) {
	case ON_LAND:
		break;
	case ON_MOVE:
		expect_frame(machine);
		break;
	case ON_FRAME:
	case ON_TIMEOUT:
		follow(machine);
		break;
	case ON_LIFT:
		follow(machine);
		if (machine->state == STATE_PAN) {
			report(machine, GESTURE_END, pose_now(machine).centroid_px);
		}
		enter(machine, STATE_DRAINED);
		break;
	case ON_CANCEL:
		cancel(machine);
		break;
	}
}

static enum binding multi_tap(const struct gesture_machine *machine) {
	return machine->tracked_count == 3 ? BIND_THREE_FINGER_TAP : BIND_TWO_FINGER_TAP;
}

static void handle_two_pending(struct gesture_machine *machine, enum stimulus stimulus) {
	switch (stimulus) {
	case ON_LAND:
		if (bound(machine, BIND_THREE_FINGER_TAP) || bound(machine, BIND_TILT_UP) ||
			bound(machine, BIND_TILT_DOWN)) {
			machine->tracked_count = 3;
		}
		break;
	case ON_MOVE:
		expect_frame(machine);
		break;
	case ON_FRAME:
		judge_frame(machine);
		break;
	case ON_TIMEOUT:
		commit(machine, verdict(machine));
		break;
	case ON_LIFT:
		commit(machine, verdict(machine));
		if (machine->state != STATE_TWO_PENDING) {
			handle_moving(machine, ON_LIFT);
		} else if (bound(machine, multi_tap(machine)) && !machine->crossed) {
			enter(machine, STATE_TAP_LIFTING);
		} else {
			enter(machine, STATE_DRAINED);
		}
		break;
	case ON_CANCEL:
		cancel(machine);
		break;
	}
}

static void handle_tap_lifting(struct gesture_machine *machine, enum stimulus stimulus) {
	const struct context *context = machine->context;
	uint64_t limit_us = machine->landed_us + ms_to_us(context->settings->touch.multi_tap_ms);
	switch (stimulus) {
	case ON_LIFT:
		if (machine->finger_count == 0 && context->now_us <= limit_us) {
			recognise(machine, GESTURE_CLICK, multi_tap(machine), machine->origin.centroid_px);
		}
		break;
	case ON_LAND:
	case ON_CANCEL:
		enter(machine, STATE_DRAINED);
		break;
	case ON_MOVE:
	case ON_FRAME:
	case ON_TIMEOUT:
		break;
	}
}

static void dispatch(struct gesture_machine *machine, enum stimulus stimulus) {
	switch (machine->state) {
	case STATE_IDLE:
		if (stimulus == ON_LAND) {
			begin_touch(machine);
		}
		break;
	case STATE_PENDING:
		handle_pending(machine, stimulus);
		break;
	case STATE_DRAGGING:
		handle_dragging(machine, stimulus);
		break;
	case STATE_HELD:
		handle_held(machine, stimulus);
		break;
	case STATE_LONG_PRESSED:
		if (stimulus == ON_CANCEL) {
			cancel(machine);
		}
		break;
	case STATE_TWO_PENDING:
		handle_two_pending(machine, stimulus);
		break;
	case STATE_TAP_LIFTING:
		handle_tap_lifting(machine, stimulus);
		break;
	case STATE_PAN:
	case STATE_PINCH:
	case STATE_TWIST:
	case STATE_TILT:
		handle_moving(machine, stimulus);
		break;
	case STATE_DRAINED:
		break;
	}
}

/* Fingers */

static int find_tracked(const struct gesture_machine *machine, int slot) {
	for (int i = 0; i < machine->tracked_count; i++) {
		if (machine->tracked[i].slot == slot) {
			return i;
		}
	}
	return -1;
}

/* The finger waits in the next free place, and is tracked if the state counts it in. */
static void land(struct gesture_machine *machine, int slot, struct point output_px) {
	int place = machine->tracked_count;
	if (place < TRACKED_MAX) {
		machine->tracked[place].slot = slot;
		machine->tracked[place].output_px = output_px;
		machine->tracked[place].moved = false;
	}
	if (machine->finger_count++ == 0) {
		machine->tracked_count = 1;
	}
	dispatch(machine, ON_LAND);
}

static void leave(struct gesture_machine *machine, int slot, enum stimulus stimulus) {
	int place = find_tracked(machine, slot);
	// A third finger matters only while it can still make a gesture of three.
	bool spare = place == 2 &&
		(machine->state == STATE_PAN || machine->state == STATE_PINCH ||
			machine->state == STATE_TWIST);
	machine->finger_count--;
	if (spare) {
		machine->tracked_count = 2;
	} else if (place >= 0) {
		dispatch(machine, stimulus);
	}
	if (machine->finger_count == 0) {
		machine->tracked_count = 0;
		enter(machine, STATE_IDLE);
	}
}

void gesture_init(
	struct gesture_machine *machine, struct context *context, gesture_handler *handle, void *data) {
	*machine = (struct gesture_machine){
		.context = context, .handle = handle, .data = data, .deadline_us = NEVER};
}

void gesture_touch(
	struct gesture_machine *machine, enum touch_phase phase, int slot, struct point output_px) {
	switch (phase) {
	case TOUCH_DOWN:
		land(machine, slot, output_px);
		break;
	case TOUCH_MOVE: {
		int place = find_tracked(machine, slot);
		if (place >= 0) {
			machine->tracked[place].output_px = output_px;
			machine->tracked[place].moved = true;
			dispatch(machine, ON_MOVE);
		}
		break;
	}
	case TOUCH_UP:
		leave(machine, slot, ON_LIFT);
		break;
	case TOUCH_CANCEL:
		leave(machine, slot, ON_CANCEL);
		break;
	case TOUCH_FRAME:
		dispatch(machine, ON_FRAME);
		machine->tracked[0].moved = machine->tracked[1].moved = false;
		break;
	}
}

void gesture_advance(struct gesture_machine *machine) {
	if (machine->context->now_us >= machine->deadline_us) {
		machine->deadline_us = NEVER;
		dispatch(machine, ON_TIMEOUT);
	}
}

bool gesture_awaits_long_press(const struct gesture_machine *machine) {
	return (machine->state == STATE_PENDING && !machine->crossed && can_rest(machine)) ||
		machine->state == STATE_HELD;
}
