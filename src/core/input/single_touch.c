/* The states of one finger: a tap, a drag or a rest. */
#include "core/input/gesture_states.h"

// Times between two landings, as shares of touch.double_tap_ms. Up to the first the hand has had no
// time to aim anew; from the second it has, and only a share of touch.double_tap_mm snaps.
static const double UNAIMED_TIME_SHARE = 0.5;
static const double AIMED_TIME_SHARE = 0.6;
static const double AIMED_RADIUS_SHARE = 0.4;

enum {
	DRAG_GRACE_US = 35000,
	INCH_US = 350000,      // between two steps of the slowest slide
	LINGERING_US = 200000, // nineteen taps in twenty have lifted by then
};

static const struct touch_settings *settings_of(const struct gesture_machine *machine) {
	return &machine->context->settings->touch;
}

static bool can_rest(const struct gesture_machine *machine) {
	return machine->may_click &&
		(machine_binds(machine, BIND_LONG_PRESS) || machine_binds(machine, BIND_HOLD_DRAG));
}

static bool creeps(const struct single_touch *single) {
	return single->creep_verdict != CREEP_RESTS || single->is_inching;
}

static bool repeats_tap(const struct gesture_machine *machine, const struct finger *finger) {
	const struct touch_settings *touch = settings_of(machine);
	if (finger->landed_us >= machine->last_tap.snap_until_us) {
		return false;
	}
	double time_share = ((double)finger->landed_us - (double)machine->last_tap.landed_us) /
		(double)ms_to_us(touch->double_tap_ms);
	double aimed =
		clamp((time_share - UNAIMED_TIME_SHARE) / (AIMED_TIME_SHARE - UNAIMED_TIME_SHARE), 0, 1);
	double radius_mm = touch->double_tap_mm * (1 - aimed * (1 - AIMED_RADIUS_SHARE));
	return point_distance(finger->landing_px, machine->last_tap.output_px) <=
		context_mm_to_px(machine->context, radius_mm);
}

static void begin_drag(
	struct gesture_machine *machine, enum binding binding, const struct finger *finger) {
	if (hover_is_drag(machine, binding)) {
		hover_begin(machine, binding, finger->landing_px);
		hover_move(machine, finger->output_px);
		return;
	}
	machine_enter(machine, STATE_DRAGGING);
	drag_begin(machine, binding, finger->landing_px);
	if (binding == BIND_DRAG) {
		gesture_retrace(machine->context, machine->sink, &machine->single.trajectory,
			(struct gesture){.output_px = finger->output_px, .serial = machine->serial});
	}
	drag_move(machine, finger->output_px);
}

static void begin_plain_drag(struct gesture_machine *machine, const struct finger *finger) {
	begin_drag(machine, machine->single.follows_tap ? BIND_TAP_DRAG : BIND_DRAG, finger);
}

void single_begin(struct gesture_machine *machine, bool follows_tap) {
	const struct finger *finger = &machine->fingers[0];
	struct single_touch *single = &machine->single;
	*single = (struct single_touch){
		.aim_px = repeats_tap(machine, finger) ? machine->last_tap.output_px : finger->landing_px,
		.anchor_px = finger->landing_px,
		.follows_tap = follows_tap,
		.slip = slip_begin(machine->context, finger->landed_us),
		.due_us = finger->landed_us + ms_to_us(settings_of(machine)->long_press_ms)};
	creep_begin(&single->creep, finger->landing_px, finger->landed_us);
	trajectory_begin(&single->trajectory, finger->landing_px);
	machine->began_us = finger->landed_us;
	machine->last_tap.snap_until_us = 0;
	if (context_mode(machine->context) == MODE_DIRECT) {
		begin_drag(machine, BIND_DRAG, finger);
		return;
	}
	if (machine->context->facts.own.has_loupe) {
		machine_enter(machine, STATE_AIMING);
		machine_report(machine, GESTURE_LAND, finger->landing_px);
		return;
	}
	machine_enter(machine, STATE_PENDING);
	machine->deadline_us = single->due_us;
	machine_report(machine, GESTURE_LAND, single->aim_px);
}

/* Pending */

