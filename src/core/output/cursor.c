#include "core/output/cursor.h"

const char *const cursor_reason_names[] = {"focus", "forced", "control", "hold", "released",
	"mouse", "pen", "trackpad", "touch", "untouched"};

static struct cursor_state because(enum cursor_reason reason, enum cursor_look look) {
	return (struct cursor_state){.look = look, .reason = reason};
}

static struct cursor_state decide_look(const struct cursor_causes *causes) {
	if (causes->focus_lost) {
		return because(CURSOR_BY_FOCUS, CURSOR_VISIBLE);
	}
	if (causes->forced != PRESENCE_AUTO) {
		return because(
			CURSOR_BY_FORCE, causes->forced == PRESENCE_SHOW ? CURSOR_VISIBLE : CURSOR_HIDDEN);
	}
	if (causes->finger_on_control) {
		return because(CURSOR_BY_CONTROL, CURSOR_HIDDEN);
	}
	if (causes->held || causes->released) {
		return because(causes->held ? CURSOR_BY_HOLD : CURSOR_BY_RELEASE, CURSOR_VISIBLE);
	}
	if (causes->last_device == POINTED_BY_MOUSE) {
		return because(CURSOR_BY_MOUSE, CURSOR_GAMES_CHOICE);
	}
	if (causes->last_device == POINTED_BY_PEN) {
		return because(CURSOR_BY_PEN, CURSOR_GAMES_CHOICE);
	}
	if (causes->mode == MODE_TRACKPAD) {
		return because(CURSOR_BY_TRACKPAD, CURSOR_GAMES_CHOICE);
	}
	if (causes->last_device == POINTED_BY_FINGER) {
		return because(
			CURSOR_BY_TOUCH, causes->show_after_touch ? CURSOR_GAMES_CHOICE : CURSOR_HIDDEN);
	}
	return because(CURSOR_BY_DEFAULT, CURSOR_HIDDEN);
}

struct cursor_state cursor_decide(const struct cursor_causes *causes) {
	struct cursor_state state = decide_look(causes);
	// A menu that holds the cursor needs it to move, too.
	state.free = causes->focus_lost || causes->released || causes->held;
	return state;
}
