#include "session/fitter.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/process.h"

/* As a grandchild, so that nothing has to wait for it. It inherits TAPBOOTH_SOCKET. */
int fitter_start(void) {
	char path[PATH_MAX];
	process_find_program("ctl", TAPBOOTH_BIN_DIR, "tapboothctl", path);
	if (access(path, X_OK) != 0) {
		return errno;
	}
	pid_t child = fork();
	if (child == 0) {
		if (fork() == 0) {
			execl(path, path, "fit", (char *)NULL);
		}
		_exit(0);
	}
	return child < 0 || waitpid(child, NULL, 0) < 0 ? errno : 0;
}
