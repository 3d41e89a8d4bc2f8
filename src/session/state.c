/* One empty file, which counts by existing, so that it cannot be damaged. */
#include "session/state.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/log.h"

static void marker_path(char path[PATH_MAX]) {
	const char *state = getenv("XDG_STATE_HOME");
	const char *home = getenv("HOME");
	if (state && state[0] == '/') {
		snprintf(path, PATH_MAX, "%s/tapbooth/legend-dismissed", state);
	} else {
		snprintf(path, PATH_MAX, "%s/.local/state/tapbooth/legend-dismissed", home ? home : "");
	}
}

bool state_legend_dismissed(void) {
	char path[PATH_MAX];
	marker_path(path);
	return access(path, F_OK) == 0;
}

/* On failure `path` is cut to the folder that could not be made. */
static bool make_folders_for(char *path) {
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0) {
			return false;
		}
		*slash = '/';
	}
	return true;
}

void state_dismiss_legend(void) {
	char path[PATH_MAX];
	marker_path(path);
	int fd =
		make_folders_for(path) ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
	if (fd >= 0) {
		close(fd);
	} else if (errno != EEXIST) {
		say("the legend will show again next time: cannot write %s: %s", path, strerror(errno));
	}
}
