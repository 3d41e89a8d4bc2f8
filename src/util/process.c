#include "util/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct process process_read(pid_t pid) {
	char path[32];
	char text[256] = "";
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
	return (struct process){.parent = (pid_t)strtol(name_end + 3, NULL, 10),
		.is_stopped = state == 'T',
		.is_zombie = state == 'Z'};
}

void process_executable(pid_t pid, char name[NAME_MAX + 1]) {
	char path[32];
	char target[PATH_MAX] = "";
	snprintf(path, sizeof path, "/proc/%d/exe", pid);
	const char *slash = readlink(path, target, sizeof target - 1) > 0 ? strrchr(target, '/') : NULL;
	snprintf(name, NAME_MAX + 1, "%s", slash ? slash + 1 : "");
	// The kernel adds this once an upgrade has replaced the file.
	char *note = strstr(name, " (deleted)");
	if (note) {
		*note = '\0';
	}
}

void process_find_program(
	const char *build_folder, const char *installed_folder, const char *name, char path[PATH_MAX]) {
	char program[PATH_MAX / 2] = "";
	char *slash =
		readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
	snprintf(path, PATH_MAX, "%.*s/../%s/%s", slash ? (int)(slash - program) : 0, program,
		build_folder, name);
	if (access(path, X_OK) != 0) {
		snprintf(path, PATH_MAX, "%s/%s", installed_folder, name);
	}
}
