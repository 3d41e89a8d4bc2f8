#include "storage/folders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/install.h"

static void add_folder(
	struct folders *folders, const char *base, size_t length, const char *below) {
	if (folders->count < FOLDERS_MAX && base[0] == '/') {
		snprintf(folders->paths[folders->count++], sizeof *folders->paths, "%.*s%s", (int)length,
			base, below);
	}
}

bool folders_find_users(char path[PATH_MAX / 4]) {
	const char *user = getenv("XDG_CONFIG_HOME");
	bool has_own = user && user[0];
	const char *base = has_own ? user : getenv("HOME");
	return base && base[0] == '/' &&
		snprintf(path, PATH_MAX / 4, "%s%s/tapbooth", base, has_own ? "" : "/.config") <
		PATH_MAX / 4;
}

static void add_config_folders(struct folders *folders) {
	folders->count += folders_find_users(folders->paths[0]);
	const char *system = getenv("XDG_CONFIG_DIRS");
	for (system = system && system[0] ? system : "/etc/xdg"; *system;) {
		size_t length = strcspn(system, ":");
		add_folder(folders, system, length, "/tapbooth");
		system += length + (system[length] == ':');
	}
}

void folders_list(struct folders *folders) {
	folders->count = 0;
	add_config_folders(folders);
	folders->first_shipped = folders->count;
	// A build keeps the profiles beside each program.
	char profiles[PATH_MAX];
	install_or_build_path(TAPBOOTH_DATA_DIR "/profiles", "profiles", profiles);
	add_folder(folders, profiles, strlen(profiles) - strlen("/profiles"), "");
}
