/* Whether the cursor shows, and whether the game may hold it: one function of present state. */
#pragma once

#include "core/base/settings.h"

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

struct cursor_causes {
	bool focus_lost;
	bool released; // by the release-pointer action
	enum presence forced;
	bool finger_on_control;
	bool held;
	enum pointing_device last_device;
	enum mode mode;
	bool show_after_touch;
};

struct cursor_state cursor_decide(const struct cursor_causes *causes);