/* A finger that sets off soon after landing may be the first of two, and waits a moment longer. */
static void note_motion(struct gesture_machine *machine, const struct finger *finger) {
	struct single_touch *single = &machine->single;
	uint64_t now_us = machine->context->now_us;
	uint64_t delay_us = ms_to_us(settings_of(machine)->drag_delay_ms);
	creep_add(&single->creep, finger->output_px, now_us);
	trajectory_add(
		&single->trajectory, finger->output_px, machine->context->facts.screen.px_per_mm);
	double travel_px = point_distance(finger->output_px, single->anchor_px);
	slip_note(&single->slip, travel_px, finger->is_scripted || creeps(single), now_us);
	if (!single->crossed && travel_px > context_threshold_px(machine->context)) {
		single->crossed = true;
		single->due_us = later(finger->landed_us + delay_us,
			earlier(now_us + DRAG_GRACE_US, finger->landed_us + 2 * delay_us));
	}
}

static void rest(struct gesture_machine *machine, const struct finger *finger) {
	if (machine->single.follows_tap) {
		begin_plain_drag(machine, finger);
	} else if (machine->single.pressed) {
		// The touchscreen lost this finger for a moment, so its tap was pressed. It gets no long
		// press too.
		machine_report(machine, GESTURE_END, finger->landing_px);
		machine_enter(machine, STATE_DRAINED);
	} else if (!can_rest(machine)) {
		machine->single.due_us = NEVER;
	} else if (machine_binds(machine, BIND_HOLD_DRAG)) {
		machine_enter(machine, STATE_HELD);
	} else if (settings_of(machine)->hold_long_press) {
		begin_drag(machine, BIND_LONG_PRESS, finger);
	} else {
		machine_enter(machine, STATE_LONG_PRESSED);
		machine_recognise(machine, GESTURE_CLICK, BIND_LONG_PRESS, finger->landing_px);
	}
}

/* Whether a finger on a trackpad is still moving away, however slowly, and so is aiming. */
static bool inches_on(const struct gesture_machine *machine, const struct finger *finger) {
	const struct single_touch *single = &machine->single;
	const struct slip_sample *furthest = &single->slip.latest;
	return context_mode(machine->context) == MODE_TRACKPAD && furthest->travel_px > 0 &&
		machine->context->now_us < furthest->time_us + INCH_US &&
		point_distance(finger->output_px, single->anchor_px) >= furthest->travel_px;
}

/*
 * A finger that is still creeping when its long press is due may be starting a slow drag. It is
 * watched until it stops, which is a long press, or until twice that time has passed, which drags.
 */
static void rest_or_creep(struct gesture_machine *machine, const struct finger *finger) {
	const struct context *context = machine->context;
	struct single_touch *single = &machine->single;
	creep_add(&single->creep, finger->output_px, context->now_us);
	single->creep_verdict = creep_judge(&single->creep, context->facts.screen.px_per_mm);
	single->is_inching = inches_on(machine, finger);
	if (!creeps(single)) {
		rest(machine, finger);
	} else if (context->now_us >=
		finger->landed_us + 2 * ms_to_us(settings_of(machine)->long_press_ms)) {
		begin_plain_drag(machine, finger);
	} else {
		single->due_us = context->now_us + CREEP_BIN_US;
	}
}

/* Acts on what is due, unless the finger may have lifted or another may be landing. */
static void review(struct gesture_machine *machine, const struct finger *finger) {
	struct single_touch *single = &machine->single;
	uint64_t now_us = machine->context->now_us;
	if (now_us >= single->due_us && !machine->expecting && !finger_is_faded(finger)) {
		if (!single->crossed) {
			rest_or_creep(machine, finger);
		} else if (slip_review(&single->slip, machine->context)) {
			begin_plain_drag(machine, finger);
		}
	}
	if (machine->state == STATE_PENDING) {
		uint64_t due_us = later(single->due_us, single->slip.look_us);
		machine->deadline_us = due_us > now_us ? due_us : NEVER;
	}
}

