#include "core/output/pointer.h"

#include <math.h>

static const uint64_t MOUSE_PAUSE_US = 100000;
static const double MOUSE_JUMP_SHARE = 0.125; // of the output's width

static bool is_locked(const struct pointer *pointer) {
	return pointer->terms.restraint == RESTRAINT_LOCKED;
}

static bool is_looking(const struct pointer *pointer) {
	return context_mode(pointer->context) == MODE_LOOK;
}

static bool is_relative(const struct pointer *pointer) {
	return pointer->context->settings->relative.enabled && !is_looking(pointer);
}

/* A locked native game hears only of deltas. Xwayland takes positions even then. */
static bool takes_deltas(const struct pointer *pointer) {
	return is_locked(pointer) &&
		(!pointer->terms.is_x11 || pointer->context->settings->touch.x11_deltas);
}

/* The nearest point that the game's confinement allows. */
static struct point confine(const struct pointer *pointer, struct point game_px) {
	struct point nearest_px = game_px;
	double least_px = INFINITY;
	for (int i = 0; i < pointer->terms.rect_count; i++) {
		struct point inside_px = rect_clamp(pointer->terms.rects_game_px[i], game_px);
		if (point_distance(inside_px, game_px) < least_px) {
			least_px = point_distance(inside_px, game_px);
			nearest_px = inside_px;
		}
	}
	return nearest_px;
}

static void add_delta(struct pointer_frame *frame, struct point delta) {
	frame->sends_delta = true;
	frame->delta = frame->unaccelerated_delta = delta;
}

/*
 * The frame that takes the game's pointer there. `aimed` is false when tapbooth chose the place, as
 * in parking. A locked game is not sent such a move, since a shooter would turn its view by it.
 */
static struct pointer_frame frame_to(
	const struct pointer *pointer, struct point game_px, bool aimed) {
	struct point at_px = confine(pointer, game_px);
	struct pointer_frame frame = {.at_px = at_px, .believed_px = at_px};
	if (!aimed && is_locked(pointer)) {
		frame.believed_px = pointer->believed_px;
	} else if (takes_deltas(pointer)) {
		add_delta(&frame, point_sub(at_px, pointer->believed_px));
	} else {
		frame.sends_position = true;
		frame.is_repeat = point_equal(at_px, pointer->believed_px);
		// SDL 2 takes the pointer for an absolute one if its first motion has no delta, and then
		// misreads the deltas of a later lock. So the first move carries a delta of zero.
		frame.sends_delta = !aimed && pointer->terms.is_x11;
	}
	return frame;
}

static struct pointer_frame frame_by(const struct pointer *pointer, struct point delta) {
	struct pointer_frame frame = {.at_px = pointer->at_px, .believed_px = pointer->believed_px};
	add_delta(&frame, delta);
	return frame;
}

static void send(struct pointer *pointer, struct pointer_frame frame) {
	pointer->believed_px = frame.believed_px;
	context_emit(pointer->context, (struct event){.kind = EVENT_POINTER_FRAME, .frame = &frame});
}

void pointer_init(struct pointer *pointer, struct context *context) {
	*pointer = (struct pointer){.context = context, .relative.context = context};
}

void pointer_set_terms(struct pointer *pointer, const struct pointer_terms *terms) {
	// A game that captures or frees the mouse often warps it too.
	if (terms->restraint != pointer->terms.restraint) {
		pointer->relative.state = CURSOR_LOST;
	}
	pointer->terms = *terms;
}

void pointer_forget(struct pointer *pointer) {
	pointer->relative.state = CURSOR_LOST;
	pointer->mouse_moved_us = 0;
}

/* Fingers */

void pointer_note_aim(struct pointer *pointer) {
	pointer->rest = REST_OUTSIDE_BAND;
	pointer->finger_has_aimed = true;
}

static void send_relative(struct pointer *pointer, struct pointer_frame frame) {
	frame.sends_position = !is_locked(pointer);
	send(pointer, frame);
}

void pointer_move(struct pointer *pointer, struct point game_px) {
	bool aimed = pointer->finger_has_aimed && !is_looking(pointer);
	pointer->at_px = game_px;
	pointer->cursor_px = confine(pointer, game_px);
	if (!is_relative(pointer)) {
		send(pointer, frame_to(pointer, game_px, aimed));
	} else if (pointer->relative.state == CURSOR_KNOWN) {
		send_relative(pointer, relative_move(&pointer->relative, game_px));
	} else {
		send(pointer, frame_by(pointer, (struct point){0, 0}));
	}
}

