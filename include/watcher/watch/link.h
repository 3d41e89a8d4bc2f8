/* A connection to tapbooth's socket, which can be waited on for a limited time. */
#pragma once

#include "ipc/wire/json.h"

struct link {
	int fd; // -1 once it has ended
	char *unread;
	size_t unread_bytes;
	// Gets each event, whichever call it arrives in. Only a link that subscribes needs it.
	void (*hear)(void *data, const json_object *event);
	void *data;
};

/* Connects to TAPBOOTH_SOCKET. On failure the link has ended already. */
struct link link_open(void);
void link_close(struct link *link);
__attribute__((format(printf, 2, 3))) void link_send(struct link *link, const char *format, ...);
/* The next reply, for the caller to put. NULL at the end, or once that time has come. */
json_object *link_receive(struct link *link, uint64_t until_us);
/* Takes in one event. Returns false if none came by then. */
bool link_hear(struct link *link, uint64_t until_us);
/* Sends a command, and returns its reply as link_receive() does. */
json_object *link_ask(struct link *link, const char *line);
/* Sends a command, and returns whether it succeeded. */
__attribute__((format(printf, 2, 3))) bool link_do(struct link *link, const char *format, ...);

static inline bool link_is_open(const struct link *link) {
	return link->fd >= 0;
}

static inline bool get_flag(const json_object *object, const char *key) {
	return json_object_get_boolean(json_object_object_get(object, key));
}
