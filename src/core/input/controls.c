#include "core/input/controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/input/layout.h"

static bool works_gamepad(const struct controls *controls, const struct control_settings *control) {
	return control->gamepad != GAMEPAD_NONE && controls->context->facts.has_gamepad;
}

static void hold(struct controls *controls, const struct control_settings *control, bool pressed) {
	struct chord button = {.codes = {gamepad_part_code(control->gamepad)}, .count = 1};
	pacer_switch(controls->pacer, HOLDER_CONTROL,
		works_gamepad(controls, control) ? &button : &control->action.chord, pressed);
}

static int index_of(const struct controls *controls, const struct control_settings *control) {
	return (int)(control - controls->context->settings->controls);
}

static bool is_gripped(const struct controls *controls, const struct control_settings *control) {
	for (int slot = 0; slot < CONTACTS_MAX && controls->grip_count > 0; slot++) {
		if (controls->grips[slot].control == control) {
			return true;
		}
	}
	return false;
}

bool controls_shown(const struct controls *controls) {
	const struct context *context = controls->context;
	enum presence show = context->settings->overlay.show;
	bool wanted = show == PRESENCE_AUTO ? context->facts.has_touch_device : show == PRESENCE_SHOW;
	return wanted != controls->toggled && !context->facts.touch_disabled &&
		!context->facts.own.hides_controls && !rect_empty(context->facts.screen.game_px);
}

const struct control_settings *controls_at(
	const struct controls *controls, struct point output_px) {
	const struct settings *settings = controls->context->settings;
	const struct control_settings *pad = NULL;
	for (int i = 0; i < settings->control_count && controls_shown(controls); i++) {
		const struct control_settings *control = &settings->controls[i];
		if (!control_is_on_layer(control, controls->layer) ||
			!rect_contains(layout_control(control, &controls->context->facts.screen), output_px)) {
			continue;
		}
		if (!control_is_pad(control)) {
			return control;
		}
		pad = control;
	}
	return pad;
}

/* Latches */

static void set_latch(
	struct controls *controls, const struct control_settings *control, enum latch latch) {
	uint8_t *state = &controls->latches[index_of(controls, control)];
	if ((*state == LATCH_OFF) != (latch == LATCH_OFF)) {
		hold(controls, control, latch != LATCH_OFF);
	}
	if (*state != latch) {
		controls->revision++;
	}
	*state = (uint8_t)latch;
}

static void tap_latch(struct controls *controls, const struct control_settings *control) {
	const struct context *context = controls->context;
	bool double_tap = control == controls->last_latched &&
		context->now_us - controls->last_latched_us <=
			ms_to_us(context->settings->touch.double_tap_ms);
	enum latch latch = controls->latches[index_of(controls, control)];
	if (latch == LATCH_OFF) {
		controls_end_spent_latches(controls);
		set_latch(controls, control, LATCH_ONCE);
		controls->last_latched = control;
		controls->last_latched_us = context->now_us;
	} else {
		set_latch(controls, control, latch == LATCH_ONCE && double_tap ? LATCH_LOCKED : LATCH_OFF);
	}
}

void controls_end_spent_latches(struct controls *controls) {
	if (!controls->latches_spent) {
		return;
	}
	controls->latches_spent = false;
	const struct settings *settings = controls->context->settings;
	for (int i = 0; i < settings->control_count; i++) {
		if (controls->latches[i] != LATCH_ONCE) {
			continue;
		}
		// Under a finger it acts as a real modifier, and ends with the lift.
		if (is_gripped(controls, &settings->controls[i])) {
			controls->latches_spent = true;
		} else {
			set_latch(controls, &settings->controls[i], LATCH_OFF);
		}
	}
}

void controls_unlatch(struct controls *controls, const struct control_settings *control) {
	set_latch(controls, control, LATCH_OFF);
}

void controls_unlatch_all(struct controls *controls) {
	const struct settings *settings = controls->context->settings;
	for (int i = 0; i < settings->control_count; i++) {
		set_latch(controls, &settings->controls[i], LATCH_OFF);
	}
	controls->last_latched = NULL;
}

/* Sticks */

static unsigned stick_keys(const struct grip *grip, struct point tilt) {
	double length = hypot(tilt.x, tilt.y);
	if (length <= grip->control->dead_zone) {
		return 0;
	}
	double least = length * sin(M_PI / 8); // eight equal sectors
	return (unsigned)(tilt.x < -least) << DIRECTION_LEFT |
		(unsigned)(tilt.x > least) << DIRECTION_RIGHT |
		(unsigned)(tilt.y < -least) << DIRECTION_UP | (unsigned)(tilt.y > least) << DIRECTION_DOWN |
		(unsigned)(length > 1) << DIRECTION_COUNT;
}

static void set_stick_keys(struct controls *controls, struct grip *grip, unsigned keys) {
	// Releases first, so that opposite keys are never down together.
	for (unsigned pressed = 0; pressed <= 1; pressed++) {
		for (unsigned bit = 0; bit <= DIRECTION_COUNT; bit++) {
			if ((keys >> bit & 1) == pressed && (grip->stick_keys >> bit & 1) != pressed) {
				const struct action *action =
					bit < DIRECTION_COUNT ? &grip->control->keys[bit] : &grip->control->action;
				pacer_switch(controls->pacer, HOLDER_STICK, &action->chord, pressed);
			}
		}
	}
	grip->stick_keys = keys;
}

