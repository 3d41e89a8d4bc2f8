/* A drag that only moves the pointer. When it goes slowly its aim is finer, under the lens. */
#include <math.h>

#include "core/input/gesture_states.h"

enum { SETTLE_US = 150000 }; // of going slowly, before the aim is finer

static const double SLOW_MM_PER_S = 25;
static const double FAST_MM_PER_S = 70;   // ends the fine aim; well above slow, to avoid flicker
static const double LEAP_MM = 3;          // in one report: fast, however long the finger had rested
static const double CATCH_UP_SHARE = 0.5; // of a fast finger's travel

static bool is_trackpad(const struct gesture_machine *machine) {
	return context_mode(machine->context) == MODE_TRACKPAD;
}

bool hover_is_drag(const struct gesture_machine *machine, enum binding binding) {
	if (machine_binds(machine, binding)) {
		return chord_last(context_chord(machine->context, binding)) == CODE_HOVER;
	}
	return binding == BIND_DRAG &&
		(is_trackpad(machine) || context_mode(machine->context) == MODE_HOVER);
}

static void await_settling(struct gesture_machine *machine) {
	bool may_settle = !machine->hover.is_fine && !machine->fingers[0].is_synthetic;
	machine->deadline_us = may_settle ? machine->context->now_us + SETTLE_US : NEVER;
}

static void start_from(struct gesture_machine *machine, enum binding binding, struct point aim_px,
	struct point finger_px) {
	machine_enter(machine, STATE_DRAGGING);
	drag_begin(machine, binding, aim_px);
	machine->hover.is_on = true;
	velocity_begin(&machine->hover.velocity, finger_px, machine->context->now_us);
	await_settling(machine);
}

void hover_begin(struct gesture_machine *machine, enum binding binding, struct point at_px) {
	machine->hover.is_fine = false;
	start_from(machine, binding, at_px, at_px);
}

void hover_move(struct gesture_machine *machine, struct point finger_px) {
	const struct context *context = machine->context;
	struct hover *hover = &machine->hover;
	struct point travel_px = point_sub(finger_px, hover->velocity.latest.at_px);
	struct point lag_px = point_sub(drag_position_px(machine), hover->velocity.latest.at_px);
	velocity_add(&hover->velocity, finger_px, context->now_us);
	double px_per_s = point_length(velocity_px_per_s(&hover->velocity, context->now_us));
	if (point_length(travel_px) > context_mm_to_px(context, LEAP_MM) ||
		px_per_s > context_mm_to_px(context, hover->is_fine ? FAST_MM_PER_S : SLOW_MM_PER_S)) {
		hover->is_fine = false;
		await_settling(machine);
	}
	if (hover->is_fine) {
		// The picture in the lens then follows the finger one to one.
		lag_px =
			point_sub(lag_px, point_scale(travel_px, 1 - 1 / context->settings->magnifier.factor));
	} else if (!is_trackpad(machine) && !point_is_zero(lag_px)) {
		double made_up = CATCH_UP_SHARE * point_length(travel_px) / point_length(lag_px);
		lag_px = point_scale(lag_px, fmax(0, 1 - made_up));
	}
	drag_move(machine, point_add(finger_px, lag_px));
}

void hover_click(struct gesture_machine *machine, const struct finger *tapping) {
	const struct touch_settings *touch = &machine->context->settings->touch;
	const struct action *bind = machine->context->settings->bind;
	bool is_long =
		finger_seen_us(machine, tapping) >= tapping->landed_us + ms_to_us(touch->long_press_ms);
	enum binding tap = bind[BIND_TAP].chord.count ? BIND_TAP : BIND_TWO_FINGER_TAP;
	struct point aim_px = drag_position_px(machine);
	machine_recognise(machine, GESTURE_CLICK, is_long ? BIND_LONG_PRESS : tap, aim_px);
	machine->serial++; // a cancel of the finger that stays must not take the click back
	start_from(machine, machine->drag.binding, aim_px, machine->fingers[0].output_px);
}

bool gesture_aims_finely(const struct gesture_machine *machine) {
	bool is_hovering = machine->state == STATE_DRAGGING && machine->hover.is_on;
	bool is_tapping = machine->state == STATE_TWO_PENDING && machine->multiple.interrupts_hover;
	return machine->hover.is_fine && (is_hovering || is_tapping);
}
