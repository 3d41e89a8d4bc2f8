/* Other processes, as /proc tells of them. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct process {
	pid_t parent; // 0 if there is no such process
	bool is_stopped;
	bool is_zombie;
};

struct process process_read(pid_t pid);
