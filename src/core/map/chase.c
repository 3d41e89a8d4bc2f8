#include "core/map/chase.h"

#include <math.h>

// After the lift. Whatever the watcher says, the camera stands by then.
enum { LEAST_WINDOW_MS = 1500 };

static const struct context *context_of(const struct chase *chase) {
	return chase->camera->pacer->context;
}

/* The map follows the fingers, so the camera goes the other way. */
static double camera_sign(const struct chase *chase) {
	return context_of(chase)->settings->pan.invert ? 1 : -1;
}

static struct point wanted_px(const struct chase *chase) {
	const struct settings *settings = context_of(chase)->settings;
	bool is_dragged = chase->style == PAN_DRAG || chase->style == PAN_STEPS;
	return point_scale(point_sub(chase->fingers_px, chase->origin_px),
		is_dragged ? settings->pan.gain : settings->speed.pan);
}

void chase_begin(struct chase *chase, struct point output_px, uint32_t serial) {
	*chase = (struct chase){.camera = chase->camera,
		.phase = CHASE_HELD,
		.serial = serial,
		.style = context_of(chase)->settings->pan.style,
		.origin_px = output_px,
		.fingers_px = output_px,
		.has_news = true};
}

void chase_follow(struct chase *chase, struct point output_px, struct point sent) {
	chase->fingers_px = output_px;
	chase->sent = point_add(chase->sent, sent);
	chase->has_news = true;
}

void chase_end(struct chase *chase, enum chase_phase phase) {
	if (chase->phase != CHASE_OVER && chase->phase != phase) {
		chase->phase = phase;
		chase->lifted_us = context_of(chase)->now_us;
		chase->has_news = true;
	}
}

void chase_steer(struct chase *chase, const struct steering *steering) {
	if (steering->serial == chase->serial && pan_style_is_timed(chase->style)) {
		chase->steering = *steering;
	}
}

bool chase_is_steered(const struct chase *chase) {
	return chase->phase != CHASE_OVER && chase->steering.serial != 0;
}

static double ms_until(const struct chase *chase, uint64_t time_us) {
	return fmax(0, ((double)time_us - (double)context_of(chase)->now_us) / 1e3);
}

/* How much longer the camera is to run on one axis, signed as the fingers go. */
static double push_ms(struct chase *chase, int axis) {
	const struct steering *steering = &chase->steering;
	const struct point unit = {1 - axis, axis};
	double px_per_ms = point_dot(steering->px_per_ms, unit);
	double owed_px = point_dot(point_sub(wanted_px(chase), steering->offset_px), unit) -
		px_per_ms * point_dot(chase->sent, unit);
	double running = point_dot(camera_heading(chase->camera), unit) * camera_sign(chase);
	if (running == 0 && fabs(owed_px) > point_dot(steering->slack_px, unit)) {
		running = copysign(1, owed_px);
	}
	// The shortest push counts from when the game is told.
	if (running != point_dot(chase->heading, unit) * camera_sign(chase)) {
		chase->least_until_us[axis] = context_of(chase)->now_us + ms_to_us(steering->least_ms);
	}
	double duration_ms =
		fmax(running * owed_px / px_per_ms, ms_until(chase, chase->least_until_us[axis]));
	if (chase->phase == CHASE_LIFTED) {
		int window_ms = (int)fmax(LEAST_WINDOW_MS, context_of(chase)->settings->pan.catch_up_ms);
		duration_ms = fmin(duration_ms, ms_until(chase, chase->lifted_us + ms_to_us(window_ms)));
	}
	return running * duration_ms;
}

void chase_note_dragged(struct chase *chase) {
	struct point ratio = context_of(chase)->settings->pan.ratio;
	if (chase->phase != CHASE_OVER) {
		chase->sent = (struct point){wanted_px(chase).x / ratio.x, wanted_px(chase).y / ratio.y};
	}
}

void chase_advance(struct chase *chase) {
	uint64_t now_us = context_of(chase)->now_us;
	double passed_ms = (double)(now_us - chase->counted_us) / 1e3;
	chase->sent =
		point_add(chase->sent, point_scale(chase->heading, camera_sign(chase) * passed_ms));
	chase->counted_us = now_us;
	if (chase_is_steered(chase)) {
		camera_advance(chase->camera);
		struct point duration_ms = {push_ms(chase, 0), push_ms(chase, 1)};
		camera_run(chase->camera, point_scale(duration_ms, camera_sign(chase)));
	}
}

void chase_report(struct chase *chase, struct point heading) {
	static const char *const phases[] = {
		[CHASE_OVER] = "over", [CHASE_HELD] = "held", [CHASE_LIFTED] = "lifted"};
	const struct context *context = context_of(chase);
	bool is_on = chase->phase != CHASE_OVER;
	bool is_busy =
		is_on && (camera_deadline(chase->camera) != NEVER || !pacer_empty(chase->camera->pacer));
	chase->heading = is_on && pan_style_is_timed(chase->style) ? heading : (struct point){0, 0};
	if (chase->has_news || is_busy || chase->was_busy) {
		context_emit(context,
			(struct event){.kind = EVENT_PAN,
				.serial = chase->serial,
				.name = phases[chase->phase],
				.at = wanted_px(chase),
				.delta = chase->sent,
				.value = (double)context->stats.game_frames,
				.code = pan_style_is_timed(chase->style),
				.pressed = is_busy});
	}
	chase->has_news = false;
	chase->was_busy = is_busy;
}
