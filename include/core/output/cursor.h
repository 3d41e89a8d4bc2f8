/* Whether the cursor shows, and whether the game may hold it. filter_cursor() decides both. */
#pragma once

#include <stdbool.h>

enum cursor_look {
	CURSOR_HIDDEN,
	CURSOR_GAMES_CHOICE, // the game's image, or nothing if it hides the cursor
	CURSOR_VISIBLE,      // the game's image, or an arrow if it hides the cursor
};

enum cursor_reason {
	CURSOR_BY_FOCUS,
	CURSOR_BY_FORCE,
	CURSOR_BY_CONTROL,
	CURSOR_BY_HOLD,
	CURSOR_BY_RELEASE,
	CURSOR_BY_MOUSE,
	CURSOR_BY_PEN,
	CURSOR_BY_TRACKPAD,
	CURSOR_BY_TOUCH,
	CURSOR_BY_DEFAULT,
};

extern const char *const cursor_reason_names[];

struct cursor_state {
	enum cursor_look look;
	enum cursor_reason reason;
	bool free; // no lock or confinement may be active
};

enum pointing_device { POINTED_BY_NOTHING, POINTED_BY_FINGER, POINTED_BY_MOUSE, POINTED_BY_PEN };
