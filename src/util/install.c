#include "util/install.h"

#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST_PROGRAM = 3 }; // folders below the prefix

static void find_own_folder(char folder[PATH_MAX / 2]) {
	char program[PATH_MAX / 2] = "";
	bool is_known = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
	snprintf(folder, PATH_MAX / 2, "%s", is_known ? dirname(program) : "");
}

/* The prefix is the nearest folder above this program that holds the keeper. */
void install_path(const char *below, char path[PATH_MAX]) {
	char prefix[PATH_MAX / 2];
	find_own_folder(prefix);
	for (int depth = 0; depth < DEEPEST_PROGRAM && strrchr(prefix, '/'); depth++) {
		*strrchr(prefix, '/') = '\0';
		snprintf(path, PATH_MAX, "%s/" TAPBOOTH_LIBEXEC_DIR "/tapbooth-keeper", prefix);
		if (access(path, F_OK) == 0) {
			snprintf(path, PATH_MAX, "%s/%s", prefix, below);
			return;
		}
	}
	snprintf(path, PATH_MAX, "%s/%s", below[0] == '/' ? "" : TAPBOOTH_PREFIX, below);
}

void install_or_build_path(const char *below, const char *built, char path[PATH_MAX]) {
	char folder[PATH_MAX / 2];
	find_own_folder(folder);
	snprintf(path, PATH_MAX, "%s/%s", folder, built);
	if (access(path, F_OK) != 0) {
		install_path(below, path);
	}
}

void install_find_helper(const char *name, char path[PATH_MAX]) {
	char below[PATH_MAX / 4];
	char built[64];
	snprintf(below, sizeof below, TAPBOOTH_LIBEXEC_DIR "/tapbooth-%s", name);
	snprintf(built, sizeof built, "../%s/tapbooth-%s", name, name);
	install_or_build_path(below, built, path);
}
