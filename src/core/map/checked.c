#include "core/map/checked.h"

#include <math.h>

#include "core/map/edge.h"

enum { SILENCE_MS = 1500 };

static const struct context *context_of(const struct checked *checked) {
	return checked->pacer->context;
}

static void push(struct checked *checked, struct step step) {
	step.holder = HOLDER_GESTURE;
	step.serial = checked->chase->serial;
	pacer_push(checked->pacer, step);
}

static void move_to(struct checked *checked, struct point game_px) {
	pointer_note_aim(checked->pacer->pointer);
	push(checked, (struct step){.kind = STEP_MOVE, .game_px = game_px});
}

static void note_sent(struct checked *checked, struct point more) {
	checked->chase->report.sent = point_add(checked->chase->report.sent, more);
	checked->chase->has_news = true;
}

static struct point rounded(struct point point) {
	return (struct point){round(point.x), round(point.y)};
}

/* Notches */

static struct chord notch_for(const struct checked *checked, struct point way) {
	if (checked->chase->report.kind == CHASE_PINCH) {
		return context_of(checked)
			->settings->bind[way.x > 0 ? BIND_PINCH_OUT : BIND_PINCH_IN]
			.chord;
	}
	uint16_t across = way.x > 0 ? CODE_WHEEL_LEFT : CODE_WHEEL_RIGHT;
	uint16_t down = way.y > 0 ? CODE_WHEEL_UP : CODE_WHEEL_DOWN;
	return (struct chord){.codes = {way.x != 0 ? across : down}, .count = 1};
}

static void send_notches(struct checked *checked, struct point notches) {
	while (!point_is_zero(notches) && pacer_has_room(checked->pacer, QUEUE_CAPACITY / 2)) {
		struct point way = {copysign(1, notches.x), 0};
		if (notches.x == 0) {
			way = (struct point){0, copysign(1, notches.y)};
		}
		struct chord chord = notch_for(checked, way);
		move_to(checked, checked->game_px);
		if (chord.count > 0) {
			push(checked,
				(struct step){.kind = STEP_PRESS,
					.chord = chord,
					.primes_wheel = checked->chase->report.kind != CHASE_PINCH});
		}
		if (chord.count > 0 && code_is_held(chord.codes[0])) {
			push(checked, (struct step){.kind = STEP_RELEASE, .chord = chord});
		}
		note_sent(checked, way);
		notches = point_sub(notches, way);
	}
}

/* Drags */

/* The game's pixels that the pointer moves for each that is sent. */
static struct point pointer_gain(const struct checked *checked) {
	const struct context *context = context_of(checked);
	const struct screen *screen = &context->facts.screen;
	double sign = context->settings->pan.invert ? -1 : 1;
	return (struct point){sign * screen->game_px.width / screen->picture_px.width,
		sign * screen->game_px.height / screen->picture_px.height};
}

static void move_by(struct checked *checked, struct point from_px, struct point by_px) {
	if (checked->chase->style == PAN_DRAG) {
		move_to(checked, point_add(from_px, by_px));
	} else if (!point_is_zero(by_px)) {
		push(checked, (struct step){.kind = STEP_SHOVE, .game_px = by_px});
	}
}

/* A little more than half a pixel, or a goal between two would be hunted for ever. */
static double whole_px(double way_px) {
	return fabs(way_px) > 0.55 ? round(way_px) : 0;
}

/* The button goes down only once there is a way to go, or it would be a click. */
static void drag(struct checked *checked, struct point owed) {
	const struct context *context = context_of(checked);
	struct point sent = checked->chase->report.sent;
	struct point gain = pointer_gain(checked);
	struct point from_px =
		point_add(checked->game_px, rounded((struct point){sent.x * gain.x, sent.y * gain.y}));
	struct point by_px = {whole_px(owed.x * gain.x), whole_px(owed.y * gain.y)};
	if (checked->chase->style == PAN_DRAG) {
		struct rect room_px = edge_inside(&context->settings->edge, context->facts.screen.game_px);
		by_px = point_sub(rect_clamp(room_px, point_add(from_px, by_px)), from_px);
	}
	if (point_is_zero(by_px)) {
		return;
	}
	struct point first_px = {0, 0};
	if (checked->held.count == 0 && context->settings->pan.button.chord.count > 0) {
		checked->held = context->settings->pan.button.chord;
		move_to(checked, from_px);
		push(checked, (struct step){.kind = STEP_PRESS, .chord = checked->held});
		// Some games spend the first motion after a press on noticing the drag.
		first_px = rounded(point_scale(by_px, 1 / fmax(fabs(by_px.x), fabs(by_px.y))));
		move_by(checked, from_px, first_px);
	}
	move_by(checked, point_add(from_px, first_px), point_sub(by_px, first_px));
	note_sent(checked, (struct point){by_px.x / gain.x, by_px.y / gain.y});
}

/* Attempts */

void checked_begin(struct checked *checked, struct point game_px) {
	checked->chase->report.is_checked = true;
	checked->game_px = game_px;
	checked->heard_us = context_of(checked)->now_us;
}

bool checked_is_on(const struct checked *checked) {
	return checked->chase->report.is_checked && checked->chase->report.phase != CHASE_OVER;
}

void checked_end_attempt(struct checked *checked) {
	if (checked->is_testing && checked->chase->style == PAN_WHEEL) {
		send_notches(checked, point_sub(checked->kept, checked->chase->report.sent));
	}
	if (checked->held.count > 0 && code_is_held(checked->held.codes[0])) {
		push(checked,
			(struct step){.kind = STEP_RELEASE,
				.chord = checked->held,
				.min_hold_ms = context_of(checked)->settings->pan.min_hold_ms});
	}
	if (checked->held.count > 0 && checked->chase->style == PAN_STEPS) {
		// A game that has not put the pointer back is thus told where it is.
		move_to(checked, point_add(checked->game_px, (struct point){1, 0}));
	}
	checked->held = (struct chord){0};
	checked->is_testing = false;
	checked->chase->goal = GOAL_NONE;
}

void checked_begin_attempt(struct checked *checked, enum pan_style style) {
	checked_end_attempt(checked);
	chase_begin_attempt(checked->chase, style);
	checked->heard_us = context_of(checked)->now_us;
}

void checked_note_goal(struct checked *checked, bool is_test) {
	if (is_test && !checked->is_testing) {
		checked->kept = checked->chase->report.sent;
	}
	checked->is_testing = is_test;
	checked->heard_us = context_of(checked)->now_us;
}

void checked_advance(struct checked *checked) {
	enum pan_style style = checked->chase->style;
	if (!checked_is_on(checked) || pan_style_is_timed(style)) {
		return;
	}
	struct point owed = chase_owed(checked->chase);
	if (style == PAN_WHEEL) {
		send_notches(checked, rounded(owed));
	} else if (style == PAN_DRAG || style == PAN_STEPS) {
		drag(checked, owed);
	} else if (!point_is_zero(rounded(owed)) && point_is_zero(checked->stepper->owed) &&
		pacer_empty(checked->pacer)) {
		double camera_sign = context_of(checked)->settings->pan.invert ? 1 : -1;
		stepper_add(
			checked->stepper, point_scale(rounded(owed), camera_sign), checked->chase->serial);
		note_sent(checked, point_scale(checked->stepper->owed, camera_sign));
	}
}

uint64_t checked_deadline(const struct checked *checked) {
	return checked_is_on(checked) ? checked->heard_us + ms_to_us(SILENCE_MS) : NEVER;
}
