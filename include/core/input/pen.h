/* Turns a pen's reports into gestures. A pen is exact, so nothing about it waits to be known. */
#pragma once

#include "core/base/pen.h"
#include "core/input/mender.h"

enum pen_use {
	PEN_UNUSED,
	PEN_DRAGS,     // the first switch to be pressed
	PEN_HOLDS,     // a further one
	PEN_AS_FINGER, // the tip on a control or one of our own screens, or in look mode
};

struct pen {
	struct mender *mender;
	struct pen_report last;
	bool was_ever_in_range;
	enum pen_use uses[PEN_SWITCH_COUNT];
	uint32_t serial;
};

void pen_follow(struct pen *pen, const struct pen_report *report);
/* Releases what it holds. Each switch counts again from its next press. */
void pen_let_go(struct pen *pen);
