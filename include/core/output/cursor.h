/* Whether the cursor shows, and whether the game may hold it: one function of present state. */
#pragma once

#include "core/filter.h"

enum pointing_device { POINTED_BY_NOTHING, POINTED_BY_FINGER, POINTED_BY_MOUSE };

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
