#include "ctl/recording_files.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "ctl/ctl.h"

static bool open_file(struct recording_file *file, const char *path) {
	bool is_standard = strcmp(path, "-") == 0;
	file->stream = is_standard ? stdin : fopen(path, "r");
	if (!file->stream) {
		complain("%s: %s", path, strerror(errno));
	}
	snprintf(file->name, sizeof file->name, "%s", is_standard ? "standard input" : path);
	return file->stream != NULL;
}

static bool names_description(const char *path) {
	return fnmatch("*.desc", path, 0) == 0;
}

static bool names_events(const char *path) {
	return fnmatch("*.events", path, 0) == 0 || fnmatch("*.event", path, 0) == 0;
}

/*
 * Tries `suffix` in place of ever more of the file's name, since "Panel.tap.events" and
 * "Panel tap.events" both go with "Panel.desc".
 */
static bool find_beside(const char *path, const char *suffix, char found[PATH_MAX]) {
	for (int length = (int)strlen(path) - 1; length > 0 && path[length] != '/'; length--) {
		if (strchr(". ", path[length])) {
			snprintf(found, PATH_MAX, "%.*s%s", length, path, suffix);
			if (access(found, F_OK) == 0) {
				return true;
			}
		}
	}
	return false;
}

bool recording_files_open(struct recording_files *files, const char *first, const char *second) {
	char found[PATH_MAX];
	*files = (struct recording_files){0};
	if (!second &&
		((names_events(first) && find_beside(first, ".desc", found)) ||
			(names_description(first) && find_beside(first, ".events", found)))) {
		second = found;
	}
	if (!second) {
		return open_file(&files->first, first);
	}
	bool swapped = names_events(first) || names_description(second);
	return open_file(&files->first, swapped ? second : first) &&
		open_file(&files->events, swapped ? first : second);
}

void recording_files_close(struct recording_files *files) {
	FILE *streams[] = {files->first.stream, files->events.stream};
	for (size_t i = 0; i < 2; i++) {
		if (streams[i] && streams[i] != stdin) {
			fclose(streams[i]);
		}
	}
}