enum pointer_need pointer_need(const struct pointer *pointer) {
	const struct relative_cursor *cursor = &pointer->relative;
	if (!is_relative(pointer) || !pointer->finger_has_aimed || relative_is_trusted(cursor)) {
		return POINTER_READY;
	}
	bool can_capture =
		pointer->context->settings->relative.capture.chord.count > 0 && !is_locked(pointer);
	return can_capture && cursor->state == CURSOR_LOST ? POINTER_NEEDS_CAPTURE
													   : POINTER_NEEDS_SWEEP;
}

void pointer_prepare(struct pointer *pointer, struct point game_px) {
	struct relative_cursor *cursor = &pointer->relative;
	if (pointer_need(pointer) == POINTER_NEEDS_CAPTURE) {
		cursor->state = CURSOR_CAPTURED;
	} else if (cursor->state == CURSOR_IN_NEAR_CORNER) {
		send_relative(pointer, relative_move(cursor, game_px));
	} else {
		send_relative(pointer, relative_sweep(cursor));
	}
}

void pointer_turn(struct pointer *pointer, struct point delta) {
	pointer->rest = REST_ANYWHERE;
	pointer->relative.state = CURSOR_LOST;
	send(pointer, frame_by(pointer, delta));
}

/* Sent both ways: a game that warps a hidden cursor is locked, one with a visible cursor is not. */
void pointer_shove(struct pointer *pointer, struct point delta_px) {
	struct pointer_frame frame = frame_by(pointer, delta_px);
	if (!is_locked(pointer)) {
		frame.at_px = confine(pointer, point_add(pointer->at_px, delta_px));
		frame.sends_position = true;
	}
	send(pointer, frame);
}

/* A real mouse */

static void send_mouse(struct pointer *pointer, struct pointer_frame frame) {
	pointer->rest = REST_ANYWHERE;
	pointer->relative.state = CURSOR_LOST;
	pointer->cursor_px = frame.at_px;
	if (context_game_listens(pointer->context)) {
		pointer->at_px = frame.at_px;
		send(pointer, frame);
	}
}

/* Under a lock it gives distances, as any other mouse does. */
void pointer_mouse_to(struct pointer *pointer, struct point output_px) {
	const struct context *context = pointer->context;
	const struct screen *screen = &context->facts.screen;
	struct point game_px = screen_to_game(screen, output_px);
	struct point delta = point_sub(output_px, pointer->mouse_output_px);
	// A mouse that left the window and came back elsewhere has not travelled that way for the game.
	bool jumped = pointer->mouse_moved_us == 0 ||
		(context->now_us - pointer->mouse_moved_us > MOUSE_PAUSE_US &&
			hypot(delta.x, delta.y) > MOUSE_JUMP_SHARE * screen->output_px.width);
	struct pointer_frame frame = frame_to(pointer, game_px, !is_looking(pointer));
	if (is_locked(pointer) && !jumped) {
		frame.sends_position = false;
		add_delta(&frame,
			is_looking(pointer)
				? delta
				: point_sub(game_px, screen_to_game(screen, pointer->mouse_output_px)));
	}
	pointer->mouse_output_px = output_px;
	pointer->mouse_moved_us = context->now_us;
	send_mouse(pointer, frame);
}

void pointer_mouse_by(struct pointer *pointer, const struct mouse_motion *motion) {
	const struct screen *screen = &pointer->context->facts.screen;
	if (rect_empty(screen->game_px) || rect_empty(screen->picture_px)) {
		return;
	}
	// The cursor keeps its speed on the glass at any scaling. A locked game draws its own.
	struct point travel_px = motion->delta;
	if (!is_locked(pointer)) {
		travel_px.x *= motion->output_scale * screen->game_px.width / screen->picture_px.width;
		travel_px.y *= motion->output_scale * screen->game_px.height / screen->picture_px.height;
	}
	struct point game_px = rect_clamp(screen->game_px, point_add(pointer->cursor_px, travel_px));
	struct pointer_frame frame = frame_to(pointer, game_px, true);
	add_delta(&frame, motion->delta);
	frame.unaccelerated_delta = motion->unaccelerated_delta;
	frame.sends_position = !is_locked(pointer);
	send_mouse(pointer, frame);
}

/* The game */

void pointer_warped(struct pointer *pointer, struct point game_px) {
	// Xwayland answers each delta with a warp, by which time the finger has moved on. A game with a
	// cursor of its own warps only the one that it does not show.
	if ((pointer->terms.is_x11 && takes_deltas(pointer)) || is_relative(pointer)) {
		return;
	}
	// A game may warp a finger's pointer a little way in from its edge, and still scroll.
	if (pointer->rest == REST_AT_CENTRE) {
		pointer->rest = REST_OUTSIDE_BAND;
	}
	pointer->at_px = pointer->cursor_px = game_px;
	send(pointer, (struct pointer_frame){.at_px = game_px, .believed_px = game_px});
}
