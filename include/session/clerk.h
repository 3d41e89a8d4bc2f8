/* Runs tapbooth-clerk for one errand at a time. session/errand.h says what they say to each other.
 */
#pragma once

#include <sys/types.h>
#include <wayland-server-core.h>

#include "core/base/settings.h"
#include "session/errand.h"

/* Takes both over. The answer has an `error` if anything failed. `settings` may be NULL. */
typedef void answer_handler(void *data, json_object *answer, struct settings *settings);

struct clerk {
	int program_fd;
	answer_handler *handle;
	void *data;

	json_object *errand; // NULL while there is none
	pid_t pid;
	int fd, spawn_error;
	struct wl_event_source *source;
	const char *unsent;
	struct wl_array answer;
};

void clerk_init(struct clerk *clerk, answer_handler *handle, void *data);
/* Takes `errand` over. With a NULL `loop`, only clerk_wait() brings the answer. */
void clerk_send(struct clerk *clerk, struct wl_event_loop *loop, json_object *errand);
/* Blocks until no errand is out. For the start and the end, when no game is played. */
void clerk_wait(struct clerk *clerk);
