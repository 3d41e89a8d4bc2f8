#include "session/fitter.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/process.h"

/* As a grandchild, so that nothing has to wait for it. It inherits TAPBOOTH_SOCKET. */
int fitter_start(const char *task) {
	char path[PATH_MAX];
	process_find_program("watcher", TAPBOOTH_KEEPER_DIR, "tapbooth-watcher", path);
	if (access(path, X_OK) != 0) {
		return errno;
	}
	pid_t child = fork();
	if (child == 0) {
		if (fork() == 0) {
			execl(path, path, task, (char *)NULL);
		}
		_exit(0);
	}
	return child < 0 || waitpid(child, NULL, 0) < 0 ? errno : 0;
}
