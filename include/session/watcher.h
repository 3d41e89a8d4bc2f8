/* Starts tapbooth-watcher when two fingers land and there is something to learn or to steer. */
#pragma once

#include <sys/types.h>
#include <wayland-server-core.h>

#include "core/base/settings.h"
#include "session/watcher_notes.h"

/* A zeroed one with a loop is ready. */
struct watcher {
	struct wl_event_loop *loop;
	struct wl_event_source *source; // NULL unless it runs
	pid_t pid;
	int fd;
	uint64_t next_start_us;
	struct watcher_notes notes;
};

/* Call it while fingers may move the map and no client watches it. */
void watcher_summon(struct watcher *watcher, const struct settings *settings, bool is_game_unknown,
	uint64_t now_us);
/* Other settings may leave something to learn again. */
void watcher_note_settings(struct watcher *watcher);
void watcher_finish(struct watcher *watcher);
