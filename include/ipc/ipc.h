/* The control socket: one text command a line in, one JSON object a line out. */
#pragma once

#include "compositor/input/devices.h"
#include "overlay/overlay.h"

/* What its commands act on and report. */
struct ipc_subjects {
	struct platform *platform;
	struct configuration *configuration;
	struct filter *filter;
	struct game *game;
	struct overlay *overlay;
	const struct outputs *outputs;
	const struct presenter *presenter;
	const struct windows *windows;
	const struct picture *picture;
	const struct constraints *constraints;
	const struct cursor *cursor;
	const struct intake *intake;
	struct devices *devices;
};

/*
 * Listens at `path`, or at a fresh name in XDG_RUNTIME_DIR when it is NULL. On failure prints one
 * line to stderr and returns NULL.
 */
struct ipc *ipc_create(const struct ipc_subjects *subjects, const char *path);
/* Call it before any of its subjects goes. */
void ipc_destroy(struct ipc *ipc);
const char *ipc_path(const struct ipc *ipc);
/* Whether `focus off` is in force. */
bool ipc_withholds_focus(const struct ipc *ipc);

/* These only queue text for subscribers, so they are safe anywhere and cheap without any. */
void ipc_publish(struct ipc *ipc, const struct event *event);
void ipc_publish_focus(struct ipc *ipc, unsigned focus_loss);
void ipc_publish_game(struct ipc *ipc, const struct game_news *news);
/* Another window has become the game's, or the last one has gone. */
void ipc_publish_window(struct ipc *ipc, bool has_window);

/* Something may have changed that a command waits for. No command runs inside this call. */
void ipc_wake(struct ipc *ipc);
/* Whether a client watches the map, so that no watcher need be started. */
bool ipc_is_watched(const struct ipc *ipc);
