#include "core/map/camera.h"

#include <math.h>

static bool turns_wheel(const struct camera_axis *axis) {
	return code_is_wheel(chord_last(&axis->chord));
}

static bool moves_by_edges(const struct camera *camera) {
	return camera->pacer->context->settings->pan.style == PAN_EDGES && camera->next_pulse_us == 0;
}

static void stop_axis(struct camera *camera, struct camera_axis *axis) {
	pacer_switch(camera->pacer, HOLDER_CAMERA, &axis->chord, false);
	*axis = (struct camera_axis){0};
}

static void nudge_axis(struct camera *camera, struct camera_axis *axis, enum direction direction,
	uint64_t duration_us) {
	const struct context *context = camera->pacer->context;
	// The limit never cuts one pulse or one step short.
	int unit_ms = camera->next_pulse_us ? context->settings->edge.pulse_ms
										: context->settings->pan.key_step_ms;
	if (axis->until_us == 0 || axis->direction != direction) {
		stop_axis(camera, axis);
		if (!moves_by_edges(camera)) {
			axis->chord = context->settings->pan.keys[direction].chord;
		}
		axis->direction = direction;
		axis->repeat_us = context->now_us + ms_to_us(context->settings->pan.key_step_ms);
		pacer_switch(camera->pacer, HOLDER_CAMERA, &axis->chord, true);
	}
	axis->until_us = earlier(later(axis->until_us, context->now_us) + duration_us,
		context->now_us + later(ms_to_us(context->settings->pan.catch_up_ms), ms_to_us(unit_ms)));
}

void camera_nudge(struct camera *camera, struct point duration_ms) {
	if (duration_ms.x != 0) {
		nudge_axis(camera, &camera->axes[0], duration_ms.x < 0 ? DIRECTION_LEFT : DIRECTION_RIGHT,
			(uint64_t)(fabs(duration_ms.x) * 1000));
	}
	if (duration_ms.y != 0) {
		nudge_axis(camera, &camera->axes[1], duration_ms.y < 0 ? DIRECTION_UP : DIRECTION_DOWN,
			(uint64_t)(fabs(duration_ms.y) * 1000));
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

struct point camera_edge_heading(const struct camera *camera) {
	if (!moves_by_edges(camera)) {
		return (struct point){0, 0};
	}
	return (struct point){axis_heading(&camera->axes[0]), axis_heading(&camera->axes[1])};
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
