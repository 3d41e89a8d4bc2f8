/* Fits the socket into the event loop, so that it never comes between a finger and the game. */
#include "ipc/ipc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "ipc/client.h"
#include "ipc/events.h"

enum {
	BATCH_US = 16000,        // a fast touchscreen costs each subscriber one write in this time
	WATCHED_BATCH_US = 4000, // the watcher steers by its events
	ACCEPT_REST_US = 100000, // rather than spin while there are no descriptors
};

/* The event loop's own timers round to milliseconds, which is too coarse for a replay. */
static void set_timer(struct ipc *ipc, uint64_t time_us) {
	if (time_us != ipc->timer_us) {
		struct itimerspec when = {0};
		if (time_us != NEVER) {
			when.it_value.tv_sec = (time_t)(time_us / 1000000);
			when.it_value.tv_nsec = (long)(time_us % 1000000 * 1000);
		}
		timerfd_settime(ipc->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
		ipc->timer_us = time_us;
	}
}

/* Returns when the events that are left over should be written. */
static uint64_t flush_clients(struct ipc *ipc, uint64_t now_us) {
	bool events_due = now_us >= ipc->next_batch_us;
	uint64_t due_us = NEVER;
	ipc->has_waiters = false;
	struct client *client;
	struct client *next;
	wl_list_for_each_safe (client, next, &ipc->clients, link) {
		if (events_due && client->topics && client->connection.output.size) {
			ipc->next_batch_us = now_us + (ipc_is_watched(ipc) ? WATCHED_BATCH_US : BATCH_US);
		}
		if (!client_flush(client, events_due)) {
			client_destroy(client);
			platform_note_change(ipc->subjects.platform);
			ipc->pass_again = true;
			continue;
		}
		if (client->connection.output.size && !(client->watched & WL_EVENT_WRITABLE)) {
			due_us = ipc->next_batch_us;
		}
		ipc->has_waiters |= client->busy;
	}
	return due_us;
}

static void run_pass(void *data) {
	struct ipc *ipc = data;
	ipc->pass_again = false;
	if (clock_now_us() >= ipc->accept_from_us) {
		ipc->accept_from_us = NEVER;
		wl_event_source_fd_update(ipc->listener_source, WL_EVENT_READABLE);
	}
	uint64_t due_us = ipc->accept_from_us;
	unsigned topics = 0;
	struct client *client;
	wl_list_for_each (client, &ipc->clients, link) {
		due_us = earlier(due_us, client_work(client));
		topics |= client->topics;
	}
	ipc->topics = topics;

	// The game comes first, and a reply means that it has been sent everything.
	wl_display_flush_clients(ipc->subjects.platform->display);
	uint64_t now_us = clock_now_us();
	due_us = earlier(due_us, flush_clients(ipc, now_us));
	set_timer(ipc, ipc->pass_again ? now_us : due_us);
	ipc->pass = NULL;
}

void ipc_schedule(struct ipc *ipc) {
	if (!ipc->pass) {
		ipc->pass = wl_event_loop_add_idle(ipc->subjects.platform->loop, run_pass, ipc);
	}
}

void ipc_schedule_batch(struct ipc *ipc) {
	if (ipc->timer_us > ipc->next_batch_us) {
		ipc_schedule(ipc);
	}
}

void ipc_wake(struct ipc *ipc) {
	if (ipc->has_waiters) {
		ipc->pass_again = true;
		ipc_schedule(ipc);
	}
}

static int handle_timer(int fd, uint32_t mask, void *data) {
	struct ipc *ipc = data;
	ipc->timer_us = 0; // so that the pass sets it afresh, which also clears this expiry
	ipc_schedule(ipc);
	return 0;
}

static int handle_listener_ready(int fd, uint32_t mask, void *data) {
	struct ipc *ipc = data;
	int accepted = accept4(fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	if (accepted >= 0) {
		client_accept(ipc, accepted);
	} else if (errno != EAGAIN) {
		ipc->accept_from_us = clock_now_us() + ACCEPT_REST_US;
		wl_event_source_fd_update(ipc->listener_source, 0);
		ipc_schedule(ipc);
	}
	return 0;
}

static void handle_settled(void *owner, void *data) {
	struct ipc *ipc = owner;
	ipc->pass_again = true;
	ipc_schedule(ipc);
}

struct ipc *ipc_create(const struct ipc_subjects *subjects, const char *path) {
	struct ipc *ipc = calloc(1, sizeof(*ipc));
	if (!ipc || !listener_open(&ipc->listener, path)) {
		free(ipc);
		return NULL;
	}
	struct wl_event_loop *loop = subjects->platform->loop;
	ipc->subjects = *subjects;
	ipc->timer_us = ipc->accept_from_us = NEVER;
	wl_list_init(&ipc->clients);
	ipc->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
	ipc->timer_source =
		wl_event_loop_add_fd(loop, ipc->timer_fd, WL_EVENT_READABLE, handle_timer, ipc);
	ipc->listener_source =
		wl_event_loop_add_fd(loop, ipc->listener.fd, WL_EVENT_READABLE, handle_listener_ready, ipc);
	if (!ipc->timer_source || !ipc->listener_source) {
		perror("tapbooth: cannot set up the control socket");
		ipc_destroy(ipc);
		return NULL;
	}
	hooks_add(&ipc->hooks, &subjects->devices->context.side_button, ipc_offer_side_button, ipc);
	hooks_add(&ipc->hooks, &subjects->overlay->panel.side_button, ipc_offer_side_button, ipc);
	hooks_add(&ipc->hooks, &subjects->configuration->changed, ipc_publish_settings, ipc);
	hooks_add(&ipc->hooks, &subjects->configuration->settled, handle_settled, ipc);
	return ipc;
}

void ipc_destroy(struct ipc *ipc) {
	hooks_clear(&ipc->hooks);
	ipc_publish_end(ipc);
	struct client *client;
	struct client *next;
	wl_list_for_each_safe (client, next, &ipc->clients, link) {
		client_destroy(client);
	}
	struct wl_event_source *sources[] = {ipc->pass, ipc->timer_source, ipc->listener_source};
	for (size_t i = 0; i < sizeof(sources) / sizeof(sources[0]); i++) {
		if (sources[i]) {
			wl_event_source_remove(sources[i]);
		}
	}
	close(ipc->timer_fd);
	listener_close(&ipc->listener);
	free(ipc);
}

const char *ipc_path(const struct ipc *ipc) {
	return ipc->listener.path;
}

bool ipc_withholds_focus(const struct ipc *ipc) {
	return ipc->withholds_focus;
}
