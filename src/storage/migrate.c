#include "storage/migrate.h"

#include <dirent.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/command.h"
#include "storage/command_parts.h"

enum { OLD_FILES_MAX = 64 };

enum fit { FIT_NONE, FIT_OTHER_VALUES, FIT_EXACT };

/* Whether a file's name is of this command */

/* The longest part that `words` starts with, or NULL. */
static const struct part *part_at(const struct parts *parts, const char *words, size_t *length) {
	const struct part *found = NULL;
	*length = strcspn(words, "+");
	for (const struct part *part = parts->items; part < parts->items + parts->count; part++) {
		size_t its = strnlen(part->word, PART_WORD_MAX_BYTES);
		if (strncasecmp(words, part->word, its) == 0 && (words[its] == '+' || !words[its]) &&
			(!found || its > *length)) {
			found = part;
			*length = its;
		}
	}
	return found;
}

static bool has_word(const char *words, const struct part *part) {
	char all[GAME_NAME_MAX + 2];
	char one[GAME_NAME_MAX + 2];
	snprintf(all, sizeof all, "+%s+", words);
	snprintf(one, sizeof one, "+%.*s+", PART_WORD_MAX_BYTES, part->word);
	return strcasestr(all, one);
}

/* A code that a launcher makes anew for each start has digits, and keeps its length. */
static bool is_like_a_code(const struct parts *parts, const char *word, size_t length) {
	bool is_like = false;
	for (const struct part *part = parts->items; part < parts->items + parts->count; part++) {
		is_like |= part->role == PART_VALUE && strpbrk(part->word, "0123456789") &&
			strnlen(part->word, PART_WORD_MAX_BYTES) == length;
	}
	return is_like && strcspn(word, "0123456789") < length;
}

static enum fit judge(
	const struct parts *parts, bool has_new_name, const char *words, const char *hash) {
	int same_values = 0;
	int new_values = 0;
	uint32_t whole_hash = PARTS_HASH; // a long name lacks words that its hash has
	for (const struct part *part = parts->items; part < parts->items + parts->count; part++) {
		if (part->counts && !has_word(words, part)) {
			return FIT_NONE;
		}
		same_values += part->role == PART_VALUE && has_word(words, part);
		new_values += part->role == PART_VALUE && !has_word(words, part);
		whole_hash = part_hash(whole_hash, part->word, part->folder);
	}
	int old_values = 0;
	bool are_codes = true;
	uint32_t words_hash = PARTS_HASH;
	for (size_t length = 0; *words; words += length + (words[length] == '+')) {
		const struct part *part = part_at(parts, words, &length);
		if (part) {
			words_hash = part_hash(words_hash, part->word, part->folder);
		} else {
			old_values++;
			are_codes &= is_like_a_code(parts, words, length);
		}
	}
	if (old_values > 0) {
		return old_values <= new_values && (same_values > 0 || are_codes) ? FIT_OTHER_VALUES
																		  : FIT_NONE;
	}
	unsigned long number = strtoul(hash, NULL, 16);
	bool is_same = number == words_hash || number == whole_hash;
	return is_same && (same_values > 0 || has_new_name) ? FIT_EXACT : FIT_NONE;
}

/* A name is WORDS@HASH.ENDING, or WORDS.ini with the hash in the file's first line. */
static enum fit judge_file(const struct parts *parts, bool has_new_name, const char *path) {
	char words[GAME_NAME_MAX];
	char hash[GAME_HASH_BYTES];
	snprintf(words, sizeof words, "%s", base_name(path));
	char *dot = strrchr(words, '.');
	if (!dot || (strcmp(dot, ".ini") != 0 && strcmp(dot, ".json") != 0)) {
		return FIT_NONE;
	}
	*dot = '\0';
	char *at = strrchr(words, '@');
	if (at && dot - at == GAME_HASH_BYTES) {
		*at = '\0';
		return judge(parts, has_new_name, words, at + 1);
	}
	return store_read_claim(path, hash) ? judge(parts, has_new_name, words, hash) : FIT_NONE;
}

/* Renaming */

/* Whether the game is now named after its store, or without Wine's folder or a wrapper. */
static bool is_named_anew(const struct parts *parts, const struct game_name *name) {
	return name->is_stores || parts->runs_in_wine || parts->is_wrapped;
}

/* Returns false if no file but the game's own is of this command. */
static bool find_best(
	const struct parts *parts, bool has_new_name, const char *own_path, char best_path[PATH_MAX]) {
	char folder[PATH_MAX];
	snprintf(folder, sizeof folder, "%s", own_path);
	DIR *files = opendir(dirname(folder));
	enum fit best = FIT_NONE;
	double best_time_s = 0;
	for (const struct dirent *file; files && (file = readdir(files));) {
		char path[PATH_MAX];
		struct stat status;
		if (snprintf(path, sizeof path, "%s/%s", folder, file->d_name) >= PATH_MAX ||
			strcmp(path, own_path) == 0 || stat(path, &status) != 0) {
			continue;
		}
		enum fit fit = judge_file(parts, has_new_name, path);
		double time_s = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
		if (fit > best || (fit == best && time_s > best_time_s)) {
			best = fit;
			best_time_s = time_s;
			memcpy(best_path, path, PATH_MAX);
		}
	}
	if (files) {
		closedir(files);
	}
	return best != FIT_NONE;
}

/* The best file becomes the game's own. The others stay beside it, under names with no secret. */
static void migrate(const struct parts *parts, enum stored what, const struct game_name *name,
	char own_path[PATH_MAX]) {
	bool has_new_name = is_named_anew(parts, name);
	char old_path[PATH_MAX];
	for (int i = 0; i < OLD_FILES_MAX && find_best(parts, has_new_name, own_path, old_path); i++) {
		char new_path[PATH_MAX + 16];
		bool has_own = access(own_path, F_OK) == 0;
		store_file(what, name->words, name->hash, new_path);
		size_t length = strlen(new_path);
		bool is_taken = has_own;
		for (int number = 1; is_taken; number++) {
			snprintf(new_path + length, sizeof new_path - length, ".%d", number);
			is_taken = access(new_path, F_OK) == 0;
		}
		bool is_renamed = rename(old_path, new_path) == 0;
		if (!has_own) {
			memcpy(own_path, is_renamed ? new_path : old_path, PATH_MAX);
		}
		if (!is_renamed) {
			return;
		}
	}
}

void migrate_files(const struct identity *identity, const struct game_name *name,
	char paths[STORED_COUNT][PATH_MAX]) {
	struct parts *parts = parts_of(identity);
	bool may_have_old = is_named_anew(parts, name);
	for (int i = 0; i < parts->count; i++) {
		may_have_old |= parts->items[i].role == PART_VALUE;
	}
	for (enum stored what = 0; what < STORED_COUNT; what++) {
		bool has_path = store_path(what, name, paths[what]);
		if (has_path && may_have_old) {
			migrate(parts, what, name, paths[what]);
		}
		if (!has_path || access(paths[what], F_OK) != 0) {
			paths[what][0] = '\0';
		}
	}
	free(parts);
}
