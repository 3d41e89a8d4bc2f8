/* The control socket: one text command a line in, one JSON object a line out. */
#pragma once

#include "core/base/event.h"

struct ipc;
struct server;
struct wl_display;

/*
 * Listens at `path`, or at a fresh name in XDG_RUNTIME_DIR when it is NULL, and offers
 * tapbooth_hints_v1 on the display. On failure prints one line to stderr and returns NULL.
 */
struct ipc *ipc_create(struct server *server, struct wl_display *display, const char *path);
/* Call it after the display's clients are gone, and before the filter goes. */
void ipc_destroy(struct ipc *ipc);
const char *ipc_path(const struct ipc *ipc);

/* These only queue text for subscribers, so they are safe anywhere and cheap without any. */
void ipc_publish(struct ipc *ipc, const struct event *event);
void ipc_publish_focus(struct ipc *ipc, unsigned focus_loss);

enum game_event {
	GAME_STARTED,     // `value` is the pid
	GAME_EXITED,      // `value` is the status, 128 + signal if killed
	GAME_WINDOW,      // a window became the game's
	GAME_WINDOW_GONE, // the last one went
};

void ipc_publish_game(struct ipc *ipc, enum game_event event, int value);

/* Something may have changed that a command waits for. Never calls back into the server. */
void ipc_wake(struct ipc *ipc);
