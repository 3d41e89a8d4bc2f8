/* One empty file, which counts by existing, so that it cannot be damaged. */
#include "session/state.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/player.h"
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
