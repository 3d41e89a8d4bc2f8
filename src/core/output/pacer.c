#include "core/output/pacer.h"

#include <math.h>
#include <string.h>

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

static enum event_kind switch_kind(uint16_t code) {
	if (gamepad_part_of(code) != GAMEPAD_NONE) {
		return EVENT_GAMEPAD_BUTTON;
	}
	return code_is_button(code) ? EVENT_BUTTON : EVENT_KEY;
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
	emit(pacer, step, (struct event){.kind = switch_kind(code), .code = code, .pressed = pressed});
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
			pacer->context->stats.wheel_notches += code_is_wheel(code) ? 1 : 0;
			enum event_kind kind = code_is_wheel(code) ? EVENT_WHEEL : EVENT_BUILTIN;
			emit(pacer, step,
				(struct event){.kind = kind, .code = code, .primes_wheel = step->primes_wheel});
		}
	}
	if (step->holder == HOLDER_GESTURE) {
		pacer->switched = mark;
		pacer->last_was_notch = !code_is_held(chord->codes[0]);
	} else if (step->holder != HOLDER_DEVICE &&
		order_effects(step, context_mode(pacer->context)) & EFFECT_TRIGGER) {
		pacer->triggered = mark;
	}
}

static bool is_button_press(const struct step *step) {
	return step->kind == STEP_PRESS && code_is_button(chord_last(&step->chord));
}

