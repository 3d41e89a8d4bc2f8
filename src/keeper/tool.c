#include "keeper/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool tool_run(char *const *argv, char cause[CAUSE_MAX_BYTES]) {
	int ends[2] = {-1, -1};
	pid_t pid = 0;
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	int error = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
	error = error ? error : posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
	error = error ? error : posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	FILE *errors = fdopen(ends[0], "r");
	if (!errors || !fgets(cause, CAUSE_MAX_BYTES, errors)) {
		snprintf(cause, CAUSE_MAX_BYTES, "%s: %s", argv[0], error ? strerror(error) : "it failed");
	}
	cause[strcspn(cause, "\n")] = '\0';
	// The rest is read too, or a full pipe would stop the command.
	for (char rest[256]; read(ends[0], rest, sizeof rest) > 0;) {
	}
	if (errors) {
		fclose(errors);
	}
	int status = 0;
	return !error && waitpid(pid, &status, 0) == pid && status == 0;
}
