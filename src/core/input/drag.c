#include <math.h>

#include "core/input/gesture_states.h"

enum { GLIDE_STEP_US = 8000 };

static const double GLIDE_START_MM_PER_S = 150;
static const double GLIDE_FASTEST_MM_PER_S = 600;
static const double GLIDE_STOP_MM_PER_S = 15;

static double in_mm_per_s(const struct gesture_machine *machine, struct point px_per_s) {
	return point_length(px_per_s) / machine->context->facts.screen.px_per_mm;
}

static bool pans(const struct gesture_machine *machine) {
	enum binding binding = machine->drag.binding;
	return machine_binds(machine, binding) &&
		chord_last(&machine->context->settings->bind[binding].chord) == CODE_PAN;
}

static void hand_on(struct gesture_machine *machine, struct point at_px) {
	struct point px_per_s = velocity_px_per_s(&machine->drag.velocity, machine->context->now_us);
	machine->sink.handle(machine->sink.data,
		&(struct gesture){.kind = GESTURE_MOVE,
			.output_px = at_px,
			.speed_mm_per_s = in_mm_per_s(machine, px_per_s),
			.serial = machine->serial});
}

void drag_begin(struct gesture_machine *machine, enum binding binding, struct point at_px) {
	machine->may_click = false;
	machine->hover.is_on = false;
	machine->drag.binding = binding;
	machine->drag.resampler = (struct resampler){0};
	velocity_begin(&machine->drag.velocity, at_px, machine->began_us);
	machine_recognise(machine, GESTURE_BEGIN, binding, at_px);
}

void drag_move(struct gesture_machine *machine, struct point at_px) {
	struct velocity *velocity = &machine->drag.velocity;
	uint64_t now_us = machine->context->now_us;
	if (point_equal(at_px, drag_position_px(machine))) {
		return;
	}
	velocity_add(velocity, at_px, now_us);
	if (pans(machine) && machine->context->settings->pan.style == PAN_DRAG) {
		resampler_add(&machine->drag.resampler, at_px, now_us);
		drag_catch_up(machine);
	} else {
		hand_on(machine, at_px);
	}
}

void drag_catch_up(struct gesture_machine *machine) {
	uint64_t now_us = machine->context->now_us;
	machine->drag.lags = resampler_deadline(&machine->drag.resampler, now_us) != NEVER;
	hand_on(machine, resampler_at_px(&machine->drag.resampler, now_us));
}

struct point drag_position_px(const struct gesture_machine *machine) {
	return machine->drag.velocity.latest.at_px;
}

void drag_end(struct gesture_machine *machine) {
	if (machine->drag.lags) {
		machine->drag.lags = false;
		hand_on(machine, drag_position_px(machine));
	}
	machine_report(machine, GESTURE_END, drag_position_px(machine));
}

void drag_let_go(struct gesture_machine *machine, uint64_t lifted_us) {
	const struct context *context = machine->context;
	struct point px_per_s = velocity_px_per_s(&machine->drag.velocity, lifted_us);
	double speed_mm_per_s = in_mm_per_s(machine, px_per_s);
	if (!pans(machine) || context->settings->pan.inertia_ms == 0 || machine->finger_count > 0 ||
		speed_mm_per_s < GLIDE_START_MM_PER_S) {
		drag_end(machine);
		machine_enter(machine, STATE_DRAINED);
		return;
	}
	machine->drag.glide_px_per_s =
		point_scale(px_per_s, fmin(1, GLIDE_FASTEST_MM_PER_S / speed_mm_per_s));
	velocity_begin(&machine->drag.velocity, drag_position_px(machine), context->now_us);
	machine_enter(machine, STATE_GLIDING);
	machine->deadline_us = context->now_us + GLIDE_STEP_US;
}

/* The speed decays exponentially, so how far it goes does not depend on when this is called. */
void drag_glide(struct gesture_machine *machine) {
	const struct context *context = machine->context;
	struct point *px_per_s = &machine->drag.glide_px_per_s;
	double decay_s = context->settings->pan.inertia_ms / 1e3;
	double elapsed_s = (double)(context->now_us - machine->drag.velocity.latest.time_us) / 1e6;
	double left_share = exp(-elapsed_s / decay_s);
	drag_move(machine,
		point_add(drag_position_px(machine), point_scale(*px_per_s, decay_s * (1 - left_share))));
	*px_per_s = point_scale(*px_per_s, left_share);
	machine->deadline_us = context->now_us + GLIDE_STEP_US;
	if (in_mm_per_s(machine, *px_per_s) < GLIDE_STOP_MM_PER_S) {
		gesture_stop(machine);
	}
}
