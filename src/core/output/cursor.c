#include "core/output/cursor.h"

struct cursor_state cursor_decide(const struct cursor_causes *causes) {
	// A menu that holds the cursor needs it to move, too.
	bool free = causes->focus_lost || causes->released || causes->held;
	if (causes->focus_lost) {
		return (struct cursor_state){CURSOR_VISIBLE, free, "focus"};
	}
	if (causes->forced != PRESENCE_AUTO) {
		bool shown = causes->forced == PRESENCE_SHOW;
		return (struct cursor_state){shown ? CURSOR_VISIBLE : CURSOR_HIDDEN, free, "forced"};
	}
	if (causes->finger_on_control) {
		return (struct cursor_state){CURSOR_HIDDEN, free, "control"};
	}
	if (causes->held || causes->released) {
		return (struct cursor_state){CURSOR_VISIBLE, free, causes->held ? "hold" : "released"};
	}
	if (causes->last_device == POINTED_BY_MOUSE) {
		return (struct cursor_state){CURSOR_GAMES_CHOICE, free, "mouse"};
	}
	if (causes->mode == MODE_TRACKPAD) {
		return (struct cursor_state){CURSOR_GAMES_CHOICE, free, "trackpad"};
	}
	if (causes->last_device == POINTED_BY_FINGER) {
		bool shown = causes->show_after_touch;
		return (struct cursor_state){shown ? CURSOR_GAMES_CHOICE : CURSOR_HIDDEN, free, "touch"};
	}
	return (struct cursor_state){CURSOR_HIDDEN, free, "untouched"};
}
