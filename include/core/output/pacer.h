/*
 * Holds each step back until the game has seen the one before, then sends it through the ledger.
 *
 * Gestures share one lane, in strict order. Controls, camera keys and scripts have another, where a
 * step waits only for the last change of its own key: firing never delays walking.
 */
#pragma once

#include "core/base/context.h"
#include "core/output/cadence.h"
#include "core/output/ledger.h"
#include "core/output/pointer.h"

enum { LANE_CAPACITY = 256 };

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
	int min_hold_ms; // for a release: since its press
	uint32_t serial;
	uint64_t queued_us;
};

struct lane {
	int head, count;
	struct step steps[LANE_CAPACITY];
};

struct pacer {
	struct context *context;
	struct cadence cadence;
	struct pointer *pointer;
	struct mark moved, switched;
	bool last_was_notch; // notches need not wait for each other
	struct ledger ledger;
	struct mark changed[KEY_CNT];
	struct lane gestures, switches;
};

void pacer_push(struct pacer *pacer, struct step step);
/* Presses or releases a chord in the second lane. */
void pacer_switch(struct pacer *pacer, enum holder holder, const struct chord *chord, bool pressed);
/* Skips both lanes. */
void pacer_send_now(struct pacer *pacer, struct step step);
void pacer_send_delta(struct pacer *pacer, struct point delta, uint32_t serial);
/* Sends every step whose time has come. */
void pacer_run(struct pacer *pacer);

/* Drops a touch's first unsent press and all after it. Returns whether there was one. */
bool pacer_withdraw(struct pacer *pacer, uint32_t serial);
/* Drops every unsent step and releases everything, at once. */
void pacer_release_all(struct pacer *pacer);
/* The game listens again: the next press waits as if the pointer had just arrived. */
void pacer_resume(struct pacer *pacer);

/* Where the pointer will be once the queue is empty. */
struct point pacer_destination(const struct pacer *pacer);
/* When the next step goes or, with none left, the last has been seen; else NEVER. */
uint64_t pacer_deadline(const struct pacer *pacer);
bool pacer_has_room(const struct pacer *pacer, int steps);
bool pacer_empty(const struct pacer *pacer);
/* Empty, and the game has seen the last press or release of a gesture. */
bool pacer_settled(const struct pacer *pacer);
