/* The gamepad that the game sees: a uinput device, which exists only while a control asks for it.
 */
#pragma once

#include "core/base/event.h"
#include "core/base/settings.h"

struct gamepad {
	int passed_fd; // uinput, as the service opened it; else -1
	int fd;        // -1 while there is no gamepad
	bool is_wanted;
	double axes[AXIS_COUNT];
	bool is_down[GAMEPAD_PART_COUNT];
};

/* Call it before any child starts, since it keeps the service's descriptor from them. */
void gamepad_init(struct gamepad *gamepad);
void gamepad_finish(struct gamepad *gamepad);
/* Plugs it in or out. Returns the errno of a try that has just failed, else 0. */
int gamepad_follow_settings(struct gamepad *gamepad, const struct settings *settings);
/* Sends an EVENT_GAMEPAD_BUTTON or EVENT_AXIS. */
void gamepad_send(struct gamepad *gamepad, const struct event *event);

static inline bool gamepad_is_plugged(const struct gamepad *gamepad) {
	return gamepad->fd >= 0;
}
