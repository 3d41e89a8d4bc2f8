/* Lines in and lines out of a socket that never blocks, in bounded memory. */
#pragma once

#include <stdbool.h>
#include <wayland-util.h>

enum { BACKLOG_MAX_BYTES = 1 << 20 };

struct connection {
	int fd;
	struct wl_array input, output;
	size_t taken_bytes; // of `input`
	bool skipping;      // the rest of an over-long line
	bool input_ended;   // the peer has said all it will, but may still listen
	bool hung_up;       // the peer is gone
	bool overflowed;    // the peer has stopped reading
};

enum line_result { LINE_NONE, LINE_READY, LINE_TOO_LONG };

/* Whether there is room to read into. While a command runs, the rest waits in the kernel. */
bool connection_wants_input(const struct connection *connection);
void connection_read(struct connection *connection);
bool connection_has_line(const struct connection *connection);
/* The line ends in a NUL, and lasts until the next read. */
enum line_result connection_take_line(struct connection *connection, char **line, size_t *length);

/* Queues a line, adding the newline. */
void connection_queue(struct connection *connection, const char *line);
void connection_write(struct connection *connection);
/* Makes one last try to write what is queued. */
void connection_close(struct connection *connection);
