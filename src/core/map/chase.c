#include "core/map/chase.h"

#include <math.h>

// After the lift. Whatever the watcher says, the camera stands by then.
enum { LEAST_WINDOW_MS = 1500 };
enum { LONGEST_FRAME_MS = 600 }; // of a game that draws steadily

const char *const chase_kind_names[] = {
	[CHASE_PAN] = "pan", [CHASE_PINCH] = "pinch", [CHASE_SCROLL] = "scroll", [CHASE_DRAG] = "drag"};
const char *const chase_phase_names[] = {
	[CHASE_OVER] = "over", [CHASE_HELD] = "held", [CHASE_LIFTED] = "lifted"};

static const struct context *context_of(const struct chase *chase) {
	return chase->camera->pacer->context;
}

/* The map follows the fingers, so the camera goes the other way. */
static double camera_sign(const struct chase *chase) {
	return context_of(chase)->settings->pan.invert ? 1 : -1;
}

/* The player's own choice of speed. */
static double speed(const struct chase *chase) {
	const struct settings *settings = context_of(chase)->settings;
	if (chase->report.kind != CHASE_PAN) {
		return 1;
	}
	bool is_dragged = chase->style == PAN_DRAG || chase->style == PAN_STEPS;
	return is_dragged ? settings->pan.gain : settings->speed.pan;
}

void chase_begin(
	struct chase *chase, enum chase_kind kind, struct point output_px, uint32_t serial) {
	enum pan_style style = kind == CHASE_PAN ? context_of(chase)->settings->pan.style : PAN_WHEEL;
	const struct cadence *cadence = &chase->camera->pacer->cadence;
	bool has_drawn =
		context_of(chase)->now_us < cadence->last_frame_us + ms_to_us(LONGEST_FRAME_MS);
	*chase = (struct chase){.camera = chase->camera,
		.report = {.kind = kind,
			.phase = CHASE_HELD,
			.origin_px = output_px,
			.is_timed = pan_style_is_timed(style),
			.draws_steadily = cadence->self_paced && has_drawn},
		.serial = serial,
		.style = style,
		.fingers_px = output_px,
		.has_news = true};
}

void chase_begin_attempt(struct chase *chase, enum pan_style style) {
	chase->style = style;
	chase->report.attempt++;
	chase->report.is_timed = pan_style_is_timed(style);
	chase->report.sent = chase->heading = (struct point){0, 0};
	chase->window_us = context_of(chase)->now_us;
	chase->goal = GOAL_NONE;
	chase->has_news = true;
}

void chase_follow(struct chase *chase, struct point output_px, struct point sent) {
	struct chase_report *report = &chase->report;
	chase->fingers_px = output_px;
	report->wanted_px = point_scale(point_sub(output_px, report->origin_px), speed(chase));
	report->sent = point_add(report->sent, sent);
	chase->has_news = true;
}

void chase_note_dragged(struct chase *chase) {
	struct chase_report *report = &chase->report;
	struct point ratio = context_of(chase)->settings->pan.ratio;
	if (report->phase != CHASE_OVER) {
		report->sent = (struct point){report->wanted_px.x / ratio.x, report->wanted_px.y / ratio.y};
	}
}

void chase_end(struct chase *chase, enum chase_phase phase) {
	if (chase->report.phase != CHASE_OVER && chase->report.phase != phase) {
		chase->report.phase = phase;
		chase->window_us = context_of(chase)->now_us;
		chase->has_news = true;
	}
}

/* The goal */

void chase_steer(struct chase *chase, const struct steering *steering) {
	const struct chase_report *report = &chase->report;
	bool can_steer = report->is_checked ? report->attempt > 0 : report->is_timed;
	if (steering->serial == chase->serial && can_steer) {
		chase->steering = *steering;
		chase->last_push[0] = chase->last_push[1] = 0;
		chase->goal = GOAL_STEERED;
	}
}

bool chase_has_goal(const struct chase *chase) {
	return chase->report.phase != CHASE_OVER && chase->goal != GOAL_NONE;
}

