/* What a pen reports. Each report is the pen's whole state. */
#pragma once

#include "core/base/geometry.h"

enum pen_switch {
	PEN_TIP,     // touches the screen
	PEN_ERASER,  // the other end does
	PEN_BUTTON1, // on the barrel, nearest the tip
	PEN_BUTTON2,
	PEN_SWITCH_COUNT,
};

struct pen_report {
	const void *source; // the device or connection
	bool in_range;      // if not, the rest is ignored
	struct point output_px;
	bool pressed[PEN_SWITCH_COUNT];
};

/* As commands, events and traces spell it. */
static inline const char *pen_switch_name(enum pen_switch which) {
	static const char *const names[] = {[PEN_TIP] = "tip",
		[PEN_ERASER] = "eraser",
		[PEN_BUTTON1] = "button1",
		[PEN_BUTTON2] = "button2"};
	return names[which];
}
