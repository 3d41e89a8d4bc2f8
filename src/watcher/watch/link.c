#include "watcher/watch/link.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/event.h"
#include "ipc/wire/listener.h"
#include "util/clock.h"

enum { READ_BYTES = 65536 };

struct link link_open(void) {
	const char *path = getenv("TAPBOOTH_SOCKET");
	return (struct link){.fd = path ? socket_connect(path, 0) : -1};
}

void link_close(struct link *link) {
	if (link_is_open(link)) {
		close(link->fd);
	}
	free(link->unread);
	*link = (struct link){.fd = -1};
}

__attribute__((format(printf, 2, 0))) static void send_line(
	struct link *link, const char *format, va_list arguments) {
	char line[1024];
	vsnprintf(line, sizeof line - 1, format, arguments);
	size_t length = strlen(line);
	line[length] = '\n';
	if (link_is_open(link)) {
		send(link->fd, line, length + 1, MSG_NOSIGNAL); // a failure shows at the next receive
	}
}

void link_send(struct link *link, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	send_line(link, format, arguments);
	va_end(arguments);
}

static bool read_more(struct link *link, uint64_t until_us) {
	uint64_t now_us = clock_now_us();
	struct timespec left = clock_timespec(later(until_us, now_us) - now_us);
	int ready = ppoll(&(struct pollfd){.fd = link->fd, .events = POLLIN}, 1,
		until_us == NEVER ? NULL : &left, NULL);
	if (ready <= 0) {
		return ready < 0 && errno == EINTR;
	}
	char *larger = realloc(link->unread, link->unread_bytes + READ_BYTES);
	if (!larger) {
		abort();
	}
	link->unread = larger;
	ssize_t count = read(link->fd, link->unread + link->unread_bytes, READ_BYTES);
	if (count <= 0) {
		link_close(link);
		return false;
	}
	link->unread_bytes += (size_t)count;
	return true;
}

static json_object *take_message(struct link *link, uint64_t until_us) {
	char *end = NULL;
	while (!link->unread || !(end = memchr(link->unread, '\n', link->unread_bytes))) {
		if (!link_is_open(link) || !read_more(link, until_us)) {
			return NULL;
		}
	}
	*end = '\0';
	json_object *message = json_tokener_parse(link->unread);
	link->unread_bytes -= (size_t)(end + 1 - link->unread);
	memmove(link->unread, end + 1, link->unread_bytes);
	if (link->hear && json_object_object_get(message, "event")) {
		link->hear(link->data, message);
	}
	return message;
}

json_object *link_receive(struct link *link, uint64_t until_us) {
	json_object *message = take_message(link, until_us);
	while (json_object_object_get(message, "event")) {
		json_object_put(message);
		message = take_message(link, until_us);
	}
	return message;
}

bool link_hear(struct link *link, uint64_t until_us) {
	json_object *message = take_message(link, until_us);
	json_object_put(message);
	return message != NULL;
}

json_object *link_ask(struct link *link, const char *line) {
	link_send(link, "%s", line);
	return link_receive(link, NEVER);
}

bool link_do(struct link *link, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	send_line(link, format, arguments);
	va_end(arguments);
	json_object *reply = link_receive(link, NEVER);
	bool is_ok = get_flag(reply, "ok");
	json_object_put(reply);
	return is_ok;
}
