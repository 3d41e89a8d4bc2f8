/* What passes between the core and the watcher about one gesture. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

enum chase_kind {
	CHASE_PAN,
	CHASE_PINCH,  // its way is the logarithm of the fingers' spread, and is in x
	CHASE_SCROLL, // of three fingers, which turn the wheel whatever it does
	CHASE_DRAG,   // of one finger, which the watcher only looks at
};

enum chase_phase { CHASE_OVER, CHASE_HELD, CHASE_LIFTED };

/* How far the fingers want the picture, and what the game has been sent for that. */
struct chase_report {
	enum chase_kind kind;
	enum chase_phase phase;
	struct point origin_px, wanted_px; // on the output
	struct point sent; // milliseconds, pixels of the pointer, or steps; signed as the fingers go
	uint64_t game_frames;
	int attempt;     // how often the watcher has begun it afresh, each time with nothing sent
	bool is_checked; // nothing is sent but what the watcher asks for
	bool is_timed;
	bool draws_steadily; // the game did as the gesture began, and not only in answer to input
	bool is_busy;        // more is about to be sent
};

/* On each axis the map has gone, or is about to, `offset_px + rate * what has been sent`. */
struct steering {
	uint32_t serial; // of the pan's touch
	struct point offset_px, rate;
	struct point slack_px; // the map is left alone while it is this near to the fingers
	int least_ms;          // the shortest push that the game sees
};

/* What the watcher asks of a checked gesture. */
struct lead {
	uint32_t serial;
	enum lead_kind {
		LEAD_PAN,     // begins an attempt in the style that is set
		LEAD_WHEEL,   // begins one with the wheel, or with a pinch's own binding
		LEAD_TEST,    // brings what is sent to `sent`; its notches are taken back at the end
		LEAD_SEND,    // the same, but they stay
		LEAD_PICTURE, // a pinch enlarges the picture itself from now on
		LEAD_DONE,
	} kind;
	struct point sent;
};

enum watcher_presence { WATCHER_ABSENT, WATCHER_STARTING, WATCHER_LISTENING };

/* As events spell them, indexed by the enums. */
extern const char *const chase_kind_names[], *const chase_phase_names[];
