/*
 * Which steps must keep their order. What the player did later never passes something earlier that
 * it would change, and no step waits behind one that it does not depend on.
 */
#pragma once

#include "core/base/settings.h"
#include "core/output/ledger.h"

enum step_kind {
	STEP_MOVE,    // to `game_px`
	STEP_SHOVE,   // by `game_px`, for a game that puts the pointer back
	STEP_PRESS,   // `chord`
	STEP_RELEASE, // `chord`, after jumping to `game_px` if `placed`
};

struct step {
	enum step_kind kind;
	enum holder holder;
	struct point game_px;
	struct chord chord;
	bool placed;
	bool is_kept;     // for a move: no later one takes its place in the queue
	bool is_on_frame; // for a press: it goes just after a frame, so that it stands for whole frames
	bool primes_wheel; // for a notch: as in struct event
	int min_hold_ms;   // for a release: since its press
	uint32_t serial;
	uint64_t queued_us;
};

/* Bits: what a step does to the game. */
enum effect {
	EFFECT_MOTION = 1 << 0,
	EFFECT_AIMED = 1 << 1,   // a gesture's action, meant for one place
	EFFECT_TRIGGER = 1 << 2, // a button or notch that acts wherever the pointer is
	EFFECT_MODIFIER = 1 << 3,
	EFFECT_KEY = 1 << 4,
	EFFECT_STEERING = 1 << 5, // a stick's or the camera's keys
};

unsigned order_effects(const struct step *step, enum mode mode);
/* The effects of earlier steps that this one must not pass. Nor may it pass one of its own keys. */
unsigned order_waits_for(const struct step *step, enum mode mode);
