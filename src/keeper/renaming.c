#include "keeper/renaming.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUDGET_BYTES = 64 << 20, BYTES_PER_FILE = 4096, DEPTH_MAX = 32 };

static const int64_t TOO_LARGE_BYTES = BUDGET_BYTES + 1;

struct folder {
	char *path;
	int64_t own_bytes, whole_bytes; // of its own files, and with its subfolders
};

struct survey {
	dev_t device;
	struct folder *folders;
	size_t count;
};

static bool is_dot(const struct dirent *entry) {
	return strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
}

/* Returns the folder's whole size. One with a mount or another user's file cannot be moved. */
// NOLINTNEXTLINE(misc-no-recursion): DEPTH_MAX bounds it
static int64_t survey_folder(struct survey *survey, const char *path, int depth) {
	DIR *entries = depth < DEPTH_MAX ? opendir(path) : NULL;
	if (!entries) {
		return TOO_LARGE_BYTES;
	}
	struct folder folder = {0};
	for (const struct dirent *entry; (entry = readdir(entries));) {
		char inner[PATH_MAX];
		struct stat status;
		if (is_dot(entry)) {
			continue;
		}
		folder.own_bytes += BYTES_PER_FILE;
		if (snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) >= PATH_MAX ||
			lstat(inner, &status) != 0 || status.st_uid != getuid() ||
			(S_ISDIR(status.st_mode) && status.st_dev != survey->device)) {
			folder.own_bytes += TOO_LARGE_BYTES;
		} else if (S_ISDIR(status.st_mode)) {
			folder.whole_bytes += survey_folder(survey, inner, depth + 1);
		} else {
			folder.own_bytes += status.st_size;
		}
	}
	closedir(entries);
	folder.whole_bytes += folder.own_bytes;
	if (depth > 0 && folder.whole_bytes <= BUDGET_BYTES) {
		folder.path = strdup(path);
		survey->folders = reallocarray(survey->folders, survey->count + 1, sizeof folder);
		if (!folder.path || !survey->folders) {
			abort();
		}
		survey->folders[survey->count++] = folder;
	}
	return folder.whole_bytes;
}

static int compare_sizes(const void *a, const void *b) {
	return (int)(((const struct folder *)a)->whole_bytes - ((const struct folder *)b)->whole_bytes);
}

static void move_entries(const char *from, const char *to) {
	DIR *entries = opendir(from);
	if (!entries) {
		return;
	}
	int from_fd = dirfd(entries);
	int to_fd = open(to, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	for (const struct dirent *entry; from_fd >= 0 && to_fd >= 0 && (entry = readdir(entries));) {
		if (!is_dot(entry)) {
			renameat(from_fd, entry->d_name, to_fd, entry->d_name);
		}
	}
	closedir(entries);
	if (to_fd >= 0) {
		close(to_fd);
	}
}

/* Its subfolders have been made anew already. If anything cannot be moved, all goes back. */
static void make_anew(const char *path) {
	char draft[PATH_MAX];
	struct stat old;
	if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= PATH_MAX || stat(path, &old) != 0 ||
		!mkdtemp(draft)) {
		return;
	}
	move_entries(path, draft);
	if (rename(draft, path) != 0) {
		move_entries(draft, path);
		rmdir(draft);
	}
	chmod(path, old.st_mode & ALLPERMS);
	utimensat(AT_FDCWD, path, (struct timespec[]){old.st_atim, old.st_mtim}, 0);
}

void renaming_allow(const char *home) {
	struct stat status;
	if (stat(home, &status) != 0) {
		return;
	}
	struct survey survey = {.device = status.st_dev};
	survey_folder(&survey, home, 0);
	if (survey.count > 0) {
		qsort(survey.folders, survey.count, sizeof *survey.folders, compare_sizes);
	}
	int64_t used_bytes = 0;
	for (size_t i = 0; i < survey.count; i++) {
		used_bytes += survey.folders[i].own_bytes;
		if (used_bytes <= BUDGET_BYTES) {
			make_anew(survey.folders[i].path);
		}
		free(survey.folders[i].path);
	}
	free(survey.folders);
}
