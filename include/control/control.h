/* The control socket: one text command a line in, one JSON object a line out. */
#pragma once

#include "core/event.h"

struct control;
struct server;
struct wl_display;

/*
 * Listens at `path`, or at a fresh name in XDG_RUNTIME_DIR when it is NULL, and offers
 * tapbooth_hints_v1 on the display. On failure prints one line to stderr and returns NULL.
 */
struct control *control_create(struct server *server, struct wl_display *display, const char *path);
/* Call it after the display's clients are gone, and before the filter goes. */
void control_destroy(struct control *control);
const char *control_path(const struct control *control);

/* These only queue text for subscribers, so they are safe anywhere and cheap without any. */
void control_publish(struct control *control, const struct event *event);
void control_publish_focus(struct control *control, unsigned focus_loss);

enum game_event {
	GAME_STARTED,     // `value` is the pid
	GAME_EXITED,      // `value` is the status, 128 + signal if killed
	GAME_WINDOW,      // a window became the game's
	GAME_WINDOW_GONE, // the last one went
};

void control_publish_game(struct control *control, enum game_event event, int value);

/* Something may have changed that a command waits for. Never calls back into the server. */
void control_wake(struct control *control);
