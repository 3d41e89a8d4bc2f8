#include "session/clerk.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/memory.h"
#include "util/process.h"

/* An upgrade replaces the file, and only the clerk of our own build shares our structures. */
void clerk_init(struct clerk *clerk, answer_handler *handle, void *data) {
	char path[PATH_MAX];
	process_find_program("clerk", TAPBOOTH_KEEPER_DIR, "tapbooth-clerk", path);
	*clerk = (struct clerk){
		.program_fd = open(path, O_PATH | O_CLOEXEC), .handle = handle, .data = data};
}

static void come_back(struct clerk *clerk) {
	if (clerk->source) {
		wl_event_source_remove(clerk->source);
	}
	close(clerk->fd);
	int status = EXIT_FAILURE;
	if (!clerk->spawn_error) {
		waitpid(clerk->pid, &status, 0); // its socket closes as it exits, so the wait is short
	}
	const char *bytes = clerk->answer.data;
	const char *end = status == 0 && bytes ? memchr(bytes, '\0', clerk->answer.size) : NULL;
	json_object *answer = end ? json_tokener_parse(bytes) : NULL;
	size_t size = answer ? clerk->answer.size - (size_t)(end + 1 - bytes) : 0;
	struct settings *settings = size ? allocate(sizeof *settings) : NULL;
	if (settings) {
		memcpy(settings, end + 1, size < sizeof *settings ? size : sizeof *settings);
	} else if (!answer) {
		char error[128];
		snprintf(error, sizeof error, "tapbooth-clerk failed: %s",
			clerk->spawn_error ? strerror(clerk->spawn_error) : "it ended without an answer");
		answer = json_object_new_object();
		member_put_text(answer, "error", error);
	}
	json_object_put(clerk->errand);
	wl_array_release(&clerk->answer);
	clerk->errand = NULL;
	clerk->handle(clerk->data, answer, settings);
}

static void send_some(struct clerk *clerk, int flags) {
	ssize_t size = send(clerk->fd, clerk->unsent, strlen(clerk->unsent), flags | MSG_NOSIGNAL);
	if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
		return;
	}
	clerk->unsent = size < 0 ? "" : clerk->unsent + size;
	if (!clerk->unsent[0]) {
		shutdown(clerk->fd, SHUT_WR);
	}
}

static void receive_some(struct clerk *clerk, int flags) {
	char bytes[1 << 14];
	ssize_t size = recv(clerk->fd, bytes, sizeof bytes, flags);
	void *room = size > 0 ? wl_array_add(&clerk->answer, (size_t)size) : NULL;
	if (room) {
		memcpy(room, bytes, (size_t)size);
	} else if (size >= 0 || (errno != EAGAIN && errno != EINTR)) {
		come_back(clerk);
	}
}

static int handle_ready(int fd, uint32_t mask, void *data) {
	struct clerk *clerk = data;
	if (!clerk->unsent[0]) {
		receive_some(clerk, MSG_DONTWAIT);
		return 0;
	}
	send_some(clerk, MSG_DONTWAIT);
	wl_event_source_fd_update(
		clerk->source, clerk->unsent[0] ? WL_EVENT_WRITABLE : WL_EVENT_READABLE);
	return 0;
}

void clerk_wait(struct clerk *clerk) {
	while (clerk->errand) {
		(clerk->unsent[0] ? send_some : receive_some)(clerk, 0);
	}
}

/* It inherits our descriptors, for `--config <(...)`, and our blocked signals, so a save ends. */
static int spawn(struct clerk *clerk, int fd) {
	char path[32];
	char number[16];
	snprintf(path, sizeof path, "/proc/self/fd/%d", clerk->program_fd);
	snprintf(number, sizeof number, "%d", fd);
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fd, fd);
	char *const argv[] = {"tapbooth-clerk", number, NULL};
	int error = posix_spawn(&clerk->pid, path, &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	return error;
}

void clerk_send(struct clerk *clerk, struct wl_event_loop *loop, json_object *errand) {
	int ends[2] = {-1, -1};
	bool has_socket = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
	clerk->spawn_error = has_socket ? spawn(clerk, ends[1]) : errno;
	close(ends[1]);
	clerk->fd = ends[0];
	clerk->errand = errand;
	clerk->unsent = json_object_to_json_string_ext(errand, JSON_C_TO_STRING_PLAIN);
	wl_array_init(&clerk->answer);
	clerk->source = loop && has_socket
		? wl_event_loop_add_fd(loop, ends[0], WL_EVENT_WRITABLE, handle_ready, clerk)
		: NULL;
	if (loop && !clerk->source) {
		clerk_wait(clerk); // out of descriptors, and it must still come back
	}
}
