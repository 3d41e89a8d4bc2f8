#include "core/output/pacer.h"

#include <stddef.h>

/* Sending */

static void emit(struct pacer *pacer, const struct step *step, struct event event) {
	event.serial = step->serial;
	event.waited_us = pacer->context->now_us - step->queued_us;
	event.at = pacer->pointer->at_px;
	context_emit(pacer->context, event);
}

static struct mark mark_now(struct pacer *pacer) {
	return cadence_mark(&pacer->cadence, pacer->context->now_us);
}

static void send_motion(struct pacer *pacer, const struct step *step) {
	if (!point_equal(pacer->pointer->at_px, step->game_px)) {
		pointer_move(pacer->pointer, step->game_px);
		pacer->moved = mark_now(pacer);
		pacer->context->stats.motions++;
		emit(pacer, step, (struct event){.kind = EVENT_MOTION});
	}
}

static void tell_switch(struct pacer *pacer, const struct step *step, uint16_t code, bool pressed) {
	struct filter_stats *stats = &pacer->context->stats;
	if (pressed) {
		uint64_t waited_us = pacer->context->now_us - step->queued_us;
		stats->presses++;
		stats->press_wait_total_us += waited_us;
		stats->press_wait_max_us = later(stats->press_wait_max_us, waited_us);
	} else {
		stats->releases++;
	}
	// The surface under the pointer may have changed while the last button was down.
	if (pressed && code_is_button(code)) {
		pointer_move(pacer->pointer, pacer->pointer->at_px);
	}
	enum event_kind kind = code_is_button(code) ? EVENT_BUTTON : EVENT_KEY;
	emit(pacer, step, (struct event){.kind = kind, .code = code, .pressed = pressed});
}

static void send_chord(struct pacer *pacer, const struct step *step) {
	const struct chord *chord = &step->chord;
	bool pressed = step->kind == STEP_PRESS;
	struct mark mark = mark_now(pacer);
	for (int i = 0; i < chord->count; i++) {
		uint16_t code = chord->codes[pressed ? i : chord->count - 1 - i];
		if (code_is_held(code)) {
			if (ledger_switch(&pacer->ledger, step->holder, code, pressed)) {
				pacer->changed[code] = mark;
				tell_switch(pacer, step, code, pressed);
			}
		} else if (pressed) {
			pacer->context->stats.wheel_notches += code_is_wheel(code);
			enum event_kind kind = code_is_wheel(code) ? EVENT_WHEEL : EVENT_BUILTIN;
			emit(pacer, step, (struct event){.kind = kind, .code = code});
		}
	}
	if (step->holder == HOLDER_GESTURE) {
		pacer->switched = mark;
		pacer->last_was_notch = !code_is_held(chord->codes[0]);
	}
}

static void send(struct pacer *pacer, const struct step *step) {
	switch (step->kind) {
	case STEP_MOVE:
		send_motion(pacer, step);
		break;
	case STEP_SHOVE:
		pacer->moved = mark_now(pacer);
		pacer->context->stats.motions++;
		pointer_shove(pacer->pointer, step->game_px);
		emit(pacer, step, (struct event){.kind = EVENT_STEP, .delta = step->game_px});
		break;
	case STEP_PRESS:
	case STEP_RELEASE:
		if (step->placed) {
			send_motion(pacer, step);
		}
		send_chord(pacer, step);
		break;
	}
}

/* Waiting */

static uint64_t seen_us(const struct pacer *pacer, struct mark mark) {
	return cadence_seen_us(&pacer->cadence, &pacer->context->settings->pacing, mark);
}

static uint64_t gesture_step_due_us(const struct pacer *pacer, const struct step *step) {
	uint64_t switched_us = seen_us(pacer, pacer->switched);
	uint64_t both_us = later(switched_us, seen_us(pacer, pacer->moved));
	switch (step->kind) {
	case STEP_MOVE:
		return switched_us;
	case STEP_SHOVE:
		return both_us;
	case STEP_PRESS:
		return pacer->last_was_notch && !code_is_held(step->chord.codes[0])
			? seen_us(pacer, pacer->moved)
			: both_us;
	case STEP_RELEASE:
		// Waiting for the last motion too lets a polling game see the drag reach its end.
		return later(both_us, pacer->switched.sent_us + ms_to_us(step->min_hold_ms));
	}
	return 0;
}

static uint64_t switch_step_due_us(const struct pacer *pacer, const struct step *step) {
	for (int i = step->chord.count - 1; i >= 0; i--) {
		if (code_is_held(step->chord.codes[i])) {
			return seen_us(pacer, pacer->changed[step->chord.codes[i]]);
		}
	}
	return 0;
}

/* Lanes */

static int lane_index(const struct lane *lane, int position) {
	return (lane->head + position) % LANE_CAPACITY;
}

static uint64_t lane_due_us(const struct pacer *pacer, const struct lane *lane) {
	if (lane->count == 0) {
		return NEVER;
	}
	const struct step *step = &lane->steps[lane->head];
	return lane == &pacer->gestures ? gesture_step_due_us(pacer, step)
									: switch_step_due_us(pacer, step);
}

