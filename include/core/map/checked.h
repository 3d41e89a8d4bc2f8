/*
 * A gesture that is checked against the picture. It sends the game only what the watcher asks for,
 * and takes back the notches that the watcher has not vouched for, however the gesture ends.
 */
#pragma once

#include "core/map/chase.h"
#include "core/map/stepper.h"

/* A zeroed one with the first three fields is at rest. */
struct checked {
	struct pacer *pacer;
	struct chase *chase;
	struct stepper *stepper;
	struct point game_px; // under the fingers as they began; buttons and notches go there
	struct chord held;
	struct point kept; // of the notches that have been sent
	bool is_testing;   // so further notches are not kept
	uint64_t heard_us; // from the watcher
};

/* Marks the chase that has just begun as checked. */
void checked_begin(struct checked *checked, struct point game_px);
/* Whether there is one, and the watcher has not finished with it. */
bool checked_is_on(const struct checked *checked);
/* Ends the attempt before, if any. */
void checked_begin_attempt(struct checked *checked, enum pan_style style);
/* Takes back what is not kept, lets go of the button, and sends no more. */
void checked_end_attempt(struct checked *checked);
/* The watcher has set the chase's goal, or confirmed it. */
void checked_note_goal(struct checked *checked, bool is_test);
/* Sends what is owed in any style but a timed one, which is the camera's job. */
void checked_advance(struct checked *checked);
/* When a watcher that says nothing more is given up. */
uint64_t checked_deadline(const struct checked *checked);
