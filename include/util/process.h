/* Other processes, as /proc tells of them. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

struct process {
	pid_t parent; // 0 if there is no such process
	bool is_stopped;
	bool is_zombie;
};

struct process process_read(pid_t pid);
/* The name of the file that it runs, without its folder; empty if that cannot be told. */
void process_executable(pid_t pid, char name[NAME_MAX + 1]);
/* One of our own: in that folder of a build, beside this program's folder, or else as installed. */
void process_find_program(
	const char *build_folder, const char *installed_folder, const char *name, char path[PATH_MAX]);
