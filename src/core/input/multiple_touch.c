/* The states of several fingers: taps, a pan, a scroll, a pinch, a twist or a tilt. */
#include <math.h>
#include <stdlib.h>

#include "core/input/gesture_states.h"

enum {
	REPORT_WAIT_US = 25000, // for a frame that went missing, or the other finger's half of a report
	LANDING_US = 100000,    // the fingers of one hand land within this
	TOGETHER_US = 45000,    // and those of one tap mostly within this
	POINTING_US = 150000,   // a finger that was alone for this long points at something
	LAG_US = 250000,        // a finger that has not followed by then is an anchor
	LETTING_GO_US = 100000, // fingers that lift within this let go together
	RESUME_US = 600000,     // how long a pan waits for a finger to be put back
	ANCHOR_FRAMES = 3,
};

static const double HAND_SPAN_MM = 55;   // wider than a hand mostly holds two fingers
static const double WIDEST_SPAN_MM = 78; // but two that land together may be this far apart

static struct pair pair_now(const struct gesture_machine *machine) {
	return (struct pair){
		.fingers_px = {machine->fingers[0].output_px, machine->fingers[1].output_px}};
}

/* While one of the pair is missing, the other's motion would look like a pinch. */
static bool pair_is_whole(const struct gesture_machine *machine) {
	return !finger_is_faded(&machine->fingers[0]) && !finger_is_faded(&machine->fingers[1]);
}

static bool drags(enum gesture_state state) {
	return state == STATE_PAN || state == STATE_SCROLL;
}

static void expect_frame(struct gesture_machine *machine) {
	machine->deadline_us = earlier(machine->deadline_us, machine->context->now_us + REPORT_WAIT_US);
}

static void start_judging(struct gesture_machine *machine, struct pair pair) {
	evidence_begin(&machine->multiple.evidence, pair);
	machine->multiple.slip = slip_begin(machine->context, machine->fingers[1].landed_us);
	machine->multiple.doubted = false;
	machine->multiple.stirred_us = NEVER;
	machine_enter(machine, STATE_TWO_PENDING);
}

/* The mender holds a second finger back, and the first may have moved on meanwhile. */
static struct pair pair_at_landing(const struct gesture_machine *machine) {
	return (struct pair){
		.fingers_px = {machine_first_finger_px(machine), machine->fingers[1].output_px}};
}

void multiple_begin(struct gesture_machine *machine) {
	struct pair pair = pair_at_landing(machine);
	machine->multiple = (struct multiple_touch){
		.centre_px = pose_of(pair).centroid_px, .most_fingers = machine->finger_count};
	machine->may_click &= !machine->fingers[0].strayed;
	start_judging(machine, pair);
}

/* Moving */

static void click_notches(
	struct gesture_machine *machine, int notches, enum binding positive, enum binding negative) {
	for (int left = abs(notches); left > 0; left--) {
		machine_recognise(
			machine, GESTURE_CLICK, notches > 0 ? positive : negative, machine->multiple.centre_px);
	}
}

static void report_spread(struct gesture_machine *machine, double span_px) {
	struct multiple_touch *multiple = &machine->multiple;
	machine->sink.handle(machine->sink.data,
		&(struct gesture){.kind = GESTURE_SPREAD,
			.output_px = multiple->centre_px,
			.growth = log(span_px / multiple->span_px),
			.serial = machine->serial});
	multiple->span_px = span_px;
}

bool gesture_is_pinching(const struct gesture_machine *machine) {
	return machine->state == STATE_PINCH ||
		(machine->state == STATE_PAUSED && machine->multiple.paused_state == STATE_PINCH);
}

static void follow(struct gesture_machine *machine, struct pair pair) {
	const struct context *context = machine->context;
	struct pose *origin = &machine->multiple.origin;
	struct pose now = pose_of(pair);
	machine->deadline_us = NEVER;
	if (drags(machine->state)) {
		drag_move(machine, point_add(now.centroid_px, machine->multiple.offset_px));
	} else if (machine->state == STATE_PINCH) {
		report_spread(machine, now.span_px);
		click_notches(machine, pose_pinch(context, origin, now), BIND_PINCH_OUT, BIND_PINCH_IN);
	} else if (machine->state == STATE_TWIST) {
		click_notches(machine, pose_twist(context, origin, now), BIND_TWIST_RIGHT, BIND_TWIST_LEFT);
	} else {
		click_notches(machine, pose_tilt(context, origin, now), BIND_TILT_DOWN, BIND_TILT_UP);
	}
}

