#include "core/map/camera.h"

#include <math.h>

static bool turns_wheel(const struct camera_axis *axis) {
	return code_is_wheel(chord_last(&axis->chord));
}

bool camera_moves_by_pointer(const struct camera *camera) {
	enum pan_style style = camera->pacer->context->settings->pan.style;
	return (style == PAN_EDGES || style == PAN_JOYSTICK) && camera->next_pulse_us == 0;
}

static void stop_axis(struct camera *camera, struct camera_axis *axis) {
	pacer_switch(camera->pacer, HOLDER_CAMERA, &axis->chord, false);
	*axis = (struct camera_axis){0};
}

/* Has an axis run in the direction of `sign`, and returns it. */
static struct camera_axis *start_axis(struct camera *camera, int index, double sign) {
	static const enum direction directions[2][2] = {
		{DIRECTION_LEFT, DIRECTION_RIGHT}, {DIRECTION_UP, DIRECTION_DOWN}};
	const struct context *context = camera->pacer->context;
	struct camera_axis *axis = &camera->axes[index];
	enum direction direction = directions[index][sign > 0];
	if (axis->until_us == 0 || axis->direction != direction) {
		stop_axis(camera, axis);
		if (!camera_moves_by_pointer(camera)) {
			axis->chord = context->settings->pan.keys[direction].chord;
		}
		axis->direction = direction;
		axis->repeat_us = context->now_us + ms_to_us(context->settings->pan.key_step_ms);
		pacer_switch(camera->pacer, HOLDER_CAMERA, &axis->chord, true);
	}
	return axis;
}

void camera_nudge(struct camera *camera, struct point duration_ms) {
	const struct context *context = camera->pacer->context;
	// The limit never cuts one pulse or one step short.
	int unit_ms = camera->next_pulse_us ? context->settings->edge.pulse_ms
										: context->settings->pan.key_step_ms;
	uint64_t limit_us =
		context->now_us + later(ms_to_us(context->settings->pan.catch_up_ms), ms_to_us(unit_ms));
	for (int index = 0; index < 2; index++) {
		double ms = index ? duration_ms.y : duration_ms.x;
		if (ms != 0) {
			struct camera_axis *axis = start_axis(camera, index, ms);
			axis->until_us = earlier(
				later(axis->until_us, context->now_us) + (uint64_t)(fabs(ms) * 1000), limit_us);
		}
	}
}

void camera_run(struct camera *camera, struct point duration_ms) {
	for (int index = 0; index < 2; index++) {
		double ms = index ? duration_ms.y : duration_ms.x;
		if (ms == 0) {
			stop_axis(camera, &camera->axes[index]);
		} else {
			start_axis(camera, index, ms)->until_us =
				camera->pacer->context->now_us + (uint64_t)ceil(fabs(ms) * 1000);
		}
	}
}

void camera_push(struct camera *camera, struct point push) {
	const struct context *context = camera->pacer->context;
	int pulse_ms = context->settings->edge.pulse_ms;
	if (point_is_zero(push)) {
		if (camera->next_pulse_us) {
			camera_stop(camera);
		}
	} else if (context->now_us >= camera->next_pulse_us) {
		camera->next_pulse_us = context->now_us + ms_to_us(pulse_ms);
		camera_nudge(camera, point_scale(push, pulse_ms));
	}
}

void camera_advance(struct camera *camera) {
	const struct context *context = camera->pacer->context;
	for (struct camera_axis *axis = camera->axes; axis < camera->axes + 2; axis++) {
		if (axis->until_us != 0 && context->now_us >= axis->until_us) {
			stop_axis(camera, axis);
		} else if (turns_wheel(axis) && context->now_us >= axis->repeat_us) {
			axis->repeat_us = context->now_us + ms_to_us(context->settings->pan.key_step_ms);
			struct chord notch = {{chord_last(&axis->chord)}, 1};
			pacer_switch(camera->pacer, HOLDER_CAMERA, &notch, true);
		}
	}
}

void camera_stop(struct camera *camera) {
	stop_axis(camera, &camera->axes[0]);
	stop_axis(camera, &camera->axes[1]);
	camera->next_pulse_us = 0;
}

uint64_t camera_deadline(const struct camera *camera) {
	uint64_t deadline_us = camera->next_pulse_us ? camera->next_pulse_us : NEVER;
	for (const struct camera_axis *axis = camera->axes; axis < camera->axes + 2; axis++) {
		if (axis->until_us != 0) {
			deadline_us = earlier(deadline_us, axis->until_us);
			deadline_us = earlier(deadline_us, turns_wheel(axis) ? axis->repeat_us : NEVER);
		}
	}
	return deadline_us;
}

static double axis_heading(const struct camera_axis *axis) {
	bool backwards = axis->direction == DIRECTION_LEFT || axis->direction == DIRECTION_UP;
	if (axis->until_us == 0) {
		return 0;
	}
	return backwards ? -1 : 1;
}

struct point camera_heading(const struct camera *camera) {
	return (struct point){axis_heading(&camera->axes[0]), axis_heading(&camera->axes[1])};
}

struct point camera_held_heading(const struct camera *camera) {
	const struct pacer *pacer = camera->pacer;
	struct point heading = {0, 0};
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		uint16_t code = chord_last(&pacer->context->settings->pan.keys[direction].chord);
		if (code_is_held(code) && pacer->ledger.holds[code][HOLDER_CAMERA] > 0) {
			heading = point_sub(heading, direction_inwards(direction));
		}
	}
	return heading;
}

bool camera_key_is_taken(const struct camera *camera) {
	const struct ledger *ledger = &camera->pacer->ledger;
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		uint16_t code = chord_last(&camera->pacer->context->settings->pan.keys[direction].chord);
		if (code_is_held(code) && ledger_count(ledger, code) > ledger->holds[code][HOLDER_CAMERA]) {
			return true;
		}
	}
	return false;
}