static bool is_tap(const struct gesture_machine *machine, const struct finger *finger) {
	const struct single_touch *single = &machine->single;
	bool lingered = !can_rest(machine) &&
		finger_seen_us(machine, finger) >
			finger->landed_us + ms_to_us(settings_of(machine)->tap_max_ms);
	bool stayed = !single->crossed || slip_is_possible(&single->slip, machine->context);
	return machine->may_click && machine_binds(machine, BIND_TAP) && stayed && !creeps(single) &&
		!lingered;
}

/* A finger that has rested this long is as likely a long press that the touchscreen has lost. */
static bool may_be_long_press(const struct gesture_machine *machine, const struct finger *finger) {
	return gesture_awaits_long_press(machine) &&
		machine->context->now_us > finger->landed_us + LINGERING_US;
}

static void finish_tap(struct gesture_machine *machine, const struct finger *finger) {
	const struct touch_settings *touch = settings_of(machine);
	const struct single_touch *single = &machine->single;
	uint64_t lifted_us = finger_seen_us(machine, finger);
	machine->last_tap.output_px = single->aim_px;
	machine->last_tap.landed_us = finger->landed_us;
	machine->last_tap.snap_until_us = lifted_us + ms_to_us(touch->double_tap_ms);
	if (!single->pressed) {
		machine_recognise(machine, GESTURE_CLICK, BIND_TAP, single->aim_px);
	}
	uint64_t drag_by_us = lifted_us + ms_to_us(touch->tap_drag_ms);
	if (machine_binds(machine, BIND_TAP_DRAG) && drag_by_us > machine->context->now_us) {
		machine_enter(machine, STATE_TAPPED);
		machine->deadline_us = drag_by_us;
	} else {
		machine_report(machine, GESTURE_END, single->aim_px);
	}
}

static void finish(struct gesture_machine *machine, const struct finger *finger) {
	const struct single_touch *single = &machine->single;
	double travel_px = point_distance(finger->output_px, single->anchor_px);
	bool crept = single->creep_verdict == CREEP_STEADY &&
		travel_px > context_threshold_px(machine->context) / 2;
	if ((single->crossed && !is_tap(machine, finger)) || crept) {
		begin_plain_drag(machine, finger);
		drag_let_go(machine, finger_seen_us(machine, finger));
	} else if (is_tap(machine, finger)) {
		finish_tap(machine, finger);
	} else if (single->pressed || single->follows_tap) {
		machine_report(machine, GESTURE_END, single->aim_px);
	} else if (creeps(single) && !single->is_inching && can_rest(machine) &&
		machine_binds(machine, BIND_LONG_PRESS)) {
		machine_recognise(machine, GESTURE_CLICK, BIND_LONG_PRESS, finger->landing_px);
	}
}

void single_handle_pending(struct gesture_machine *machine, const struct stimulus *stimulus) {
	struct single_touch *single = &machine->single;
	const struct finger *finger = &stimulus->finger;
	switch (stimulus->kind) {
	case ON_LAND:
		if (single->pressed || single->follows_tap) {
			machine_report(machine, GESTURE_END, single->aim_px);
		}
		machine->may_click &= !single->pressed;
		multiple_begin(machine);
		break;
	case ON_MOVE:
		note_motion(machine, finger);
		review(machine, finger);
		if (machine->state == STATE_PENDING) {
			machine_report(machine, GESTURE_SLIDE, finger->output_px);
		}
		break;
	case ON_FRAME:
	case ON_TIMEOUT:
		review(machine, finger);
		break;
	case ON_FADE: // the press cannot wait; if the finger returns, a drag can take it over
		if (!single->pressed && !machine->expecting && is_tap(machine, finger) &&
			!may_be_long_press(machine, finger)) {
			single->pressed = true;
			machine_recognise(machine, GESTURE_PRESS, BIND_TAP, single->aim_px);
		}
		break;
	case ON_RETURN: // where a finger bounces to is no travel
		single->anchor_px =
			point_add(single->anchor_px, point_sub(finger->output_px, single->creep.at_px));
		trajectory_begin(&single->trajectory, finger->landing_px);
		if (single->pressed && !single->follows_tap) {
			single->pressed = !machine->sink.withdraw(machine->sink.data);
		}
		break;
	case ON_LIFT:
		finish(machine, finger);
		break;
	case ON_RETRACT:
		break;
	}
}

