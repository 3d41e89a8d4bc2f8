/* Other processes, as /proc tells of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct process {
	pid_t parent;         // 0 if there is no such process
	uint64_t start_ticks; // since boot
	bool is_stopped;
	bool is_zombie;
};

struct process process_read(pid_t pid);
/* Whether it has a space of process ids of its own, as in a sandbox. So has one that is gone. */
bool process_is_sandboxed(pid_t pid);

enum { PROCESS_SOCKET_FD = 3 };

/*
 * Starts a program in a session of its own, so that what kills our process group spares it. Its
 * PROCESS_SOCKET_FD is the other end of the socket `fd`. Returns an errno.
 */
int process_spawn(int socket_type, char *path, char *const *arguments, pid_t *pid, int *fd);
