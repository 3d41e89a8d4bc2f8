#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "util/memory.h"

enum { START_TIME_FIELD = 22 }; // in /proc/PID/stat, counted from 1

struct process process_read(pid_t pid) {
	char path[32];
	char text[512] = "";
	snprintf(path, sizeof path, "/proc/%d/stat", pid);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0) {
		return (struct process){0};
	}
	// The line reads "PID (NAME) STATE PARENT ...", and the name may hold anything.
	const char *name_end = read(fd, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
	close(fd);
	if (!name_end) {
		return (struct process){0};
	}
	char state = name_end[2];
	const char *start_time = name_end;
	for (int field = 2; start_time && field < START_TIME_FIELD; field++) {
		start_time = strchr(start_time + 1, ' ');
	}
	return (struct process){.parent = (pid_t)strtol(name_end + 3, NULL, 10),
		.start_ticks = start_time ? strtoull(start_time, NULL, 10) : 0,
		.is_stopped = state == 'T',
		.is_zombie = state == 'Z'};
}

/* It has one id in each space of ids that it is in. Returns 0 if there is no such process. */
static int count_ids(pid_t pid) {
	char path[32];
	snprintf(path, sizeof path, "/proc/%d/status", pid);
	FILE *status = fopen(path, "re");
	int count = 0;
	for (char line[256]; status && !count && fgets(line, sizeof line, status);) {
		for (const char *c = line; strncmp(line, "NSpid:", strlen("NSpid:")) == 0 && *c; c++) {
			count += *c == '\t';
		}
	}
	if (status) {
		fclose(status);
	}
	return count;
}

bool process_is_sandboxed(pid_t pid) {
	return count_ids(pid) != count_ids(getpid());
}

int process_spawn(int socket_type, char *path, char *const *arguments, pid_t *pid, int *fd) {
	int ends[2];
	if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends) != 0) {
		return errno;
	}
	size_t count = 0;
	while (arguments[count]) {
		count++;
	}
	char **argv = (char **)allocate((count + 2) * sizeof *argv);
	argv[0] = path;
	memcpy((void *)(argv + 1), (const void *)arguments, count * sizeof *argv);
	sigset_t none;
	sigset_t all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_t attributes;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(
		&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], PROCESS_SOCKET_FD);
	int error = posix_spawn(pid, path, &actions, &attributes, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	free((void *)argv);
	close(ends[1]);
	if (error) {
		close(ends[0]);
	}
	*fd = ends[0];
	return error;
}