/* Another pair of fingers carries on, and nothing jumps. */
static void change_pair(struct gesture_machine *machine, struct pair pair) {
	struct multiple_touch *multiple = &machine->multiple;
	multiple->origin = pose_of(pair);
	multiple->span_px = multiple->origin.span_px;
	multiple->offset_px = point_sub(drag_position_px(machine), multiple->origin.centroid_px);
}

static void lose_finger(struct gesture_machine *machine, const struct stimulus *stimulus) {
	if (machine->finger_count >= 2) {
		change_pair(machine, pair_now(machine));
		return;
	}
	machine->multiple.paused_state = machine->state;
	machine->multiple.paused_us = finger_seen_us(machine, &stimulus->finger);
	machine_enter(machine, STATE_PAUSED);
	machine->deadline_us = machine->multiple.paused_us + RESUME_US;
}

void multiple_handle_moving(struct gesture_machine *machine, const struct stimulus *stimulus) {
	if (stimulus->kind == ON_MOVE) {
		expect_frame(machine);
	} else if ((stimulus->kind == ON_FRAME || stimulus->kind == ON_TIMEOUT) &&
		pair_is_whole(machine)) {
		follow(machine, pair_now(machine));
	} else if (stimulus->kind == ON_LIFT && stimulus->place < 2) {
		lose_finger(machine, stimulus);
	}
}

void multiple_handle_paused(struct gesture_machine *machine, const struct stimulus *stimulus) {
	struct multiple_touch *multiple = &machine->multiple;
	bool is_dragging = drags(multiple->paused_state);
	if (stimulus->kind == ON_LAND) {
		machine_enter(machine, multiple->paused_state);
		change_pair(machine, pair_at_landing(machine));
	} else if (stimulus->kind == ON_TIMEOUT) {
		if (is_dragging) {
			drag_end(machine);
		}
		machine_enter(machine, STATE_ONE_LEFT);
	} else if (stimulus->kind == ON_LIFT && is_dragging) {
		bool together =
			finger_seen_us(machine, &stimulus->finger) < multiple->paused_us + LETTING_GO_US;
		drag_let_go(machine, together ? multiple->paused_us : machine->context->now_us);
	}
}

/* Undecided: moving */

static bool binds_tilt(const struct gesture_machine *machine) {
	return machine_binds(machine, BIND_TILT_UP) || machine_binds(machine, BIND_TILT_DOWN);
}

static bool scrolls(const struct gesture_machine *machine, enum binding binding) {
	return chord_last(&machine->context->settings->bind[binding].chord) == CODE_SCROLL;
}

/* A finger far from the pair is more likely the thumb that holds the tablet. */
static bool third_is_of_the_hand(const struct gesture_machine *machine) {
	const struct point *pair_px = machine->multiple.evidence.origin.fingers_px;
	struct point third_px = machine->fingers[machine->finger_count - 1].landing_px;
	return fmin(point_distance(third_px, pair_px[0]), point_distance(third_px, pair_px[1])) <
		context_mm_to_px(machine->context, HAND_SPAN_MM);
}

/* What these fingers do by moving together. BIND_TILT_UP stands for both ways of tilting. */
static enum binding slide_binding(const struct gesture_machine *machine, int finger_count) {
	const struct evidence *evidence = &machine->multiple.evidence;
	struct point shift_px =
		point_sub(pose_of(evidence->now).centroid_px, pose_of(evidence->origin).centroid_px);
	bool is_vertical = fabs(shift_px.y) > fabs(shift_px.x);
	if (finger_count >= 3 && is_vertical && binds_tilt(machine)) {
		return BIND_TILT_UP;
	}
	if (finger_count == 3 && third_is_of_the_hand(machine) &&
		machine_binds(machine, BIND_THREE_FINGER_DRAG) &&
		(is_vertical || !scrolls(machine, BIND_THREE_FINGER_DRAG))) {
		return BIND_THREE_FINGER_DRAG;
	}
	return BIND_TWO_FINGER_DRAG;
}

