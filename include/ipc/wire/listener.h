/* The socket's file: where it lives, who may open it, and what happens to a stale one. */
#pragma once

#include <stdbool.h>

/* Instances without --socket take the first free number in XDG_RUNTIME_DIR. */
#define SOCKET_NAME_FORMAT "%s/tapbooth-%d.sock"
enum { SOCKET_NUMBERS = 64 };

struct listener {
	int fd;
	char *path; // absolute, because the game may change directory
};

/*
 * XDG_RUNTIME_DIR. Without that it is a private folder in /tmp, which it `makes` if asked to. NULL
 * if that folder is missing, or another user's, or open to others.
 */
const char *runtime_folder(bool makes);

/* A NULL path picks a name. On failure prints one line to stderr and returns false. */
bool listener_open(struct listener *listener, const char *path);
void listener_close(struct listener *listener);

/* Returns a connected socket, or -1 with errno set. `flags` may be SOCK_NONBLOCK. */
int socket_connect(const char *path, int flags);
