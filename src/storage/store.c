#include "storage/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/command.h"
#include "util/state_folder.h"

static const char *const FOLDERS[STORED_COUNT] = {"games", "learnt", "undo"};
static const char CLAIM[] = "# tapbooth keeps the player's settings here, for the game numbered ";
static const char RELEASED_HEADING[] = "# Written by tapbooth, which rewrites this file";

/* Names */

bool store_file(enum stored what, const char *words, const char *hash, char path[PATH_MAX]) {
	char name[PATH_MAX];
	snprintf(name, sizeof name, "%s/%s%s%s.%s", FOLDERS[what], words, hash ? "@" : "",
		hash ? hash : "", what == STORED_UNDO ? "json" : "ini");
	return state_path(name, path);
}

void store_claim(const struct game_name *name, char claim[GAME_NAME_MAX]) {
	snprintf(claim, GAME_NAME_MAX, "%s%s", CLAIM, name->hash);
}

bool store_is_heading(const struct ini_line *line) {
	return line->kind == INI_COMMENT &&
		(memmem(line->bytes, line->size, CLAIM, strlen(CLAIM)) ||
			memmem(line->bytes, line->size, RELEASED_HEADING, strlen(RELEASED_HEADING)));
}

static bool file_says(const char *path, const char *words) {
	struct config_error unused;
	struct file_text text = ini_load(path, false, &unused);
	bool says = text.bytes && memmem(text.bytes, text.size, words, strlen(words));
	free(text.bytes);
	return says;
}

bool store_read_claim(const char *path, char hash[GAME_HASH_BYTES]) {
	struct config_error unused;
	struct file_text text = ini_load(path, false, &unused);
	const char *claim = text.bytes ? memmem(text.bytes, text.size, CLAIM, strlen(CLAIM)) : NULL;
	snprintf(hash, GAME_HASH_BYTES, "%s", claim ? claim + strlen(CLAIM) : "");
	free(text.bytes);
	return hash[0];
}

bool store_find_unclaimed(const char *words, char path[PATH_MAX]) {
	return words[0] && store_file(STORED_PLAYER, words, NULL, path) && access(path, F_OK) == 0 &&
		!file_says(path, CLAIM);
}

/* The first game to save takes the plain name. Others of that name have their hash added. */
bool store_path(enum stored what, const struct game_name *name, char path[PATH_MAX]) {
	char plain[PATH_MAX];
	if (!store_file(what, name->words, name->hash, path) ||
		!store_file(what, name->words, NULL, plain)) {
		return false;
	}
	char claim[GAME_NAME_MAX];
	store_claim(name, claim);
	if (what == STORED_PLAYER && access(path, F_OK) != 0 &&
		(access(plain, F_OK) != 0 || file_says(plain, claim) ||
			(name->is_unique && !file_says(plain, CLAIM)))) {
		memcpy(path, plain, PATH_MAX);
	}
	return true;
}

bool store_find_own(const struct game_name *name, char path[PATH_MAX]) {
	return store_path(STORED_PLAYER, name, path) && access(path, F_OK) == 0;
}

/* Writing */

int store_lock(struct config_error *error) {
	char path[PATH_MAX];
	if (!state_path("", path)) {
		config_fail(error, "there is no home folder to save in");
		return -1;
	}
	int fd = make_folders_for(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0) {
		config_fail(error, "%.600s: %s", path, strerror(errno));
		return -1;
	}
	flock(fd, LOCK_EX); // a file system without locks is written to all the same
	return fd;
}

/* A tablet loses its power without warning, and the new name must outlast that. */
static void sync_folder_of(char *path) {
	int fd = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
}

static bool write_whole(const char *path, struct file_text text, mode_t mode) {
	unlink(path);
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	FILE *file = fd >= 0 ? fdopen(fd, "w") : NULL;
	if (!file) {
		return false;
	}
	bool is_written =
		fwrite(text.bytes, 1, text.size, file) == text.size && fflush(file) == 0 && fsync(fd) == 0;
	int cause = errno;
	fclose(file);
	errno = cause;
	return is_written;
}

bool store_replace(const char *path, struct file_text text, struct config_error *error) {
	// A link stays a link: the player may keep the file among others of their own.
	char target[PATH_MAX];
	if (!realpath(path, target)) {
		snprintf(target, sizeof target, "%s", path);
	}
	struct stat old = {.st_mode = S_IFREG | 0600};
	stat(target, &old);
	if (!S_ISREG(old.st_mode)) {
		return config_fail(error, "%.600s: expected a plain file", path);
	}
	if (text.size > INI_FILE_MAX_BYTES) {
		return config_fail(error, "%.600s: it would be larger than 1 MiB", path);
	}
	char draft[PATH_MAX + 8];
	const char *name = strrchr(target, '/') + 1;
	snprintf(draft, sizeof draft, "%.*s.%s.new", (int)(name - target), target, name);
	if (!make_folders_for(draft) || !write_whole(draft, text, old.st_mode & 0777) ||
		rename(draft, target) != 0) {
		config_fail(error, "%.600s: %s", path, strerror(errno));
		unlink(draft);
		return false;
	}
	sync_folder_of(target);
	return true;
}

/* Release 0.1 ended a draft's name with six random letters, which "backup" and a date are not. */
static bool is_draft(const char *path) {
	const char *name = base_name(path);
	const char *ending = strrchr(name, '.') + 1;
	struct stat status;
	bool is_empty = stat(path, &status) == 0 && status.st_size == 0;
	bool is_random = fnmatch("?*[[:upper:]]*", ending, 0) == 0 &&
		fnmatch("*[[:lower:]]*", ending, 0) == 0 && file_says(path, RELEASED_HEADING);
	return fnmatch(".*.new", name, 0) == 0 || is_empty || is_random;
}

static void sweep(const char *folder, const char *pattern) {
	char path[PATH_MAX];
	DIR *files = state_path(folder, path) ? opendir(path) : NULL;
	size_t length = files ? strlen(path) : 0;
	for (const struct dirent *file; files && (file = readdir(files));) {
		snprintf(path + length, sizeof path - length, "/%s", file->d_name);
		if (fnmatch(pattern, file->d_name, 0) == 0 && is_draft(path)) {
			unlink(path);
		}
	}
	if (files) {
		closedir(files);
	}
}

void store_sweep(void) {
	char path[PATH_MAX];
	int fd = state_path("", path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0) {
		return;
	}
	if (flock(fd, LOCK_EX | LOCK_NB) == 0) {
		sweep("games", "*.ini.??????");
		for (enum stored what = 0; what < STORED_COUNT; what++) {
			sweep(FOLDERS[what], ".*.new");
		}
	}
	close(fd);
}
