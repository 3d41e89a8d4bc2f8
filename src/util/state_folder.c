#include "util/state_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool state_path(const char *name, char path[PATH_MAX]) {
	const char *state = getenv("XDG_STATE_HOME");
	bool has_state = state && state[0] == '/';
	const char *base = has_state ? state : getenv("HOME");
	return base && base[0] &&
		snprintf(path, PATH_MAX, "%s%s/tapbooth/%s", base, has_state ? "" : "/.local/state", name) <
		PATH_MAX;
}

bool make_folders_for(char *path) {
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0 && errno != EEXIST) {
			return false;
		}
		*slash = '/';
	}
	return true;
}