/* After pending */

/* A release would complete what the drag began, so the game's own way to call it off goes first. */
static void cancel_drag_in_game(struct gesture_machine *machine) {
	enum binding binding = machine->drag.binding;
	uint16_t code = chord_last(&machine->context->settings->bind[binding].chord);
	if (machine_binds(machine, BIND_CANCEL_DRAG) && machine_binds(machine, binding) &&
		code_is_button(code)) {
		machine_recognise(machine, GESTURE_HOLD, BIND_CANCEL_DRAG, drag_position_px(machine));
		machine->sink.handle(machine->sink.data,
			&(struct gesture){
				.kind = GESTURE_UNHOLD, .binding = BIND_CANCEL_DRAG, .serial = machine->serial});
	}
}

static void follow_finger(struct gesture_machine *machine, struct point finger_px) {
	if (machine->hover.is_on) {
		hover_move(machine, finger_px);
	} else {
		drag_move(machine, finger_px);
	}
}

void single_handle_dragging(struct gesture_machine *machine, const struct stimulus *stimulus) {
	enum mode mode = context_mode(machine->context);
	if (stimulus->kind == ON_LAND && mode != MODE_DIRECT && mode != MODE_LOOK) {
		follow_finger(machine, machine_first_finger_px(machine));
		cancel_drag_in_game(machine);
		drag_end(machine);
		multiple_begin(machine);
		machine->multiple.interrupts_hover = machine->hover.is_on;
	} else if (stimulus->kind == ON_MOVE && stimulus->place == 0) {
		follow_finger(machine, stimulus->finger.output_px);
	} else if (stimulus->kind == ON_TIMEOUT) {
		machine->hover.is_fine = true;
	} else if (stimulus->kind == ON_LIFT && stimulus->place == 0) {
		drag_let_go(machine, finger_seen_us(machine, &stimulus->finger));
	}
}

void single_handle_held(struct gesture_machine *machine, const struct stimulus *stimulus) {
	const struct finger *finger = &stimulus->finger;
	double travel_px = point_distance(finger->output_px, machine->single.anchor_px);
	if (stimulus->kind == ON_LAND) {
		multiple_begin(machine);
	} else if (stimulus->kind == ON_MOVE && travel_px > context_threshold_px(machine->context)) {
		begin_drag(machine, BIND_HOLD_DRAG, finger);
	} else if (stimulus->kind == ON_LIFT && machine_binds(machine, BIND_LONG_PRESS)) {
		machine_recognise(machine, GESTURE_CLICK, BIND_LONG_PRESS, finger->landing_px);
	}
}

bool gesture_awaits_long_press(const struct gesture_machine *machine) {
	const struct single_touch *single = &machine->single;
	bool is_undecided =
		!single->crossed && !creeps(single) && !single->pressed && !single->follows_tap;
	return (machine->state == STATE_PENDING && is_undecided && can_rest(machine)) ||
		machine->state == STATE_HELD;
}

/* Under the loupe */

/* The aim moves by the finger's travel over the zoom, so the loupe's picture follows one to one. */
static struct point aim_of(const struct gesture_machine *machine, const struct finger *finger) {
	const struct context *context = machine->context;
	struct point travel_px = point_sub(finger->output_px, finger->landing_px);
	return rect_clamp(context->facts.screen.picture_px,
		point_add(
			finger->landing_px, point_scale(travel_px, 1 / context->settings->magnifier.factor)));
}

struct point gesture_aim_px(const struct gesture_machine *machine) {
	return aim_of(machine, &machine->fingers[0]);
}

void single_handle_aiming(struct gesture_machine *machine, const struct stimulus *stimulus) {
	if (stimulus->kind == ON_LAND) {
		multiple_begin(machine);
	} else if (stimulus->kind == ON_MOVE) {
		machine_report(machine, GESTURE_SLIDE, aim_of(machine, &stimulus->finger));
	} else if (stimulus->kind == ON_LIFT && machine->may_click) {
		machine_recognise(machine, GESTURE_CLICK, BIND_TAP, aim_of(machine, &stimulus->finger));
	}
}
