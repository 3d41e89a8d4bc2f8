#include "compositor/input/list_devices.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/log.h"
#include "util/process.h"

int list_devices(const struct settings *settings) {
	char path[PATH_MAX];
	process_find_program("devices", TAPBOOTH_KEEPER_DIR, "tapbooth-devices", path);
	int fd = memfd_create("settings", 0);
	if (pwrite(fd, settings, sizeof *settings, 0) > 0 && dup2(fd, STDIN_FILENO) >= 0) {
		execl(path, path, (char *)NULL);
	}
	say("cannot run %s: %s", path, strerror(errno));
	return EXIT_FAILURE;
}
