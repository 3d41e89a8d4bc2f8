/*
 * Holds each step back until the game has seen those that it depends on, as order.h has it, then
 * sends it through the ledger.
 */
#pragma once

#include "core/base/context.h"
#include "core/output/cadence.h"
#include "core/output/order.h"
#include "core/output/pointer.h"

enum { QUEUE_CAPACITY = 256 };

struct pacer {
	struct context *context;
	struct cadence cadence;
	struct pointer *pointer;
	struct mark moved;
	struct mark prepared;     // the last step of finding a game's own cursor
	struct mark switched;     // a gesture's last press or release
	struct mark triggered;    // anyone else's last button or notch
	bool last_was_notch;      // notches need not wait for each other
	bool awaits_first_motion; // a gesture's last step pressed a button
	struct ledger ledger;
	struct mark changed[KEY_CNT];
	int count;
	struct step queue[QUEUE_CAPACITY]; // oldest first
};

void pacer_push(struct pacer *pacer, struct step step);
/* Presses or releases a chord that is no gesture's. */
void pacer_switch(struct pacer *pacer, enum holder holder, const struct chord *chord, bool pressed);
/* Skips the queue. */
void pacer_send_now(struct pacer *pacer, struct step step);
void pacer_send_delta(struct pacer *pacer, struct point delta, uint32_t serial);
/* At once, as all motion under a finger is. */
void pacer_send_axis(struct pacer *pacer, enum axis axis, double value);
/* Sends every step whose time has come. */
void pacer_run(struct pacer *pacer);

/* Drops a touch's first unsent press and its steps after that. Returns whether there was one. */
bool pacer_withdraw(struct pacer *pacer, uint32_t serial);
/* Releases, in its turn, all that a holder has pressed or is about to. */
void pacer_let_go(struct pacer *pacer, enum holder holder);
/* Drops every unsent step and releases and centres everything, at once. */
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
