/*
 * Runs tapbooth-watcher: when two fingers land and there is something to check or to steer, and for
 * tasks such as Fit.
 */
#pragma once

#include "session/supervisor.h"
#include "session/watcher_notes.h"

struct watcher {
	struct wl_event_loop *loop;
	struct helper for_play, for_task;
	struct wl_event_source *source; // NULL unless the one for play may send notes
	int fd;
	uint64_t next_start_us;
	struct watcher_notes notes;
};

void watcher_init(
	struct watcher *watcher, struct supervisor *supervisor, struct wl_event_loop *loop);
void watcher_finish(struct watcher *watcher);

/* Call it while fingers may move the map and no client watches it. */
void watcher_summon(struct watcher *watcher, uint64_t now_us);
/* Starts it on a task, in place of any other. On failure `for_task.cause` says why. */
bool watcher_run(struct watcher *watcher, const char *task);
/* A watcher is in use while a finger is down or a question is open. Else it must end soon. */
void watcher_set_limits(struct watcher *watcher, bool is_in_use, uint64_t now_us);
