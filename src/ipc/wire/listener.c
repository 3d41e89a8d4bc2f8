#include "ipc/wire/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* Returns a new socket that listens at a path or is connected to it, or -1 with errno set. */
static int open_socket(const char *path, int flags, bool binds) {
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	if (!*path || strlen(path) >= sizeof(address.sun_path)) {
		errno = *path ? ENAMETOOLONG : ENOENT;
		return -1;
	}
	memcpy(address.sun_path, path, strlen(path));
	const struct sockaddr *name = (const struct sockaddr *)&address;
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
	if (fd < 0) {
		return -1;
	}
	// The file takes the socket's mode, so it is never open to others, even for a moment.
	bool done = binds ? fchmod(fd, 0600) == 0 && bind(fd, name, sizeof(address)) == 0 &&
			listen(fd, SOMAXCONN) == 0
					  : connect(fd, name, sizeof(address)) == 0;
	if (!done) {
		int cause = errno;
		close(fd);
		errno = cause;
		return -1;
	}
	return fd;
}

int socket_connect(const char *path, int flags) {
	return open_socket(path, flags, false);
}

/* Replaces only a socket that nobody listens on. A live one gives EADDRINUSE, a file ENOTSOCK. */
static int listen_at(const char *path) {
	struct stat file;
	if (lstat(path, &file) == 0) {
		if (!S_ISSOCK(file.st_mode)) {
			errno = ENOTSOCK;
			return -1;
		}
		int probe = socket_connect(path, SOCK_NONBLOCK);
		if (probe >= 0) {
			close(probe);
		} else if (errno == ECONNREFUSED) {
			unlink(path);
		}
	}
	return open_socket(path, SOCK_NONBLOCK, true);
}

static int listen_in(const char *folder, char *path, size_t path_size) {
	// Without the lock, a twin that has bound but does not listen yet would look stale.
	int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (lock < 0) {
		snprintf(path, path_size, "%s", folder);
		return -1;
	}
	flock(lock, LOCK_EX);
	int fd = -1;
	for (int number = 0; fd < 0 && number < SOCKET_NUMBERS; number++) {
		snprintf(path, path_size, SOCKET_NAME_FORMAT, folder, number);
		fd = listen_at(path);
	}
	int cause = errno;
	close(lock);
	errno = cause;
	return fd;
}

static const char *explain(int cause) {
	switch (cause) {
	case EADDRINUSE:
		return "the socket is in use by a running program";
	case ENOTSOCK:
		return "a file that is not a socket is in the way";
	case ENAMETOOLONG:
		return "the path is too long for a socket (at most 107 bytes)";
	default:
		return strerror(cause);
	}
}

const char *runtime_folder(bool makes) {
	static char path[32];
	const char *usual = getenv("XDG_RUNTIME_DIR");
	if (usual && *usual) {
		return usual;
	}
	snprintf(path, sizeof path, "/tmp/tapbooth-%u", geteuid());
	if (makes) {
		mkdir(path, S_IRWXU);
	}
	struct stat folder;
	bool is_private = lstat(path, &folder) == 0 && folder.st_uid == geteuid() &&
		folder.st_mode == (S_IFDIR | S_IRWXU);
	return is_private ? path : NULL;
}

bool listener_open(struct listener *listener, const char *path) {
	char chosen[256];
	const char *folder = runtime_folder(false);
	listener->fd = path ? listen_at(path) : listen_in(folder, chosen, sizeof(chosen));
	path = path ? path : chosen;
	listener->path = listener->fd < 0 ? NULL : realpath(path, NULL);
	if (!listener->path) {
		fprintf(stderr, "tapbooth: cannot listen at %s: %s\n", path, explain(errno));
		listener_close(listener);
	}
	return listener->path != NULL;
}

void listener_close(struct listener *listener) {
	if (listener->path) {
		unlink(listener->path);
	}
	if (listener->fd >= 0) {
		close(listener->fd);
	}
	free(listener->path);
	*listener = (struct listener){.fd = -1};
}
