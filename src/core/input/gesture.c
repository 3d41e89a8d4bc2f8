/* Keeps the list of fingers, and hands each change to the present state. */
#include "core/input/gesture_states.h"

#include <stddef.h>

const char *const gesture_state_names[] = {[STATE_IDLE] = "idle",
	[STATE_PENDING] = "pending",
	[STATE_DRAGGING] = "dragging",
	[STATE_HELD] = "held",
	[STATE_LONG_PRESSED] = "long-pressed",
	[STATE_AIMING] = "aiming",
	[STATE_TAPPED] = "tapped",
	[STATE_TWO_PENDING] = "two-pending",
	[STATE_TAP_LIFTING] = "tap-lifting",
	[STATE_ONE_LEFT] = "one-left",
	[STATE_PAN] = "pan",
	[STATE_SCROLL] = "scroll",
	[STATE_PINCH] = "pinch",
	[STATE_TWIST] = "twist",
	[STATE_TILT] = "tilt",
	[STATE_PAUSED] = "paused",
	[STATE_GLIDING] = "gliding",
	[STATE_DRAINED] = "drained"};

static const char *const binding_names[BIND_COUNT] = {[BIND_TAP] = "tap",
	[BIND_LONG_PRESS] = "long-press",
	[BIND_DRAG] = "drag",
	[BIND_HOLD_DRAG] = "hold-drag",
	[BIND_TAP_DRAG] = "tap-drag",
	[BIND_TWO_FINGER_TAP] = "two-finger-tap",
	[BIND_THREE_FINGER_TAP] = "three-finger-tap",
	[BIND_TWO_FINGER_DRAG] = "pan",
	[BIND_LIFT_ONE_DRAG] = "lift-one-drag",
	[BIND_THREE_FINGER_DRAG] = "three-finger-drag",
	[BIND_PINCH_OUT] = "pinch-out",
	[BIND_PINCH_IN] = "pinch-in",
	[BIND_TWIST_RIGHT] = "twist-right",
	[BIND_TWIST_LEFT] = "twist-left",
	[BIND_TILT_DOWN] = "tilt-down",
	[BIND_TILT_UP] = "tilt-up",
	[BIND_CANCEL_DRAG] = "cancel-drag",
	[BIND_PEN_TIP] = "pen-tip",
	[BIND_PEN_ERASER] = "pen-eraser",
	[BIND_PEN_BUTTON1] = "pen-button1",
	[BIND_PEN_BUTTON2] = "pen-button2"};

void gesture_recognise(struct context *context, struct gesture_sink sink, struct gesture gesture) {
	context->stats.gestures++;
	context_emit(context,
		(struct event){.kind = EVENT_GESTURE,
			.serial = gesture.serial,
			.name = binding_names[gesture.binding],
			.at = gesture.output_px});
	sink.handle(sink.data, &gesture);
}

void gesture_retrace(const struct context *context, struct gesture_sink sink,
	const struct trajectory *trajectory, struct gesture end) {
	if (!trajectory_bends(trajectory, end.output_px, context->facts.screen.px_per_mm)) {
		return;
	}
	end.kind = GESTURE_RETRACE;
	for (int i = 1; i < trajectory->count; i++) {
		end.output_px = trajectory->points_px[i];
		sink.handle(sink.data, &end);
	}
}

void machine_enter(struct gesture_machine *machine, enum gesture_state state) {
	machine->state = state;
	machine->deadline_us = NEVER;
	context_emit(machine->context,
		(struct event){
			.kind = EVENT_STATE, .serial = machine->serial, .name = gesture_state_names[state]});
}

void machine_report(struct gesture_machine *machine, enum gesture_kind kind, struct point at_px) {
	machine->sink.handle(machine->sink.data,
		&(struct gesture){.kind = kind, .output_px = at_px, .serial = machine->serial});
}

void machine_recognise(struct gesture_machine *machine, enum gesture_kind kind,
	enum binding binding, struct point at_px) {
	gesture_recognise(machine->context, machine->sink,
		(struct gesture){
			.kind = kind, .binding = binding, .output_px = at_px, .serial = machine->serial});
}

static bool outlasts_fingers(enum gesture_state state) {
	return state == STATE_TAPPED || state == STATE_GLIDING;
}

static void dispatch(struct gesture_machine *machine, const struct stimulus *stimulus) {
	switch (machine->state) {
	case STATE_PENDING:
		single_handle_pending(machine, stimulus);
		break;
	case STATE_DRAGGING:
		single_handle_dragging(machine, stimulus);
		break;
	case STATE_HELD:
		single_handle_held(machine, stimulus);
		break;
	case STATE_AIMING:
		single_handle_aiming(machine, stimulus);
		break;
	case STATE_TWO_PENDING:
		multiple_handle_pending(machine, stimulus);
		break;
	case STATE_TAP_LIFTING:
	case STATE_ONE_LEFT:
		multiple_handle_one_left(machine, stimulus);
		break;
	case STATE_PAN:
	case STATE_SCROLL:
	case STATE_PINCH:
	case STATE_TWIST:
	case STATE_TILT:
		multiple_handle_moving(machine, stimulus);
		break;
	case STATE_PAUSED:
		multiple_handle_paused(machine, stimulus);
		break;
	case STATE_TAPPED:
		if (stimulus->kind == ON_TIMEOUT) {
			gesture_stop(machine);
		}
		break;
	case STATE_GLIDING:
		if (stimulus->kind == ON_TIMEOUT) {
			drag_glide(machine);
		}
		break;
	case STATE_IDLE:
	case STATE_LONG_PRESSED:
	case STATE_DRAINED:
		break;
	}
}

/* Fingers */

