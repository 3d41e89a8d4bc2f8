#include "session/watcher.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"

enum {
	RESTART_MS = 400, // less than a watcher lingers, so that only one that ends early is held up
	IDLE_LIMIT_MS = 30000,
	TASK_GAVE_UP = 2, // the highest status of a task that has said why it did nothing
};

static void set_limit(struct helper *helper, bool is_in_use, uint64_t now_us) {
	bool is_limited = helper->pid && !is_in_use;
	helper->limit_us =
		is_limited ? earlier(helper->limit_us, now_us + ms_to_us(IDLE_LIMIT_MS)) : NEVER;
}

void watcher_set_limits(struct watcher *watcher, bool is_in_use, uint64_t now_us) {
	set_limit(&watcher->for_play, is_in_use, now_us);
	set_limit(&watcher->for_task, is_in_use, now_us);
}

/* Tasks */

/* All that a task held ends with its connections to the socket. */
static void handle_task_ended(struct helper *helper) {
}

bool watcher_run(struct watcher *watcher, const char *task) {
	uint64_t now_us = clock_now_us();
	helper_end(&watcher->for_task, NULL);
	int fd =
		helper_start(&watcher->for_task, SOCK_SEQPACKET, (char *[]){(char *)task, NULL}, now_us);
	if (fd >= 0) {
		close(fd);
	}
	return fd >= 0;
}

/* Play */

static int take_notes(int fd, uint32_t mask, void *data) {
	struct watcher *watcher = data;
	ssize_t size = 0;
	while ((size = recv(fd, &watcher->notes, sizeof watcher->notes, MSG_DONTWAIT)) > 0) {
	}
	if (watcher->source && (size == 0 || errno != EAGAIN)) {
		wl_event_source_remove(watcher->source);
		watcher->source = NULL;
	}
	return 0;
}

static void handle_play_ended(struct helper *helper) {
	struct watcher *watcher = wl_container_of(helper, watcher, for_play);
	shutdown(watcher->fd, SHUT_RD);
	take_notes(watcher->fd, 0, watcher);
	close(watcher->fd);
	if (watcher->notes.next_task[0]) {
		watcher_run(watcher, watcher->notes.next_task);
		watcher->notes.next_task[0] = '\0';
	}
}

void watcher_summon(struct watcher *watcher, uint64_t now_us) {
	if (watcher->for_play.pid ||
		now_us < later(watcher->next_start_us, watcher->for_play.retry_us)) {
		return;
	}
	watcher->next_start_us = now_us + ms_to_us(RESTART_MS);
	watcher->fd = helper_start(&watcher->for_play, SOCK_SEQPACKET, (char *[]){NULL}, now_us);
	if (watcher->fd >= 0) {
		send(watcher->fd, &watcher->notes, sizeof watcher->notes, MSG_NOSIGNAL | MSG_DONTWAIT);
		watcher->source = wl_event_loop_add_fd(
			watcher->loop, watcher->fd, WL_EVENT_READABLE, take_notes, watcher);
	}
}

/* Life */

void watcher_init(
	struct watcher *watcher, struct supervisor *supervisor, struct wl_event_loop *loop) {
	*watcher = (struct watcher){.loop = loop,
		.for_play = {.name = "watcher", .ended = handle_play_ended},
		.for_task = {
			.name = "watcher", .last_good_status = TASK_GAVE_UP, .ended = handle_task_ended}};
	supervisor_add(supervisor, &watcher->for_play);
	supervisor_add(supervisor, &watcher->for_task);
}

void watcher_finish(struct watcher *watcher) {
	helper_end(&watcher->for_play, NULL);
	helper_end(&watcher->for_task, NULL);
	helper_remove(&watcher->for_play);
	helper_remove(&watcher->for_task);
}
