/* Finding tapbooth, and talking to it. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ctl/ctl.h"
#include "ipc/wire/listener.h"
#include "util/clock.h"

static const char service_socket[] = "/run/tapbooth/socket";

enum { FAILURE_MAX_BYTES = 3 * PATH_MAX };

static int connect_to(const char *path, char failure[FAILURE_MAX_BYTES]) {
	int fd = socket_connect(path, 0);
	snprintf(failure, FAILURE_MAX_BYTES, "cannot connect to %s: %s", path,
		errno == ECONNREFUSED ? "the tapbooth that made it has gone" : strerror(errno));
	return fd;
}

/* Stale sockets refuse the connection, and so do not count. */
static int connect_to_lone_instance(char failure[FAILURE_MAX_BYTES]) {
	const char *folder = runtime_folder(false);
	char paths[2][PATH_MAX];
	int found = -1;
	for (int number = 0; folder && number < SOCKET_NUMBERS; number++) {
		char *path = paths[found >= 0];
		snprintf(path, PATH_MAX, SOCKET_NAME_FORMAT, folder, number);
		int fd = socket_connect(path, 0);
		if (fd >= 0 && found >= 0) {
			snprintf(failure, FAILURE_MAX_BYTES,
				"several instances are running (%s, %s): choose one with --socket", paths[0],
				paths[1]);
			close(fd);
			close(found);
			return -1;
		}
		found = fd >= 0 ? fd : found;
	}
	if (found < 0 && (access(service_socket, F_OK) == 0 || errno == EACCES)) {
		return connect_to(service_socket, failure);
	}
	snprintf(failure, FAILURE_MAX_BYTES,
		"no running tapbooth found in XDG_RUNTIME_DIR: name its socket with --socket");
	return found;
}

bool session_open(struct session *session, const char *path, uint64_t patience_us) {
	const char *inherited = getenv("TAPBOOTH_SOCKET");
	if (!path && inherited && *inherited) {
		path = inherited;
	}
	char failure[FAILURE_MAX_BYTES];
	for (uint64_t until_us = clock_now_us() + patience_us;; poll(NULL, 0, POLL_MS)) {
		int fd = path ? connect_to(path, failure) : connect_to_lone_instance(failure);
		if (fd >= 0) {
			session->stream = fdopen(fd, "r");
			return session->stream != NULL;
		}
		if (clock_now_us() >= until_us) {
			complain("%s", failure);
			return false;
		}
	}
}

void session_send(struct session *session, const char *line) {
	struct iovec parts[] = {{(char *)line, strlen(line)}, {"\n", 1}};
	sendmsg(
		fileno(session->stream), &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
}

json_object *session_receive(struct session *session) {
	char *line = NULL;
	size_t capacity = 0;
	json_object *message =
		getline(&line, &capacity, session->stream) > 0 ? json_tokener_parse(line) : NULL;
	free(line);
	return message;
}

enum outcome session_await(struct session *session, json_object **reply) {
	json_object *message = NULL;
	errno = 0;
	while ((message = session_receive(session)) && is_event(message)) {
		print_message(session->style, message);
		json_object_put(message);
	}
	if (!message) {
		return complain(errno == EAGAIN ? "gave up waiting for a touch"
										: "tapbooth closed the connection before it replied");
	}
	if (reply && is_success(message)) {
		*reply = message;
		return OUTCOME_OK;
	}
	return session_report(session, message);
}

enum outcome session_report(struct session *session, json_object *reply) {
	enum outcome outcome = is_success(reply) ? OUTCOME_OK : OUTCOME_REFUSED;
	print_message(session->style, reply);
	if (outcome && session->source) {
		complain("%s:%ld: %s", session->source_name, session->source->line_number,
			get_text(reply, "error"));
	} else if (outcome) {
		complain("%s", get_text(reply, "error"));
	}
	json_object_put(reply);
	return outcome;
}

enum outcome session_fail(struct session *session, const char *code, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	json_object *reply = reply_verror(code, format, arguments);
	va_end(arguments);
	return session_report(session, reply);
}

enum outcome session_request(struct session *session, const char *line, json_object **reply) {
	session_send(session, line);
	return session_await(session, reply);
}

enum outcome session_screen(struct session *session, struct size *screen_px) {
	json_object *status = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	const json_object *output = json_object_object_get(status, "output");
	*screen_px = (struct size){get_number(output, "width"), get_number(output, "height")};
	json_object_put(status);
	return outcome || screen_px->width >= 1 ? outcome : complain("tapbooth has no screen");
}

static volatile sig_atomic_t listening_fd;

/* Its reply comes after every event so far, so stopping there loses none. */
static void handle_stop_signal(int number) {
	static const char line[] = "sleep 0\n";
	int saved = errno;
	send(listening_fd, line, sizeof(line) - 1, MSG_NOSIGNAL);
	errno = saved;
}

void session_catch_signals(struct session *session) {
	// A second signal still ends the program if tapbooth does not answer.
	struct sigaction action = {
		.sa_handler = handle_stop_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
	listening_fd = fileno(session->stream);
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
}

enum outcome session_listen(
	struct session *session, bool (*handle)(void *data, json_object *event), void *data) {
	for (;;) {
		json_object *message = session_receive(session);
		if (!message) {
			return complain("lost the connection: tapbooth has gone, or we read too slowly");
		}
		bool is_last = !is_event(message) || strcmp(get_text(message, "event"), "end") == 0;
		bool failed = !is_last && !handle(data, message);
		json_object_put(message);
		if (is_last || failed) {
			return failed ? OUTCOME_ERROR : OUTCOME_OK;
		}
	}
}
