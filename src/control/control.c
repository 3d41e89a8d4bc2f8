/* Fits the socket into the event loop, so that it never comes between a finger and the game. */
#include "control/control.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "control/client.h"
#include "control/hints.h"

enum {
	BATCH_US = 4000,         // a fast panel costs each subscriber one write in this time
	ACCEPT_REST_US = 100000, // rather than spin while there are no descriptors
};

/* The event loop's own timers round to milliseconds, which is too coarse for a replay. */
static void set_timer(struct control *control, uint64_t time_us) {
	if (time_us != control->timer_us) {
		struct itimerspec when = {0};
		if (time_us != NEVER) {
			when.it_value.tv_sec = (time_t)(time_us / 1000000);
			when.it_value.tv_nsec = (long)(time_us % 1000000 * 1000);
		}
		timerfd_settime(control->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
		control->timer_us = time_us;
	}
}

/* Returns when the events that are left over should be written. */
static uint64_t flush_clients(struct control *control, uint64_t now_us) {
	bool events_due = now_us >= control->next_batch_us;
	uint64_t due_us = NEVER;
	control->has_waiters = false;
	struct client *client;
	struct client *next;
	wl_list_for_each_safe (client, next, &control->clients, link) {
		if (events_due && client->topics && client->connection.output.size) {
			control->next_batch_us = now_us + BATCH_US;
		}
		if (!client_flush(client, events_due)) {
			client_destroy(client);
			server_sync(control->server);
			control->pass_again = true;
			continue;
		}
		if (client->connection.output.size && !(client->watched & WL_EVENT_WRITABLE)) {
			due_us = control->next_batch_us;
		}
		control->has_waiters |= client->busy;
	}
	return due_us;
}

static void run_pass(void *data) {
	struct control *control = data;
	control->pass_again = false;
	if (clock_now_us() >= control->accept_from_us) {
		control->accept_from_us = NEVER;
		wl_event_source_fd_update(control->listener_source, WL_EVENT_READABLE);
	}
	uint64_t due_us = control->accept_from_us;
	unsigned topics = 0;
	struct client *client;
	wl_list_for_each (client, &control->clients, link) {
		due_us = earlier(due_us, client_work(client));
		topics |= client->topics;
	}
	control->topics = topics;

	// The game comes first, and a reply means that it has been sent everything.
	wl_display_flush_clients(control->display);
	uint64_t now_us = clock_now_us();
	due_us = earlier(due_us, flush_clients(control, now_us));
	set_timer(control, control->pass_again ? now_us : due_us);
	control->pass = NULL;
}

void control_schedule(struct control *control) {
	if (!control->pass) {
		control->pass =
			wl_event_loop_add_idle(wl_display_get_event_loop(control->display), run_pass, control);
	}
}

void control_wake(struct control *control) {
	if (control->has_waiters) {
		control->pass_again = true;
		control_schedule(control);
	}
}

static int handle_timer(int fd, uint32_t mask, void *data) {
	struct control *control = data;
	control->timer_us = 0; // so that the pass sets it afresh, which also clears this expiry
	control_schedule(control);
	return 0;
}

static int handle_listener_ready(int fd, uint32_t mask, void *data) {
	struct control *control = data;
	int accepted = accept4(fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	if (accepted >= 0) {
		client_accept(control, accepted);
	} else if (errno != EAGAIN) {
		control->accept_from_us = clock_now_us() + ACCEPT_REST_US;
		wl_event_source_fd_update(control->listener_source, 0);
		control_schedule(control);
	}
	return 0;
}

struct control *control_create(
	struct server *server, struct wl_display *display, const char *path) {
	struct control *control = calloc(1, sizeof(*control));
	if (!control || !listener_open(&control->listener, path)) {
		free(control);
		return NULL;
	}
	struct wl_event_loop *loop = wl_display_get_event_loop(display);
	control->server = server;
	control->display = display;
	control->timer_us = control->accept_from_us = NEVER;
	wl_list_init(&control->clients);
	control->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
	control->timer_source =
		wl_event_loop_add_fd(loop, control->timer_fd, WL_EVENT_READABLE, handle_timer, control);
	control->listener_source = wl_event_loop_add_fd(
		loop, control->listener.fd, WL_EVENT_READABLE, handle_listener_ready, control);
	control->hints = hints_create(server, display);
	if (!control->timer_source || !control->listener_source || !control->hints) {
		perror("tapbooth: cannot set up the control socket");
		control_destroy(control);
		return NULL;
	}
	return control;
}

void control_destroy(struct control *control) {
	if (!control) {
		return;
	}
	control_publish_end(control);
	struct client *client;
	struct client *next;
	wl_list_for_each_safe (client, next, &control->clients, link) {
		client_destroy(client);
	}
	struct wl_event_source *sources[] = {
		control->pass, control->timer_source, control->listener_source};
	for (size_t i = 0; i < sizeof(sources) / sizeof(sources[0]); i++) {
		if (sources[i]) {
			wl_event_source_remove(sources[i]);
		}
	}
	hints_destroy(control->hints);
	close(control->timer_fd);
	listener_close(&control->listener);
	free(control);
}

const char *control_path(const struct control *control) {
	return control->listener.path;
}
