/* What the files of the gesture machine share. */
#pragma once

#include "core/input/gesture.h"

enum stimulus_kind {
	ON_LAND, // the finger is already in the machine's list
	ON_MOVE,
	ON_FRAME, // also when a further finger is no longer expected
	ON_FADE,  // it has probably lifted
	ON_RETURN,
	ON_LIFT, // the finger is already out of the list
	ON_RETRACT,
	ON_TIMEOUT,
};

struct stimulus {
	enum stimulus_kind kind;
	struct finger finger;
	int place; // that the finger has, or had, in the list
};

static inline bool machine_binds(const struct gesture_machine *machine, enum binding binding) {
	return context_binds(machine->context, binding);
}

static inline bool finger_is_faded(const struct finger *finger) {
	return finger->faded_us != NEVER;
}

/* When the touchscreen last saw it. */
static inline uint64_t finger_seen_us(
	const struct gesture_machine *machine, const struct finger *finger) {
	return earlier(finger->faded_us, machine->context->now_us);
}

/* Where the first finger was when the one that is now landing really did. */
static inline struct point machine_first_finger_px(const struct gesture_machine *machine) {
	return machine->expecting ? machine->expected_from_px : machine->fingers[0].output_px;
}

/* gesture.c */

void machine_enter(struct gesture_machine *machine, enum gesture_state state);
void machine_report(struct gesture_machine *machine, enum gesture_kind kind, struct point at_px);
void machine_recognise(struct gesture_machine *machine, enum gesture_kind kind,
	enum binding binding, struct point at_px);

/* drag.c: a drag of any number of fingers, and the glide after it. */

void drag_begin(struct gesture_machine *machine, enum binding binding, struct point at_px);
void drag_move(struct gesture_machine *machine, struct point at_px);
/* Hands on where the resampler has a pan by now. */
void drag_catch_up(struct gesture_machine *machine);
struct point drag_position_px(const struct gesture_machine *machine);
void drag_end(struct gesture_machine *machine);
/* Ends it too, unless it is a pan that was fast enough at `lifted_us` to glide on. */
void drag_let_go(struct gesture_machine *machine, uint64_t lifted_us);
void drag_glide(struct gesture_machine *machine);

/* hover.c */

/* Whether a drag of one finger by that binding would only move the pointer. */
bool hover_is_drag(const struct gesture_machine *machine, enum binding binding);
void hover_begin(struct gesture_machine *machine, enum binding binding, struct point at_px);
void hover_move(struct gesture_machine *machine, struct point finger_px);
/* Clicks at the aim for a further finger that has lifted, and goes on aiming. */
void hover_click(struct gesture_machine *machine, const struct finger *tapping);

/* single_touch.c */

/* Starts a touch of the one finger that is down. */
void single_begin(struct gesture_machine *machine, bool follows_tap);
void single_handle_pending(struct gesture_machine *machine, const struct stimulus *stimulus);
void single_handle_dragging(struct gesture_machine *machine, const struct stimulus *stimulus);
void single_handle_aiming(struct gesture_machine *machine, const struct stimulus *stimulus);
void single_handle_held(struct gesture_machine *machine, const struct stimulus *stimulus);

/* multiple_touch.c */

void multiple_begin(struct gesture_machine *machine);
void multiple_handle_pending(struct gesture_machine *machine, const struct stimulus *stimulus);
void multiple_handle_one_left(struct gesture_machine *machine, const struct stimulus *stimulus);
void multiple_handle_moving(struct gesture_machine *machine, const struct stimulus *stimulus);
void multiple_handle_paused(struct gesture_machine *machine, const struct stimulus *stimulus);
