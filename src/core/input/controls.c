#include "core/input/controls.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "core/input/layout.h"

static bool works_gamepad(const struct controls *controls, const struct control_settings *control) {
	return control->gamepad != GAMEPAD_NONE && controls->context->facts.has_gamepad;
}

/* A notch cannot be held, so a button of the wheel repeats it. */
static bool repeats(const struct controls *controls, const struct control_settings *control) {
	bool turns_wheel = control->type == CONTROL_BUTTON && !works_gamepad(controls, control) &&
		code_is_wheel(chord_last(&control->action.chord));
	return control->type == CONTROL_REPEAT || turns_wheel;
}

static void hold(struct controls *controls, const struct control_settings *control, bool pressed) {
	if (repeats(controls, control)) {
		(pressed ? pulses_start : pulses_stop)(&controls->pulses, control);
		return;
	}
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

bool controls_wanted(const struct controls *controls, const struct facts *facts) {
	enum presence show = controls->context->settings->overlay.show;
	bool wanted = show == PRESENCE_AUTO ? facts->has_touch_device : show == PRESENCE_SHOW;
	return wanted != controls->toggled && !facts->touch_disabled;
}

bool controls_shown(const struct controls *controls) {
	const struct context *context = controls->context;
	return controls_wanted(controls, &context->facts) && !context->facts.own.hides_controls &&
		!rect_empty(context->facts.screen.game_px);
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

/* A mouse button needs a place, which the next tap or drag gives it. Looking has no places. */
static bool lends_button(const struct controls *controls, const struct control_settings *control) {
	return code_is_button(chord_last(&control->action.chord)) &&
		!works_gamepad(controls, control) && context_mode(controls->context) != MODE_LOOK;
}

static void hold_latch(struct latches *latches, int index, enum latch old) {
	struct controls *controls =
		(struct controls *)((char *)latches - offsetof(struct controls, latches));
	const struct control_settings *control = &controls->context->settings->controls[index];
	bool is_on = latches->states[index] != LATCH_OFF;
	if (is_on && old == LATCH_OFF && lends_button(controls, control)) {
		if (controls->button_latch) {
			controls_unlatch(controls, controls->button_latch);
		}
		controls->button_latch = control;
		controls->context->latched_button = control->action.chord;
	} else if (!is_on && control == controls->button_latch) {
		controls->button_latch = NULL;
		controls->context->latched_button = (struct chord){0};
	} else if (is_on != (old != LATCH_OFF)) {
		hold(controls, control, is_on);
	}
	controls->revision++;
}

void controls_init(struct controls *controls, struct context *context, struct pacer *pacer) {
	*controls = (struct controls){
		.context = context, .pacer = pacer, .pulses.pacer = pacer, .latches.changed = hold_latch};
}

void controls_unlatch(struct controls *controls, const struct control_settings *control) {
	latches_set(&controls->latches, index_of(controls, control), LATCH_OFF);
	pulses_stop(&controls->pulses, control);
}

void controls_unlatch_all(struct controls *controls) {
	for (int i = 0; i < controls->context->settings->control_count; i++) {
		controls_unlatch(controls, &controls->context->settings->controls[i]);
	}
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

/* It stays where it is, so the landing itself chooses a direction. */
static void tilt_dpad(struct controls *controls, struct grip *grip, struct point output_px) {
	struct rect area = layout_control(grip->control, &controls->context->facts.screen);
	struct point from_middle_px = point_sub(output_px, rect_centre(area));
	struct point tilt = {2 * from_middle_px.x / area.width, 2 * from_middle_px.y / area.height};
	set_stick_keys(controls, grip, stick_keys(grip, tilt));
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
	controls->grips[slot] =
		(struct grip){.control = control, .swipe.origin_px = output_px, .item = -1};
	controls->grip_count++;
	controls->revision++;
	if (control->type == CONTROL_LATCH) {
		const struct context *context = controls->context;
		latches_land(&controls->latches, index_of(controls, control),
			(uint32_t)(context->now_us / 1000), context->settings->touch.double_tap_ms);
	} else if (control->type == CONTROL_DPAD) {
		tilt_dpad(controls, &controls->grips[slot], output_px);
	} else if (control->type == CONTROL_SEQUENCE) {
		pulses_start(&controls->pulses, control);
	} else if (!control_is_pad(control) && control->type != CONTROL_RADIAL) {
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
	} else if (grip->control->type == CONTROL_DPAD) {
		tilt_dpad(controls, grip, output_px);
	} else if (grip->control->type == CONTROL_RADIAL) {
		grip->item = layout_radial_item(grip->control, &controls->context->facts.screen,
			point_sub(output_px, grip->swipe.origin_px));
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
	case CONTROL_REPEAT:
		hold(controls, control, false);
		controls->latches.are_spent = true;
		break;
	case CONTROL_LATCH:
		latches_lift(&controls->latches, index_of(controls, control), cancelled);
		break;
	case CONTROL_RADIAL:
		if (!cancelled && grip->item >= 0) {
			pacer_switch(controls->pacer, HOLDER_CONTROL, &control->items[grip->item].chord, true);
			pacer_switch(controls->pacer, HOLDER_CONTROL, &control->items[grip->item].chord, false);
			controls->latches.are_spent = true;
		}
		break;
	case CONTROL_SEQUENCE:
		if (cancelled) {
			pulses_stop(&controls->pulses, control);
		}
		break;
	case CONTROL_DPAD:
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
	if (controls->latches.states[index] != LATCH_OFF) {
		return controls->latches.states[index] == LATCH_LOCKED ? LOOK_LOCKED : LOOK_LATCHED;
	}
	return is_gripped(controls, control) ? LOOK_PRESSED : LOOK_RESTING;
}