static enum pose_change verdict(
	const struct gesture_machine *machine, int finger_count, enum patience patience) {
	enum binding binding = slide_binding(machine, finger_count);
	bool can_slide = binding == BIND_TILT_UP || machine_binds(machine, binding);
	return evidence_judge(&machine->multiple.evidence, machine->context, can_slide, patience);
}

static void begin_slide(struct gesture_machine *machine, int finger_count) {
	struct multiple_touch *multiple = &machine->multiple;
	enum binding binding = slide_binding(machine, finger_count);
	if (binding == BIND_TILT_UP) {
		machine_enter(machine, STATE_TILT);
		return;
	}
	if (binding == BIND_THREE_FINGER_DRAG && machine->finger_count == 3) {
		struct point third_px = point_sub(machine->fingers[2].landing_px, multiple->centre_px);
		multiple->offset_px = point_scale(third_px, 1.0 / 3);
	}
	machine_enter(machine, scrolls(machine, binding) ? STATE_SCROLL : STATE_PAN);
	drag_begin(machine, binding, point_add(multiple->centre_px, multiple->offset_px));
}

/* All the travel since the fingers landed counts. */
static void commit(struct gesture_machine *machine, enum pose_change change, int finger_count) {
	struct multiple_touch *multiple = &machine->multiple;
	multiple->acted = true;
	multiple->origin = pose_of(multiple->evidence.origin);
	multiple->span_px = multiple->origin.span_px;
	multiple->centre_px = multiple->origin.centroid_px;
	machine->may_click = false;
	if (change == POSE_SLIDE) {
		begin_slide(machine, finger_count);
	} else {
		machine_enter(machine, change == POSE_PINCH ? STATE_PINCH : STATE_TWIST);
	}
	follow(machine, multiple->evidence.now);
}

/*
 * Some hosts give each finger a frame of its own, and half a pan looks like a pinch. So a verdict
 * from one finger's motion waits for a second look, unless that finger has long moved alone.
 */
static bool needs_second_look(struct gesture_machine *machine, enum pose_change change) {
	struct multiple_touch *multiple = &machine->multiple;
	const struct finger *fingers = machine->fingers;
	if (!fingers[0].moved && !fingers[1].moved) {
		return multiple->doubted;
	}
	for (int place = 0; place < 2; place++) {
		multiple->still_frames[place] =
			fingers[place].moved ? 0 : multiple->still_frames[place] + 1;
	}
	int still_frames = (int)fmax(multiple->still_frames[0], multiple->still_frames[1]);
	multiple->doubted = change != POSE_UNDECIDED && !multiple->doubted && still_frames > 0 &&
		still_frames < ANCHOR_FRAMES;
	return multiple->doubted;
}

static void judge(struct gesture_machine *machine, bool is_timeout) {
	struct multiple_touch *multiple = &machine->multiple;
	const struct context *context = machine->context;
	uint64_t now_us = context->now_us;
	if (!pair_is_whole(machine)) {
		return;
	}
	evidence_add(&multiple->evidence, pair_now(machine), context);
	double lead_px = evidence_lead_px(&multiple->evidence);
	slip_note(&multiple->slip, lead_px,
		machine->fingers[0].is_scripted || machine->fingers[1].is_scripted || !machine->may_click,
		now_us);
	if (lead_px > context_threshold_px(context)) {
		multiple->stirred_us = earlier(multiple->stirred_us, now_us);
	}
	if (multiple->stirred_us == NEVER && !machine->fingers[0].moved && !machine->fingers[1].moved) {
		return;
	}
	uint64_t landed_us = machine->fingers[machine->finger_count - 1].landed_us + LANDING_US;
	uint64_t lagged_us = multiple->stirred_us == NEVER ? NEVER : multiple->stirred_us + LAG_US;
	enum patience patience = now_us < landed_us ? PATIENCE_FULL : PATIENCE_NORMAL;
	enum pose_change change =
		verdict(machine, machine->finger_count, now_us >= lagged_us ? PATIENCE_NONE : patience);
	bool doubted = !is_timeout && needs_second_look(machine, change);
	bool may_slip = change != POSE_UNDECIDED && slip_is_possible(&multiple->slip, context) &&
		!slip_review(&multiple->slip, context);
	if (may_slip) {
		machine->deadline_us = multiple->slip.look_us;
	} else if (change != POSE_UNDECIDED && !doubted && !machine->expecting) {
		commit(machine, change, machine->finger_count);
	} else if (doubted) {
		expect_frame(machine);
	} else {
		machine->deadline_us =
			earlier(now_us < landed_us ? landed_us : NEVER, now_us < lagged_us ? lagged_us : NEVER);
	}
}

