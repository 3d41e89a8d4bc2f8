#include "ipc/connection.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ipc/wire/command.h"

enum { READ_BYTES = 4096 };

static void remove_front(struct wl_array *array, size_t bytes) {
	if (bytes) {
		array->size -= bytes;
		memmove(array->data, (char *)array->data + bytes, array->size);
	}
}

static size_t unread_bytes(const struct connection *connection) {
	return connection->input.size - connection->taken_bytes;
}

bool connection_wants_input(const struct connection *connection) {
	return !connection->input_ended && unread_bytes(connection) <= LINE_MAX_BYTES;
}

void connection_read(struct connection *connection) {
	remove_front(&connection->input, connection->taken_bytes);
	connection->taken_bytes = 0;
	char *room = wl_array_add(&connection->input, READ_BYTES);
	if (!room) {
		connection->input_ended = connection->hung_up = true;
		return;
	}
	ssize_t count = read(connection->fd, room, READ_BYTES);
	if (count == 0 && !connection->hung_up) {
		// The last line needs no newline, unless its writer died and may have cut it short.
		connection->input_ended = true;
		room[count++] = '\n';
	} else if (count <= 0) {
		connection->hung_up |= count < 0 && errno != EAGAIN && errno != EINTR;
		connection->input_ended = connection->hung_up;
		count = 0;
	}
	connection->input.size -= READ_BYTES - (size_t)count;
}

bool connection_has_line(const struct connection *connection) {
	size_t bytes = unread_bytes(connection);
	return bytes && memchr((char *)connection->input.data + connection->taken_bytes, '\n', bytes);
}

enum line_result connection_take_line(struct connection *connection, char **line, size_t *length) {
	while (unread_bytes(connection)) {
		*line = (char *)connection->input.data + connection->taken_bytes;
		char *end = memchr(*line, '\n', unread_bytes(connection));
		*length = end ? (size_t)(end - *line) : unread_bytes(connection);
		bool was_skipping = connection->skipping;
		if (!end && !was_skipping && *length <= LINE_MAX_BYTES) {
			break;
		}
		connection->taken_bytes += *length + (end != NULL);
		connection->skipping = !end;
		if (was_skipping) {
			continue;
		}
		if (!end || *length > LINE_MAX_BYTES) {
			return LINE_TOO_LONG;
		}
		*end = '\0';
		return LINE_READY;
	}
	return LINE_NONE;
}

void connection_queue(struct connection *connection, const char *line) {
	size_t length = strlen(line);
	char *room = connection->overflowed || connection->output.size > BACKLOG_MAX_BYTES
		? NULL
		: wl_array_add(&connection->output, length + 1);
	if (room) {
		*stpcpy(room, line) = '\n';
	} else {
		connection->overflowed = true;
	}
}

void connection_write(struct connection *connection) {
	struct wl_array *output = &connection->output;
	ssize_t count =
		output->size ? send(connection->fd, output->data, output->size, MSG_NOSIGNAL) : 0;
	if (count >= 0) {
		remove_front(output, (size_t)count);
	} else if (errno != EAGAIN && errno != EINTR) {
		connection->hung_up = true;
		output->size = 0;
	}
}

void connection_close(struct connection *connection) {
	connection_write(connection);
	close(connection->fd);
	wl_array_release(&connection->input);
	wl_array_release(&connection->output);
}