static void lane_send_head(struct pacer *pacer, struct lane *lane) {
	struct step step = lane->steps[lane->head];
	lane->count--;
	lane->head = lane->count ? lane_index(lane, 1) : 0;
	send(pacer, &step);
}

static void lane_run(struct pacer *pacer, struct lane *lane) {
	while (lane_due_us(pacer, lane) <= pacer->context->now_us) {
		lane_send_head(pacer, lane);
	}
}

static void lane_push(struct pacer *pacer, struct lane *lane, struct step step) {
	// Better early than lost: a dropped release would leave a key stuck.
	if (lane->count == LANE_CAPACITY) {
		lane_send_head(pacer, lane);
	}
	step.queued_us = pacer->context->now_us;
	lane->steps[lane_index(lane, lane->count++)] = step;
	lane_run(pacer, lane);
}

void pacer_push(struct pacer *pacer, struct step step) {
	struct lane *lane = &pacer->gestures;
	struct step *last = lane->count ? &lane->steps[lane_index(lane, lane->count - 1)] : NULL;
	if (step.kind == STEP_MOVE && point_equal(step.game_px, pacer_destination(pacer))) {
		return;
	}
	if (last && last->kind == step.kind && (step.kind == STEP_MOVE || step.kind == STEP_SHOVE)) {
		last->game_px =
			step.kind == STEP_MOVE ? step.game_px : point_add(last->game_px, step.game_px);
		last->serial = step.serial;
		pacer->context->stats.merged_motions++;
	} else {
		lane_push(pacer, lane, step);
	}
}

void pacer_switch(
	struct pacer *pacer, enum holder holder, const struct chord *chord, bool pressed) {
	if (chord->count > 0 && (pressed || code_is_held(chord->codes[0]))) {
		lane_push(pacer, &pacer->switches,
			(struct step){
				.kind = pressed ? STEP_PRESS : STEP_RELEASE, .holder = holder, .chord = *chord});
	}
}

void pacer_send_now(struct pacer *pacer, struct step step) {
	step.queued_us = pacer->context->now_us;
	send(pacer, &step);
}

void pacer_send_delta(struct pacer *pacer, struct point delta, uint32_t serial) {
	if (!point_is_zero(delta)) {
		pointer_turn(pacer->pointer, delta);
		pacer->context->stats.motions++;
		context_emit(
			pacer->context, (struct event){.kind = EVENT_DELTA, .serial = serial, .delta = delta});
	}
}

void pacer_run(struct pacer *pacer) {
	lane_run(pacer, &pacer->switches);
	lane_run(pacer, &pacer->gestures);
}

bool pacer_withdraw(struct pacer *pacer, uint32_t serial) {
	struct lane *lane = &pacer->gestures;
	for (int position = 0; position < lane->count; position++) {
		const struct step *step = &lane->steps[lane_index(lane, position)];
		if (step->kind == STEP_PRESS && step->serial == serial) {
			lane->count = position;
			return true;
		}
	}
	return false;
}

void pacer_release_all(struct pacer *pacer) {
	pacer->gestures.count = pacer->switches.count = 0;
	// Downwards, so that buttons go up before the modifiers that came with them.
	for (uint16_t code = KEY_MAX; code > 0; code--) {
		if (ledger_clear(&pacer->ledger, code)) {
			pacer->switched = pacer->changed[code] = mark_now(pacer);
			pacer->last_was_notch = false;
			tell_switch(pacer, &(struct step){.queued_us = pacer->context->now_us}, code, false);
		}
	}
}

void pacer_resume(struct pacer *pacer) {
	cadence_expect_frames(&pacer->cadence, pacer->context->now_us);
	pacer->moved = mark_now(pacer);
}

struct point pacer_destination(const struct pacer *pacer) {
	const struct lane *lane = &pacer->gestures;
	for (int position = lane->count - 1; position >= 0; position--) {
		const struct step *step = &lane->steps[lane_index(lane, position)];
		if (step->kind == STEP_MOVE || step->placed) {
			return step->game_px;
		}
	}
	return pacer->pointer->at_px;
}

uint64_t pacer_deadline(const struct pacer *pacer) {
	if (!pacer_empty(pacer)) {
		return earlier(lane_due_us(pacer, &pacer->gestures), lane_due_us(pacer, &pacer->switches));
	}
	return pacer_settled(pacer) ? NEVER : seen_us(pacer, pacer->switched);
}

bool pacer_has_room(const struct pacer *pacer, int steps) {
	return pacer->gestures.count + steps <= LANE_CAPACITY &&
		pacer->switches.count + steps <= LANE_CAPACITY;
}

bool pacer_empty(const struct pacer *pacer) {
	return pacer->gestures.count == 0 && pacer->switches.count == 0;
}

bool pacer_settled(const struct pacer *pacer) {
	return pacer_empty(pacer) && seen_us(pacer, pacer->switched) <= pacer->context->now_us;
}