/* Undecided: lifting */

static enum binding multi_tap(const struct gesture_machine *machine) {
	bool counts_three = machine_binds(machine, BIND_THREE_FINGER_TAP) || binds_tilt(machine);
	return machine->multiple.most_fingers >= 3 && counts_three ? BIND_THREE_FINGER_TAP
															   : BIND_TWO_FINGER_TAP;
}

static bool was_quick(
	const struct gesture_machine *machine, const struct finger *finger, uint64_t since_us) {
	return machine->may_click &&
		finger_seen_us(machine, finger) <=
		since_us + ms_to_us(machine->context->settings->touch.multi_tap_ms);
}

/* Whether a finger that has lifted was a tap of its own, which only overlapped the others. */
static bool tapped_alone(const struct gesture_machine *machine, const struct finger *lifted) {
	for (int place = 0; place < machine->finger_count; place++) {
		const struct finger *other = &machine->fingers[place];
		bool together = later(other->landed_us, lifted->landed_us) <
			earlier(other->landed_us, lifted->landed_us) + TOGETHER_US;
		if (point_distance(other->landing_px, lifted->landing_px) <
			context_mm_to_px(machine->context, together ? WIDEST_SPAN_MM : HAND_SPAN_MM)) {
			return false;
		}
	}
	return machine_binds(machine, BIND_TAP) && !machine_binds(machine, multi_tap(machine)) &&
		!lifted->strayed && was_quick(machine, lifted, lifted->landed_us);
}

static void click_with_owed_taps(struct gesture_machine *machine, const struct finger *first) {
	struct multiple_touch *multiple = &machine->multiple;
	machine_recognise(machine, GESTURE_CLICK, BIND_TAP, first->landing_px);
	for (int i = 0; i < multiple->owed_tap_count; i++) {
		machine_recognise(machine, GESTURE_CLICK, BIND_TAP, multiple->owed_taps_px[i]);
	}
	multiple->owed_tap_count = 0;
	machine->serial++; // a cancel of the fingers that stay must not take these back
}

/* The one finger that is left is a touch of its own, from the time that it landed. */
static void go_on_alone(struct gesture_machine *machine) {
	single_begin(machine, false);
	single_handle_pending(
		machine, &(struct stimulus){.kind = ON_MOVE, .finger = machine->fingers[0]});
}

/* One finger rests on something, and another taps. That is meant for the place of the first. */
static bool taps_beside_pointing_finger(
	const struct gesture_machine *machine, const struct stimulus *lift) {
	return lift->place == 1 && machine->multiple.most_fingers == 2 &&
		lift->finger.landed_us > machine->fingers[0].landed_us + POINTING_US &&
		machine_binds(machine, BIND_TWO_FINGER_TAP) &&
		was_quick(machine, &lift->finger, lift->finger.landed_us);
}

/* One finger aims, and another has tapped while it kept still. */
static bool taps_for_aim(const struct gesture_machine *machine, const struct stimulus *lift) {
	const struct multiple_touch *multiple = &machine->multiple;
	return multiple->interrupts_hover && lift->place == 1 && multiple->most_fingers == 2 &&
		lift->finger.landed_us > machine->fingers[0].landed_us + POINTING_US &&
		!lift->finger.strayed &&
		evidence_lead_px(&multiple->evidence) <=
		slip_reach_px(machine->context, lift->finger.is_scripted);
}

