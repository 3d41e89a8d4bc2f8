#include "ctl/imports.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "config/value.h"
#include "storage/file.h"
#include "storage/folders.h"
#include "storage/store.h"

static bool is_match_line(const struct ini_line *line, enum clue_kind *kind) {
	return line->kind == INI_ENTRY && strcasecmp(line->section, "match") == 0 &&
		read_match_key(line->name, kind);
}

/* Ends the visit at a line that names the game of that struct clue. */
static bool lacks_game(void *data, const struct ini_line *line) {
	const struct clue *game = data;
	enum clue_kind kind;
	char *names = is_match_line(line, &kind) && kind == game->kind ? bare_value(line->value) : NULL;
	while (names) {
		if (strcasecmp(bare_value(trim(strsep(&names, ","))), game->name) == 0) {
			return false;
		}
	}
	return true;
}

/* Copies an earlier import, without the games of the newer. */
struct copier {
	struct file_text newer;
	FILE *stream;
	int kept_count, lost_count;
};

static bool copy_line(void *data, const struct ini_line *line) {
	struct copier *copier = data;
	struct clue game;
	if (!is_match_line(line, &game.kind)) {
		fwrite(line->bytes, 1, line->size, copier->stream);
		return true;
	}
	for (char *names = bare_value(line->value); names;) {
		game.name = bare_value(trim(strsep(&names, ",")));
		if (!ini_each(copier->newer, lacks_game, &game)) {
			copier->lost_count++;
		} else if (game.name[0]) {
			copier->kept_count++;
			fprintf(copier->stream, "%s = \"%s\"\n", line->name, game.name);
		}
	}
	return true;
}

/* Returns how the import at `path` would fare beside the newer. The caller frees `rest`. */
static struct copier compare(const char *path, struct file_text newer, struct file_text *rest) {
	struct config_error unused;
	struct file_text old = ini_load(path, false, &unused);
	struct copier copier = {.newer = newer, .stream = open_memstream(&rest->bytes, &rest->size)};
	if (!copier.stream) {
		abort();
	}
	if (old.bytes) {
		ini_each(old, copy_line, &copier);
	}
	fclose(copier.stream);
	free(old.bytes);
	return copier;
}

static bool may_replace(const char *path, struct file_text newer) {
	struct file_text rest = {0};
	struct copier copier = compare(path, newer, &rest);
	free(rest.bytes);
	return access(path, F_OK) != 0 || (copier.lost_count > 0 && copier.kept_count == 0);
}

static bool take_games_from(const char *path, struct file_text newer, struct config_error *error) {
	struct file_text rest = {0};
	struct copier copier = compare(path, newer, &rest);
	bool is_done = copier.lost_count == 0 || (copier.kept_count == 0 && unlink(path) == 0) ||
		store_replace(path, rest, error);
	free(rest.bytes);
	return is_done;
}

bool imports_add(const char *file_name, struct file_text profile, char path[PATH_MAX],
	struct config_error *error) {
	char folder[PATH_MAX / 2];
	if (!folders_find_users(folder)) {
		return config_fail(error, "there is no home folder to keep it in");
	}
	stpcpy(folder + strlen(folder), "/profiles");
	// The prefix keeps it from taking the place of a shipped profile, or of the user's own.
	const char *dot = strrchr(file_name, '.');
	int length = (int)(dot ? (size_t)(dot - file_name) : strlen(file_name));
	snprintf(path, PATH_MAX, "%s/imported-%.*s.ini", folder, length, file_name);
	for (int number = 2; !may_replace(path, profile); number++) {
		snprintf(path, PATH_MAX, "%s/imported-%.*s-%d.ini", folder, length, file_name, number);
	}
	bool is_added = store_replace(path, profile, error);
	DIR *files = opendir(folder);
	for (const struct dirent *file; is_added && files && (file = readdir(files));) {
		char other[PATH_MAX];
		snprintf(other, sizeof other, "%s/%s", folder, file->d_name);
		if (fnmatch("imported-*.ini", file->d_name, 0) == 0 && strcmp(other, path) != 0) {
			is_added = take_games_from(other, profile, error);
		}
	}
	if (files) {
		closedir(files);
	}
	return is_added;
}
