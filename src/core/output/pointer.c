#include "core/output/pointer.h"

#include <math.h>

static bool is_locked(const struct pointer *pointer) {
	return pointer->terms.restraint == RESTRAINT_LOCKED;
}

static bool is_looking(const struct pointer *pointer) {
	return context_mode(pointer->context) == MODE_LOOK;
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

/* The frame that takes the game's pointer there. A place nobody `aimed` at must turn no view. */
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
		// A lock may be on its way. SDL 2 misreads every delta if its first motion had none.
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

/* Fingers */

void pointer_note_aim(struct pointer *pointer) {
	pointer->rest = REST_OUTSIDE_BAND;
	pointer->finger_has_aimed = true;
}

void pointer_move(struct pointer *pointer, struct point game_px) {
	struct pointer_frame frame =
		frame_to(pointer, game_px, pointer->finger_has_aimed && !is_looking(pointer));
	pointer->at_px = game_px;
	pointer->cursor_px = frame.at_px;
	send(pointer, frame);
}

void pointer_turn(struct pointer *pointer, struct point delta) {
	pointer->rest = REST_ANYWHERE;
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
	pointer->cursor_px = frame.at_px;
	if (context_game_listens(pointer->context)) {
		pointer->at_px = frame.at_px;
		send(pointer, frame);
	}
}

void pointer_mouse_to(struct pointer *pointer, struct point output_px) {
	struct point game_px = screen_to_game(&pointer->context->facts.screen, output_px);
	struct pointer_frame frame = frame_to(pointer, game_px, !is_looking(pointer));
	if (is_looking(pointer) && is_locked(pointer)) {
		add_delta(&frame, point_sub(output_px, pointer->mouse_output_px));
	}
	pointer->mouse_output_px = output_px;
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
	// Xwayland answers each delta with a warp, by which time the finger has moved on.
	if (pointer->terms.is_x11 && takes_deltas(pointer)) {
		return;
	}
	// A game may warp a finger's pointer a little way in from its edge, and still scroll.
	if (pointer->rest == REST_AT_CENTRE) {
		pointer->rest = REST_OUTSIDE_BAND;
	}
	pointer->at_px = pointer->cursor_px = game_px;
	send(pointer, (struct pointer_frame){.at_px = game_px, .believed_px = game_px});
}
