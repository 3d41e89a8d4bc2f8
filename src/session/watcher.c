#include "session/watcher.h"

#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/event.h"
#include "session/fitter.h"
#include "util/log.h"
#include "util/process.h"

// Less than a watcher lingers, so that only one that fails is held up.
enum { RESTART_MS = 400 };

void watcher_finish(struct watcher *watcher) {
	if (watcher->source) {
		wl_event_source_remove(watcher->source);
		watcher->source = NULL;
		close(watcher->fd);
		kill(watcher->pid, SIGKILL);
		waitpid(watcher->pid, NULL, 0);
	}
}

static int handle_notes(int fd, uint32_t mask, void *data) {
	struct watcher *watcher = data;
	if (recv(fd, &watcher->notes, sizeof watcher->notes, MSG_DONTWAIT) <= 0) {
		watcher_finish(watcher);
		if (watcher->notes.next_task[0]) {
			fitter_start(watcher->notes.next_task);
			watcher->notes.next_task[0] = '\0';
		}
	}
	return 0;
}

void watcher_summon(struct watcher *watcher, const struct settings *settings, bool is_game_unknown,
	uint64_t now_us) {
	bool is_needed = pan_style_is_timed(settings->pan.style) ||
		(is_game_unknown && !watcher->notes.has_nothing_to_learn);
	if (!is_needed || watcher->source || now_us < watcher->next_start_us) {
		return;
	}
	watcher->next_start_us = now_us + ms_to_us(RESTART_MS);
	char path[PATH_MAX];
	process_find_program("watcher", TAPBOOTH_KEEPER_DIR, "tapbooth-watcher", path);
	int error = process_spawn(path, (char *[]){NULL}, &watcher->pid, &watcher->fd);
	if (error) {
		say("cannot start %s: %s", path, strerror(error));
		watcher->next_start_us = NEVER;
		return;
	}
	send(watcher->fd, &watcher->notes, sizeof watcher->notes, MSG_NOSIGNAL | MSG_DONTWAIT);
	watcher->source =
		wl_event_loop_add_fd(watcher->loop, watcher->fd, WL_EVENT_READABLE, handle_notes, watcher);
}

void watcher_note_settings(struct watcher *watcher) {
	watcher->notes.has_nothing_to_learn = false;
}
