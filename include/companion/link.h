/* The companion's connection to tapbooth's socket. */
#pragma once

#include <gio/gio.h>

#include "ipc/wire/json.h"

struct link {
	GSocketConnection *connection;
	GDataInputStream *lines;
	/* Gets each event, and each reply. NULL means that tapbooth has gone. */
	void (*handle)(void *data, json_object *message);
	void *data;
};

/* Waits a while for the socket to appear. On failure it says why. */
bool link_open(struct link *link, const char *path);
/* Sends one command. Its reply goes to `handle` in due course. */
G_GNUC_PRINTF(2, 3) void link_send(const struct link *link, const char *format, ...);