/* `is_running` waives the slack, so that a push that has begun goes all the way. */
static double owed_on_axis(const struct chase *chase, struct point axis, bool is_running) {
	const struct steering *steering = &chase->steering;
	double sent = point_dot(chase->report.sent, axis);
	if (chase->goal == GOAL_FIXED) {
		double owed = point_dot(chase->fixed_goal, axis) - sent;
		return is_running || !chase->report.is_timed || fabs(owed) > steering->least_ms ? owed : 0;
	}
	double rate = point_dot(steering->rate, axis);
	double owed_px =
		point_dot(point_sub(chase->report.wanted_px, steering->offset_px), axis) - rate * sent;
	return is_running || fabs(owed_px) > point_dot(steering->slack_px, axis) ? owed_px / rate : 0;
}

struct point chase_owed(const struct chase *chase) {
	if (!chase_has_goal(chase)) {
		return (struct point){0, 0};
	}
	return (struct point){owed_on_axis(chase, (struct point){1, 0}, false),
		owed_on_axis(chase, (struct point){0, 1}, false)};
}

/* The camera */

static double ms_until(const struct chase *chase, uint64_t time_us) {
	return fmax(0, ((double)time_us - (double)context_of(chase)->now_us) / 1e3);
}

/* How much longer the camera is to run on one axis, signed as the fingers go. */
static double push_ms(struct chase *chase, int index) {
	const struct point axis = {1 - index, index};
	double running = point_dot(camera_heading(chase->camera), axis) * camera_sign(chase);
	double owed_ms = owed_on_axis(chase, axis, running != 0);
	// The shortest push may go too far. Whether that is worth a push back is the watcher's to say.
	bool turns_back = chase->goal == GOAL_STEERED && owed_ms * chase->last_push[index] < 0;
	if (running == 0 && owed_ms != 0 && !turns_back) {
		running = copysign(1, owed_ms);
	}
	if (running != 0) {
		chase->last_push[index] = running;
	}
	// The shortest push counts from when the game is told.
	if (running != point_dot(chase->heading, axis) * camera_sign(chase)) {
		chase->least_until_us[index] =
			context_of(chase)->now_us + ms_to_us(chase->steering.least_ms);
	}
	double duration_ms = fmax(running * owed_ms, ms_until(chase, chase->least_until_us[index]));
	if (chase->report.phase == CHASE_LIFTED && chase->goal == GOAL_STEERED) {
		int window_ms = (int)fmax(LEAST_WINDOW_MS, context_of(chase)->settings->pan.catch_up_ms);
		duration_ms = fmin(duration_ms, ms_until(chase, chase->window_us + ms_to_us(window_ms)));
	}
	return running * duration_ms;
}

void chase_advance(struct chase *chase) {
	uint64_t now_us = context_of(chase)->now_us;
	double passed_ms = (double)(now_us - chase->counted_us) / 1e3;
	chase->report.sent =
		point_add(chase->report.sent, point_scale(chase->heading, camera_sign(chase) * passed_ms));
	chase->counted_us = now_us;
	if (chase_has_goal(chase) && chase->report.is_timed) {
		camera_advance(chase->camera);
		struct point duration_ms = {push_ms(chase, 0), push_ms(chase, 1)};
		camera_run(chase->camera, point_scale(duration_ms, camera_sign(chase)));
	}
}

void chase_report(struct chase *chase, struct point heading) {
	const struct context *context = context_of(chase);
	struct chase_report *report = &chase->report;
	bool is_on = report->phase != CHASE_OVER;
	bool was_busy = report->is_busy;
	report->is_busy =
		is_on && (camera_deadline(chase->camera) != NEVER || !pacer_empty(chase->camera->pacer));
	report->game_frames = context->stats.game_frames;
	chase->heading = is_on && report->is_timed ? heading : (struct point){0, 0};
	if (chase->has_news || report->is_busy || was_busy) {
		context_emit(
			context, (struct event){.kind = EVENT_PAN, .serial = chase->serial, .chase = report});
	}
	chase->has_news = false;
}