/* The dead zone is round, and what lies beyond it is stretched over the whole range. */
static struct point deflection_of(const struct grip *grip, struct point tilt) {
	double length = hypot(tilt.x, tilt.y);
	double dead_zone = grip->control->dead_zone;
	if (length <= dead_zone) {
		return (struct point){0, 0};
	}
	return point_scale(tilt, fmin(1, (length - dead_zone) / (1 - dead_zone)) / length);
}

/* Several fingers on one part add up. */
static void send_axes(struct controls *controls, enum gamepad_part part) {
	struct point sum = {0, 0};
	for (const struct grip *grip = controls->grips; grip < controls->grips + CONTACTS_MAX; grip++) {
		if (grip->control && grip->control->gamepad == part) {
			sum = point_add(sum, grip->deflection);
		}
	}
	if (gamepad_part_is_trigger(part)) {
		pacer_send_axis(controls->pacer,
			part == GAMEPAD_LEFT_TRIGGER ? AXIS_LEFT_TRIGGER : AXIS_RIGHT_TRIGGER,
			clamp(-sum.y, 0, 1));
	} else {
		bool is_left = part == GAMEPAD_LEFT_STICK;
		pacer_send_axis(controls->pacer, is_left ? AXIS_LEFT_X : AXIS_RIGHT_X, clamp(sum.x, -1, 1));
		pacer_send_axis(controls->pacer, is_left ? AXIS_LEFT_Y : AXIS_RIGHT_Y, clamp(sum.y, -1, 1));
	}
}

static void tilt_stick(struct controls *controls, struct grip *grip, struct point output_px) {
	struct point tilt = point_scale(point_sub(output_px, grip->swipe.origin_px),
		1 / context_mm_to_px(controls->context, grip->control->radius_mm));
	if (works_gamepad(controls, grip->control)) {
		grip->deflection = deflection_of(grip, tilt);
		send_axes(controls, grip->control->gamepad);
	} else {
		set_stick_keys(controls, grip, stick_keys(grip, tilt));
	}
}

static void centre_stick(struct controls *controls, struct grip *grip) {
	set_stick_keys(controls, grip, 0);
	if (!point_is_zero(grip->deflection)) {
		grip->deflection = (struct point){0, 0};
		send_axes(controls, grip->control->gamepad);
	}
}

/* Fingers */

void controls_land(struct controls *controls, int slot, const struct control_settings *control,
	struct point output_px) {
	controls->grips[slot] = (struct grip){.control = control, .swipe.origin_px = output_px};
	controls->grip_count++;
	controls->revision++;
	if (control->type == CONTROL_LATCH) {
		tap_latch(controls, control);
	} else if (!control_is_pad(control)) {
		hold(controls, control, true);
	}
}

/* A button that changes the layer is never taken in passing. */
static void slide(struct controls *controls, struct grip *grip, struct point output_px) {
	const struct control_settings *next = controls_at(controls, output_px);
	if (next && next != grip->control && next->type == CONTROL_BUTTON && !next->switch_to[0]) {
		hold(controls, grip->control, false);
		hold(controls, next, true);
		grip->control = next;
		controls->revision++;
	}
}

void controls_move(struct controls *controls, int slot, struct point output_px) {
	struct grip *grip = &controls->grips[slot];
	if (grip->control->type == CONTROL_STICK) {
		tilt_stick(controls, grip, output_px);
		controls->revision++;
	} else if (grip->control->type == CONTROL_LOOK || grip->control->type == CONTROL_AIM) {
		pacer_send_delta(
			controls->pacer, swipe_look(&grip->swipe, output_px, controls->context), 0);
	} else if (grip->control->type == CONTROL_BUTTON &&
		controls->context->settings->overlay.slide) {
		slide(controls, grip, output_px);
	}
}

const char *controls_lift(struct controls *controls, int slot, bool cancelled) {
	struct grip *grip = &controls->grips[slot];
	const struct control_settings *control = grip->control;
	switch (control->type) {
	case CONTROL_BUTTON:
	case CONTROL_AIM:
		hold(controls, control, false);
		controls->latches_spent = true;
		break;
	case CONTROL_LATCH:
		if (cancelled) {
			set_latch(controls, control, LATCH_OFF);
		}
		break;
	case CONTROL_STICK:
		centre_stick(controls, grip);
		break;
	case CONTROL_LOOK:
		break;
	}
	grip->control = NULL;
	controls->grip_count--;
	controls->revision++;
	return !cancelled && control->switch_to[0] ? control->switch_to : NULL;
}

void controls_enter_layer(struct controls *controls, const char *name) {
	const struct settings *settings = controls->context->settings;
	controls_unlatch_all(controls);
	snprintf(controls->layer, sizeof controls->layer, "%s", name);
	controls->guard_until_us = 0;
	for (int i = 0; i < settings->layer_count; i++) {
		if (strcmp(settings->layers[i].name, name) == 0) {
			controls->guard_until_us =
				controls->context->now_us + ms_to_us(settings->layers[i].guard_ms);
		}
	}
	controls->revision++;
}

enum control_look controls_look(const struct controls *controls, int index) {
	const struct control_settings *control = &controls->context->settings->controls[index];
	if (!controls_shown(controls) || !control_is_on_layer(control, controls->layer)) {
		return LOOK_ABSENT;
	}
	if (controls->latches[index] != LATCH_OFF) {
		return controls->latches[index] == LATCH_LOCKED ? LOOK_LOCKED : LOOK_LATCHED;
	}
	return is_gripped(controls, control) ? LOOK_PRESSED : LOOK_RESTING;
}