static void stimulate(struct gesture_machine *machine, enum stimulus_kind kind, int place) {
	dispatch(machine,
		&(struct stimulus){.kind = kind, .finger = machine->fingers[place], .place = place});
}

static int place_of(const struct gesture_machine *machine, int slot) {
	int place = 0;
	while (place < machine->finger_count - 1 && machine->fingers[place].slot != slot) {
		place++;
	}
	return place;
}

static void land(struct gesture_machine *machine, const struct contact_event *event) {
	int place = machine->finger_count++;
	machine->fingers[place] = (struct finger){.slot = event->slot,
		.output_px = event->output_px,
		.landing_px = event->output_px,
		.landed_us = machine->context->now_us - event->waited_us,
		.faded_us = NEVER,
		.is_synthetic = event->trusted};
	if (place > 0) {
		stimulate(machine, ON_LAND, place);
		return;
	}
	bool follows_tap = machine->state == STATE_TAPPED && !event->trusted;
	machine->may_click = machine->state != STATE_GLIDING;
	if (!follows_tap) {
		gesture_stop(machine);
	}
	machine->serial++;
	machine->expected_from_px = event->output_px;
	single_begin(machine, follows_tap);
}

static void move(struct gesture_machine *machine, int place, struct point output_px) {
	struct finger *finger = &machine->fingers[place];
	finger->output_px = output_px;
	finger->moved = true;
	finger->strayed |= point_distance(output_px, finger->landing_px) >
		slip_reach_px(machine->context, finger->is_scripted);
	stimulate(machine, ON_MOVE, place);
}

/* A further finger matters only while it could still make a gesture of its own. */
static bool is_spare(const struct gesture_machine *machine, int place) {
	switch (machine->state) {
	case STATE_DRAGGING:
	case STATE_LONG_PRESSED:
		return place > 0;
	case STATE_TWO_PENDING:
	case STATE_PAN:
	case STATE_SCROLL:
	case STATE_PINCH:
	case STATE_TWIST:
	case STATE_TILT:
		return place > 1;
	default:
		return false;
	}
}

static void leave(struct gesture_machine *machine, int place, enum contact_change change) {
	struct stimulus stimulus = {.kind = change == CONTACT_LIFT ? ON_LIFT : ON_RETRACT,
		.finger = machine->fingers[place],
		.place = place};
	bool spare = is_spare(machine, place);
	machine->finger_count--;
	for (int i = place; i < machine->finger_count; i++) {
		machine->fingers[i] = machine->fingers[i + 1];
	}
	if (change == CONTACT_LIFT ||
		(change == CONTACT_RETRACT && machine->state == STATE_TWO_PENDING)) {
		dispatch(machine, &stimulus);
	} else if (spare) {
		machine->may_click = false;
	} else if (machine->state != STATE_DRAINED) {
		machine->drag.lags = false;
		machine_report(machine, GESTURE_CANCEL, stimulus.finger.output_px);
		machine_enter(machine, STATE_DRAINED);
	}
	if (machine->finger_count == 0 && !outlasts_fingers(machine->state)) {
		machine_enter(machine, STATE_IDLE);
	}
}

void gesture_init(
	struct gesture_machine *machine, struct context *context, struct gesture_sink sink) {
	*machine = (struct gesture_machine){.context = context, .sink = sink, .deadline_us = NEVER};
}

void gesture_change(struct gesture_machine *machine, const struct contact_event *event) {
	int place = place_of(machine, event->slot);
	switch (event->change) {
	case CONTACT_LAND:
		land(machine, event);
		break;
	case CONTACT_MOVE:
		machine->fingers[place].is_scripted = event->trusted;
		move(machine, place, event->output_px);
		break;
	case CONTACT_FADE:
	case CONTACT_FLICKER:
		stimulate(machine, ON_FRAME, place); // its last motion counts, though no frame has come
		machine->fingers[place].faded_us = machine->context->now_us;
		if (event->change == CONTACT_FADE) {
			stimulate(machine, ON_FADE, place);
		}
		break;
	case CONTACT_RETURN:
		machine->fingers[place].faded_us = NEVER;
		machine->fingers[place].output_px = event->output_px;
		stimulate(machine, ON_RETURN, place);
		break;
	case CONTACT_LIFT:
		stimulate(machine, ON_FRAME, place);
		leave(machine, place, CONTACT_LIFT);
		break;
	case CONTACT_CANCEL:
	case CONTACT_RETRACT:
		leave(machine, place, event->change);
		break;
	case CONTACT_REPORT:
		break;
	case CONTACT_FRAME:
		stimulate(machine, ON_FRAME, 0);
		machine->fingers[0].moved = machine->fingers[1].moved = false;
		break;
	case CONTACT_EXPECT:
		machine->expecting = true;
		machine->expected_from_px = machine->fingers[0].output_px;
		break;
	case CONTACT_EXPECT_NONE:
		machine->expecting = false;
		stimulate(machine, ON_FRAME, 0);
		break;
	}
}

uint64_t gesture_deadline(const struct gesture_machine *machine) {
	uint64_t look_us = resampler_deadline(&machine->drag.resampler, machine->context->now_us);
	return earlier(machine->deadline_us, machine->drag.lags ? look_us : NEVER);
}

void gesture_advance(struct gesture_machine *machine) {
	if (machine->drag.lags) {
		drag_catch_up(machine);
	}
	if (machine->context->now_us >= machine->deadline_us) {
		machine->deadline_us = NEVER;
		stimulate(machine, ON_TIMEOUT, 0);
	}
}

void gesture_stop(struct gesture_machine *machine) {
	if (outlasts_fingers(machine->state)) {
		drag_end(machine);
		machine_enter(machine, STATE_IDLE);
	}
}