static void send(struct pacer *pacer, const struct step *step) {
	if (step->holder == HOLDER_GESTURE) {
		pacer->awaits_first_motion = is_button_press(step);
	}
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

/* Whether the game's cursor must be found first. Never under a held button, which would drag. */
static bool must_prepare(const struct pacer *pacer, const struct step *step) {
	if (pointer_need(pacer->pointer) == POINTER_READY ||
		(step->kind != STEP_MOVE && !is_button_press(step))) {
		return false;
	}
	for (uint16_t code = BTN_MOUSE; code_is_button(code); code++) {
		if (ledger_count(&pacer->ledger, code) > 0) {
			return false;
		}
	}
	return true;
}

static void prepare(struct pacer *pacer, const struct step *step) {
	if (pointer_need(pacer->pointer) == POINTER_NEEDS_CAPTURE) {
		struct step keys = {.kind = STEP_PRESS,
			.holder = HOLDER_SCRIPT,
			.chord = pacer->context->settings->relative.capture.chord};
		pacer_send_now(pacer, keys);
		keys.kind = STEP_RELEASE;
		pacer_send_now(pacer, keys);
	}
	pointer_prepare(
		pacer->pointer, step->kind == STEP_MOVE ? step->game_px : pacer->pointer->at_px);
	pacer->moved = pacer->prepared = mark_now(pacer);
}

/* Waiting */

static uint64_t seen_us(const struct pacer *pacer, struct mark mark) {
	return cadence_seen_us(&pacer->cadence, &pacer->context->settings->pacing, mark);
}

static uint64_t gesture_step_due_us(const struct pacer *pacer, const struct step *step) {
	uint64_t switched_us = later(seen_us(pacer, pacer->switched), seen_us(pacer, pacer->triggered));
	uint64_t both_us = later(switched_us, seen_us(pacer, pacer->moved));
	switch (step->kind) {
	case STEP_MOVE:
		return switched_us;
	case STEP_SHOVE:
		return both_us;
	case STEP_PRESS:
		if (step->is_on_frame) {
			return cadence_frame_after_us(&pacer->cadence, &pacer->context->settings->pacing,
				later(both_us, step->queued_us));
		}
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
	enum mode mode = context_mode(pacer->context);
	uint64_t due_us =
		order_waits_for(step, mode) & EFFECT_AIMED ? seen_us(pacer, pacer->switched) : 0;
	if (order_effects(step, mode) & EFFECT_MODIFIER) {
		due_us = later(due_us, seen_us(pacer, pacer->triggered));
	}
	// A real key stands for as long as the player holds it.
	for (int i = step->chord.count - 1; i >= 0 && step->holder != HOLDER_DEVICE; i--) {
		if (code_is_held(step->chord.codes[i])) {
			return later(due_us, seen_us(pacer, pacer->changed[step->chord.codes[i]]));
		}
	}
	return due_us;
}

/* The queue */

/* Returns whether one of the chord's codes was in the set, and adds them all. */
static bool claim_codes(bool claimed[CODE_COUNT], const struct chord *chord) {
	bool taken = false;
	for (int i = 0; i < chord->count; i++) {
		taken |= claimed[chord->codes[i]];
		claimed[chord->codes[i]] = true;
	}
	return taken;
}

/* When the next step may go, and its `index`; NEVER with none. */
static uint64_t next_due_us(const struct pacer *pacer, int *index) {
	enum mode mode = context_mode(pacer->context);
	uint64_t soonest_us = NEVER;
	unsigned effects_ahead = 0;
	bool codes_ahead[CODE_COUNT] = {0};
	for (int i = 0; i < pacer->count && soonest_us > pacer->context->now_us; i++) {
		const struct step *step = &pacer->queue[i];
		if (!claim_codes(codes_ahead, &step->chord) &&
			!(order_waits_for(step, mode) & effects_ahead)) {
			uint64_t due_us = step->holder == HOLDER_GESTURE ? gesture_step_due_us(pacer, step)
															 : switch_step_due_us(pacer, step);
			if (step->kind == STEP_MOVE || is_button_press(step)) {
				due_us = later(due_us, seen_us(pacer, pacer->prepared));
			}
			if (due_us < soonest_us) {
				soonest_us = due_us;
				*index = i;
			}
		}
		effects_ahead |= order_effects(step, mode);
	}
	return soonest_us;
}

static struct step take(struct pacer *pacer, int index) {
	struct step step = pacer->queue[index];
	pacer->count--;
	memmove(&pacer->queue[index], &pacer->queue[index + 1],
		(size_t)(pacer->count - index) * sizeof step);
	return step;
}

static void take_and_send(struct pacer *pacer, int index) {
	struct step step = take(pacer, index);
	send(pacer, &step);
}

void pacer_run(struct pacer *pacer) {
	for (int index = 0; pacer->count > 0 && next_due_us(pacer, &index) <= pacer->context->now_us;) {
		if (must_prepare(pacer, &pacer->queue[index])) {
			prepare(pacer, &pacer->queue[index]);
		} else {
			take_and_send(pacer, index);
		}
	}
}

static void enqueue(struct pacer *pacer, struct step step) {
	// Better early than lost: a dropped release would leave a key stuck.
	if (pacer->count == QUEUE_CAPACITY) {
		take_and_send(pacer, 0);
	}
	step.queued_us = pacer->context->now_us;
	pacer->queue[pacer->count++] = step;
	pacer_run(pacer);
}

/* A drag's first motion is kept, since some games take its start from there. */
static bool ends_with_first_motion(const struct pacer *pacer) {
	for (int i = pacer->count - 2; i >= 0; i--) {
		if (pacer->queue[i].holder == HOLDER_GESTURE) {
			return is_button_press(&pacer->queue[i]);
		}
	}
	return pacer->awaits_first_motion;
}

void pacer_push(struct pacer *pacer, struct step step) {
	struct step *last = pacer->count ? &pacer->queue[pacer->count - 1] : NULL;
	if (step.kind == STEP_MOVE && point_equal(step.game_px, pacer_destination(pacer))) {
		return;
	}
	if (last && last->kind == step.kind && (step.kind == STEP_MOVE || step.kind == STEP_SHOVE) &&
		!last->is_kept && !ends_with_first_motion(pacer)) {
		last->game_px =
			step.kind == STEP_MOVE ? step.game_px : point_add(last->game_px, step.game_px);
		last->serial = step.serial;
		pacer->context->stats.merged_motions++;
	} else {
		enqueue(pacer, step);
	}
}

/* A camera key that is wanted again before its release has gone stays down, or pulses would pile
 * up. */
static bool undo_camera_release(struct pacer *pacer, const struct chord *chord) {
	for (int i = pacer->count - 1; i >= 0 && pacer->queue[i].kind != STEP_PRESS; i--) {
		const struct step *step = &pacer->queue[i];
		if (step->holder == HOLDER_CAMERA && chord_equal(&step->chord, chord)) {
			take(pacer, i);
			return true;
		}
	}
	return false;
}

void pacer_switch(
	struct pacer *pacer, enum holder holder, const struct chord *chord, bool pressed) {
	bool has_effect = chord->count > 0 && (pressed || code_is_held(chord->codes[0]));
	if (has_effect && !(holder == HOLDER_CAMERA && pressed && undo_camera_release(pacer, chord))) {
		enqueue(pacer,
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

void pacer_send_axis(struct pacer *pacer, enum axis axis, double value) {
	if (pacer->ledger.axes[axis] != value) {
		pacer->ledger.axes[axis] = value;
		context_emit(pacer->context,
			(struct event){.kind = EVENT_AXIS, .code = (uint16_t)axis, .value = value});
	}
}

bool pacer_withdraw(struct pacer *pacer, uint32_t serial) {
	bool found = false;
	for (int i = 0; i < pacer->count; i++) {
		const struct step *step = &pacer->queue[i];
		if (step->holder == HOLDER_GESTURE && step->serial == serial &&
			(found || step->kind == STEP_PRESS)) {
			found = true;
			take(pacer, i--);
		}
	}
	return found;
}

/* How many holds on a code that holder will have once the queue is empty. */
static int holds_to_come(const struct pacer *pacer, enum holder holder, uint16_t code) {
	int holds = pacer->ledger.holds[code][holder];
	for (const struct step *step = pacer->queue; step < pacer->queue + pacer->count; step++) {
		for (int i = 0; step->holder == holder && i < step->chord.count; i++) {
			if (step->chord.codes[i] == code) {
				holds = step->kind == STEP_PRESS ? holds + 1 : (int)fmax(0, holds - 1);
			}
		}
	}
	return holds;
}

void pacer_let_go(struct pacer *pacer, enum holder holder) {
	for (uint16_t code = KEY_MAX; code > 0; code--) {
		for (int holds = holds_to_come(pacer, holder, code); holds > 0; holds--) {
			pacer_switch(pacer, holder, &(struct chord){.codes = {code}, .count = 1}, false);
		}
	}
}

void pacer_release_all(struct pacer *pacer) {
	pacer->count = 0;
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		pacer_send_axis(pacer, axis, 0);
	}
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
	pointer_forget(pacer->pointer);
	cadence_expect_frames(&pacer->cadence, pacer->context->now_us);
	pacer->moved = mark_now(pacer);
}

struct point pacer_destination(const struct pacer *pacer) {
	for (int i = pacer->count - 1; i >= 0; i--) {
		const struct step *step = &pacer->queue[i];
		if (step->kind == STEP_MOVE || step->placed) {
			return step->game_px;
		}
	}
	return pacer->pointer->at_px;
}

uint64_t pacer_deadline(const struct pacer *pacer) {
	if (!pacer_empty(pacer)) {
		int index = 0;
		return next_due_us(pacer, &index);
	}
	return pacer_settled(pacer) ? NEVER : seen_us(pacer, pacer->switched);
}

bool pacer_has_room(const struct pacer *pacer, int steps) {
	return pacer->count + steps <= QUEUE_CAPACITY;
}

bool pacer_empty(const struct pacer *pacer) {
	return pacer->count == 0;
}

bool pacer_settled(const struct pacer *pacer) {
	return pacer_empty(pacer) && seen_us(pacer, pacer->switched) <= pacer->context->now_us;
}
