/* Turns a pen's reports into gestures. Its press never waits, but a tap is kept from slipping. */
#pragma once

#include "core/base/pen.h"
#include "core/input/gesture.h"

enum pen_use {
	PEN_UNUSED,
	PEN_DRAGS,     // the first switch to be pressed
	PEN_HOLDS,     // a further one
	PEN_AS_FINGER, // the tip on a control or one of our own screens, or in look mode
};

struct pen {
	struct context *context;
	struct gesture_sink gestures;
	void (*touch)(void *data, const struct touch *touch); // takes the tip while it is a finger
	void *data;
	uint32_t *touch_serial; // the count that it shares with fingers

	struct pen_report last;
	bool was_ever_in_range;
	enum pen_use uses[PEN_SWITCH_COUNT];
	uint32_t serial;
	struct point at_px;           // where the game is told that it is
	bool is_steadied;             // its press is still where it landed
	struct trajectory trajectory; // since that press
	uint64_t pressed_us;          // of the switch that drags
	uint64_t tapped_us; // when it last lifted from a tap at `at_px`; 0 once it has moved on
};

/* Whether that report is the first of a pen that has come in range. */
bool pen_arrives(const struct pen *pen, const struct pen_report *report);
/* `is_over_game` says whether a finger in its place would go to the game. */
void pen_follow(struct pen *pen, const struct pen_report *report, bool is_over_game);
/* Releases what it holds. Each switch counts again from its next press. */
void pen_let_go(struct pen *pen);
