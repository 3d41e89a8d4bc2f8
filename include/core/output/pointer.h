/*
 * The one model of the game's pointer: where it is, where the game believes it is, and whether a
 * change travels as a position or as a distance. It emits EVENT_POINTER_FRAME.
 */
#pragma once

#include "core/output/relative.h"

enum restraint { RESTRAINT_NONE, RESTRAINT_CONFINED, RESTRAINT_LOCKED };

enum { CONFINEMENT_RECTS_MAX = 8 };

/* How the focused window takes its pointer. */
struct pointer_terms {
	bool is_x11;
	enum restraint restraint;
	int rect_count; // of a confinement; with none, the pointer may go anywhere
	struct rect rects_game_px[CONFINEMENT_RECTS_MAX];
};

struct mouse_motion {
	struct point delta, unaccelerated_delta; // in logical pixels
	double output_scale;
};

/* Where the pointer waits while no finger leads it. */
enum resting_place {
	REST_AT_CENTRE,    // nothing has moved it yet
	REST_OUTSIDE_BAND, // a finger or the game moved it last
	REST_ANYWHERE,     // a mouse or a swipe did
};

/* Positions are in the game's pixels unless they say otherwise. */
struct pointer {
	struct context *context;
	struct pointer_terms terms;
	struct point at_px;
	// Where the game thinks that it is. A locked game is not told when the pointer is parked.
	struct point believed_px;
	// Where the cursor is drawn. It follows a real mouse even while the game is sent nothing.
	struct point cursor_px;
	struct point mouse_output_px; // where a mouse that reports positions last was
	uint64_t mouse_moved_us;      // 0 if that place is not known
	struct relative_cursor relative;
	enum resting_place rest;
	bool finger_has_aimed;
};

/* What must be done before a finger's position can be sent. */
enum pointer_need { POINTER_READY, POINTER_NEEDS_CAPTURE, POINTER_NEEDS_SWEEP };

void pointer_init(struct pointer *pointer, struct context *context);
void pointer_set_terms(struct pointer *pointer, const struct pointer_terms *terms);
/* Focus has come back, and anything may have happened meanwhile. */
void pointer_forget(struct pointer *pointer);

enum pointer_need pointer_need(const struct pointer *pointer);
/* Takes one step towards POINTER_READY, the last of which ends at that point. */
void pointer_prepare(struct pointer *pointer, struct point game_px);

/* A finger has chosen a place, which a later pointer_move() brings. */
void pointer_note_aim(struct pointer *pointer);
/* Takes it there. Given the present place, it tells a surface that has come under it. */
void pointer_move(struct pointer *pointer, struct point game_px);
/* Relative motion that has no position, such as a shooter's turn. */
void pointer_turn(struct pointer *pointer, struct point delta);
/* Moves it by that much, for a game that puts it back at once. */
void pointer_shove(struct pointer *pointer, struct point delta_px);

/* A real mouse is never held back. */
void pointer_mouse_to(struct pointer *pointer, struct point output_px);
void pointer_mouse_by(struct pointer *pointer, const struct mouse_motion *motion);

/* The game has put it there itself. */
void pointer_warped(struct pointer *pointer, struct point game_px);