static void lift_undecided(struct gesture_machine *machine, const struct stimulus *stimulus) {
	struct multiple_touch *multiple = &machine->multiple;
	if (taps_for_aim(machine, stimulus)) {
		hover_click(machine, &stimulus->finger);
		return;
	}
	bool alone = tapped_alone(machine, &stimulus->finger);
	if (alone && stimulus->place == 0) {
		click_with_owed_taps(machine, &stimulus->finger);
		if (machine->finger_count == 1) {
			go_on_alone(machine);
			return;
		}
	} else if (alone && multiple->owed_tap_count < OWED_TAPS_MAX) {
		multiple->owed_taps_px[multiple->owed_tap_count++] = stimulus->finger.landing_px;
	} else {
		enum pose_change change =
			stimulus->place < 2 && !slip_is_possible(&multiple->slip, machine->context)
			? verdict(machine, machine->finger_count + 1, PATIENCE_NONE)
			: POSE_UNDECIDED;
		if (change != POSE_UNDECIDED) {
			commit(machine, change, machine->finger_count + 1);
			lose_finger(machine, stimulus);
			return;
		}
		// These fingers belong together, so none of them taps alone.
		multiple->owed_tap_count = 0;
		machine->may_click &= machine_binds(machine, multi_tap(machine));
	}
	if (taps_beside_pointing_finger(machine, stimulus)) {
		machine_recognise(
			machine, GESTURE_CLICK, BIND_TWO_FINGER_TAP, machine->fingers[0].landing_px);
		machine->may_click = false;
	}
	if (machine->finger_count == 1) {
		multiple->left_px = machine->fingers[0].output_px;
		bool may_tap = machine->may_click && machine_binds(machine, multi_tap(machine));
		machine_enter(machine, may_tap ? STATE_TAP_LIFTING : STATE_ONE_LEFT);
	} else if (stimulus->place < 2) {
		start_judging(machine, pair_now(machine));
	}
}

void multiple_handle_pending(struct gesture_machine *machine, const struct stimulus *stimulus) {
	struct multiple_touch *multiple = &machine->multiple;
	switch (stimulus->kind) {
	case ON_LAND:
		multiple->most_fingers = (int)fmax(multiple->most_fingers, machine->finger_count);
		break;
	case ON_MOVE:
		expect_frame(machine);
		break;
	case ON_FRAME:
	case ON_TIMEOUT:
		judge(machine, stimulus->kind == ON_TIMEOUT);
		break;
	case ON_LIFT:
		lift_undecided(machine, stimulus);
		break;
	case ON_RETRACT:
		multiple->most_fingers--;
		if (machine->finger_count == 1) {
			go_on_alone(machine);
		} else if (stimulus->place < 2) {
			start_judging(machine, pair_now(machine));
		}
		break;
	case ON_FADE:
	case ON_RETURN:
		break;
	}
}

/* What the last finger does by sliding. Where one finger hovers anyway, it goes back to that. */
static void slide_one_left(struct gesture_machine *machine, const struct finger *finger) {
	struct point left_px = machine->multiple.left_px;
	enum binding binding =
		context_mode(machine->context) == MODE_POINT ? BIND_LIFT_ONE_DRAG : BIND_DRAG;
	if (hover_is_drag(machine, binding) && !machine->context->facts.own.has_loupe) {
		hover_begin(machine, binding, left_px);
		hover_move(machine, finger->output_px);
	} else if (machine_binds(machine, BIND_LIFT_ONE_DRAG)) {
		machine_enter(machine, STATE_DRAGGING);
		drag_begin(machine, BIND_LIFT_ONE_DRAG, left_px);
		drag_move(machine, finger->output_px);
	}
}

void multiple_handle_one_left(struct gesture_machine *machine, const struct stimulus *stimulus) {
	const struct multiple_touch *multiple = &machine->multiple;
	const struct finger *finger = &stimulus->finger;
	if (stimulus->kind == ON_LAND) {
		machine->may_click = false;
		machine->serial += multiple->acted ? 1 : 0; // one touch is never both a pan and a pinch
		multiple_begin(machine);
	} else if (stimulus->kind == ON_MOVE && !multiple->acted &&
		point_distance(finger->output_px, multiple->left_px) >
			context_threshold_px(machine->context)) {
		slide_one_left(machine, finger);
	} else if (stimulus->kind == ON_LIFT && machine->state == STATE_TAP_LIFTING) {
		if (was_quick(machine, finger, machine->began_us)) {
			machine_recognise(machine, GESTURE_CLICK, multi_tap(machine), multiple->centre_px);
		}
	} else if (stimulus->kind == ON_LIFT && multiple->owed_tap_count > 0 &&
		tapped_alone(machine, finger)) {
		click_with_owed_taps(machine, finger);
	}
}
