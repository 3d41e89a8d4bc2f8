#include "clerk/game_name.h"

#include <ctype.h>
#include <libgen.h>
#include <regex.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clerk/command.h"
#include "util/memory.h"

enum {
	MARKS_MAX = 48,
	DOUBTS_MAX = 7, // so that each choice of them has a place among GAME_NAMES_MAX
	WORD_MAX_BYTES = 72,
	WORDS_START_MAX_BYTES = NAME_MAX - WORD_MAX_BYTES - sizeof "+.ini.XXXXXX",
};

static const char *const SHARED_FOLDERS[] = {
	"/bin", "/usr/bin", "/usr/games", "/usr/libexec", "/usr/local/bin", "/usr/local/games"};
// 1.2.3, -v2, a date, or a store's hash. A lone number is more often a sequel's.
static const char VERSION[] =
	"[-_ ]?v?[0-9]+(\\.[0-9]+)+([-~+]?(alpha|beta|rc)[0-9]*)?|[-_ ]v[0-9]+|"
	"[-_ ]20[0-9]{2}-?[01][0-9]-?[0-3][0-9]|[0-9a-z]{32}-";

/* One thing that a command names. */
struct mark {
	char word[GAME_NAME_MAX];
	char folder[PATH_MAX];    // empty for none, or one of the system's
	char real_path[PATH_MAX]; // empty if there is no such file
	bool is_doubtful;         // it follows an option, whose value it may be
	int statement;            // which of a shell script's commands it is in
};

struct marks {
	int count, statement;
	struct mark items[MARKS_MAX];
};

/* Folders */

static void folder_of(const char *path, char folder[PATH_MAX]) {
	char written[PATH_MAX];
	snprintf(written, sizeof written, "%.*s.", (int)(base_name(path) - path), path);
	if (!realpath(written, folder)) {
		snprintf(folder, PATH_MAX, "%s", dirname(written));
	}
	for (size_t i = 0; i < sizeof SHARED_FOLDERS / sizeof *SHARED_FOLDERS; i++) {
		if (!path[0] || strcmp(folder, SHARED_FOLDERS[i]) == 0) {
			folder[0] = '\0';
		}
	}
}

static bool is_folder(const char *path) {
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The command's marks */

static bool is_number(const char *word) {
	return strpbrk(word, "0123456789") && !word[strspn(word, "0123456789.,:@%+-xX")];
}

/* A log, a pipe or a device says where the game talks, and not which game it is. */
static bool is_channel(const char *option, const char *word) {
	const char *dot = strrchr(word, '.');
	struct stat status;
	return strncasecmp(option + strspn(option, "-+"), "log", 3) == 0 ||
		(dot && strcasecmp(dot, ".log") == 0) ||
		(stat(word, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* `option` is the one that it follows, or empty. */
static void add_mark(struct marks *marks, const char *option, const char *word) {
	bool is_first = marks->count == 0;
	if (marks->count == MARKS_MAX ||
		(!is_first && (!word[0] || is_number(word) || is_channel(option, word)))) {
		return;
	}
	struct mark *mark = &marks->items[marks->count++];
	*mark = (struct mark){.is_doubtful = option[0], .statement = marks->statement};
	char path[PATH_MAX];
	bool is_here = strchr(word, '/') || (strchr(word, '.') && access(word, F_OK) == 0);
	if (is_here || !command_find_program(word, path)) {
		snprintf(path, sizeof path, "%s", is_here ? word : "");
	}
	if (!realpath(path, mark->real_path)) {
		mark->real_path[0] = '\0';
	}
	const char *named = is_folder(mark->real_path) ? mark->real_path : path;
	snprintf(mark->word, sizeof mark->word, "%s", base_name(named[0] ? named : word));
	folder_of(named, mark->folder);
}

static void add_word(struct marks *marks, const char *previous, const char *word) {
	const char *equals = strchr(word, '=');
	bool follows_option = strchr("-+", previous[0]) && previous[0] && !strchr(previous, '=') &&
		strcmp(previous, "--") != 0;
	if (equals && access(word, F_OK) != 0) {
		add_mark(marks, word, equals + 1);
	} else if (!strchr("-+", word[0])) {
		add_mark(marks, follows_option ? previous : "", word);
	}
}

static void add_script(struct marks *marks, const char *script) {
	char *copy = strdup(script);
	for (char *rest = copy; rest;) {
		char *words = strsep(&rest, ";&|\n");
		marks->statement++;
		for (const char *previous = ""; words;) {
			const char *word = strsep(&words, " \t\"'()<>");
			if (word[0]) {
				add_word(marks, previous, word);
				previous = word;
			}
		}
	}
	free(copy);
}

static void add_command(struct marks *marks, const char *const *argv) {
	add_mark(marks, "", argv[0]);
	for (int i = 1; argv[i]; i++) {
		if (argv[i - 1][0] == '-' && strpbrk(argv[i], " \n;") && argv[i][0] != '-' &&
			access(argv[i], F_OK) != 0) {
			add_script(marks, argv[i]);
		} else {
			add_word(marks, i > 1 ? argv[i - 1] : "", argv[i]);
		}
	}
}

/* The window's share */

/* A program that runs others from its own folder is one game in several parts. */
static const char *window_program(const struct identity *identity) {
	char folder[PATH_MAX];
	char parents_folder[PATH_MAX];
	folder_of(identity->executable, folder);
	folder_of(identity->parent_executable, parents_folder);
	bool is_part = folder[0] && strcmp(folder, parents_folder) == 0 &&
		strcmp(identity->executable, identity->parent_executable) != 0;
	return is_part ? identity->parent_executable : identity->executable;
}

/* What comes before the game's program only wraps it, unless it chooses a folder. */
static void drop_wrappers(struct marks *marks, int program, const char *program_path) {
	struct marks *kept = allocate(sizeof *kept);
	struct mark *first = &kept->items[kept->count++];
	*first = marks->items[program];
	first->is_doubtful = false;
	if (!first->real_path[0]) {
		folder_of(program_path, first->folder);
	}
	for (int i = 0; i < marks->count; i++) {
		const struct mark *mark = &marks->items[i];
		if (i < program ? is_folder(mark->real_path)
						: i > program && mark->statement == first->statement) {
			kept->items[kept->count++] = *mark;
		}
	}
	*marks = *kept;
	free(kept);
}

static void add_window_word(struct marks *marks, const char *word) {
	for (int i = 0; i < marks->count; i++) {
		if (strcasecmp(marks->items[i].word, word) == 0) {
			return;
		}
	}
	if (word[0] && marks->count < MARKS_MAX) {
		struct mark *mark = &marks->items[marks->count++];
		*mark = (struct mark){0};
		snprintf(mark->word, sizeof mark->word, "%s", word);
	}
}

static void add_window(struct marks *marks, const struct identity *identity) {
	struct clue guest = identity_guest(identity);
	if (guest.name) {
		add_window_word(marks, guest.name);
		return;
	}
	const char *program = window_program(identity);
	char folder[PATH_MAX];
	folder_of(program, folder);
	bool is_commands_part = false;
	for (int i = 0; program[0] && i < marks->count; i++) {
		const struct mark *mark = &marks->items[i];
		if (strcmp(mark->real_path, program) == 0 || strcmp(mark->word, base_name(program)) == 0) {
			drop_wrappers(marks, i, program);
			return;
		}
		// Its parts lie beside a game's command, or in a folder of that name.
		is_commands_part |= folder[0] &&
			(strcmp(mark->folder, folder) == 0 || strcasecmp(mark->word, base_name(folder)) == 0);
	}
	if (!is_commands_part) {
		// Either can be shared: an interpreter is the program of many games, an engine the class.
		add_window_word(marks, base_name(program));
		add_window_word(marks, program == identity->executable ? identity->window_class : "");
	}
}

/* Names */

static void strip_versions(const regex_t *version, char *text) {
	regmatch_t found;
	while (regexec(version, text, 1, &found, 0) == 0 && (found.rm_so > 0 || text[found.rm_eo])) {
		memmove(text + found.rm_so, text + found.rm_eo, strlen(text + found.rm_eo) + 1);
	}
}

void game_name_append(char words[GAME_NAME_MAX], const char *word) {
	char *end = words + strnlen(words, WORDS_START_MAX_BYTES);
	*end++ = '+';
	for (int i = 0; word[i] && i < WORD_MAX_BYTES; i++) {
		unsigned char byte = (unsigned char)word[i];
		*end++ = (char)(byte == '/' || iscntrl(byte) ? '_' : tolower(byte));
	}
	*end = '\0';
}

/* FNV-1a, which never changes: it is in the names of stored files. */
static uint32_t add_to_hash(uint32_t hash, const char *text) {
	for (size_t i = 0; i <= strlen(text); i++) {
		hash = (hash ^ (unsigned char)text[i]) * 16777619U;
	}
	return hash;
}

/* Bit n of `left_out` leaves out the nth doubtful mark. */
static struct game_name name_of(const struct marks *marks, unsigned left_out) {
	struct game_name name = {.is_unique = true};
	uint32_t hash = 2166136261U;
	snprintf(name.words, sizeof name.words, "%.*s", WORD_MAX_BYTES, marks->items[0].word);
	for (int i = 0; i < marks->count; i++) {
		const struct mark *mark = &marks->items[i];
		bool is_left_out = mark->is_doubtful && (left_out & 1U);
		left_out >>= mark->is_doubtful;
		if (is_left_out) {
			continue;
		}
		bool fits = strlen(name.words) + strlen(mark->word) < WORDS_START_MAX_BYTES;
		if (i > 0 && fits) {
			game_name_append(name.words, mark->word);
		}
		name.is_unique &= fits && !mark->folder[0] && strlen(mark->word) <= WORD_MAX_BYTES;
		hash = add_to_hash(add_to_hash(hash, mark->word), mark->folder);
	}
	snprintf(name.hash, sizeof name.hash, "%08x", hash);
	return name;
}

int game_names(const struct identity *identity, struct game_name names[GAME_NAMES_MAX]) {
	struct marks *marks = allocate(sizeof *marks);
	add_command(marks, identity->argv);
	add_window(marks, identity);
	regex_t version;
	if (regcomp(&version, VERSION, REG_EXTENDED) != 0) {
		abort();
	}
	int doubts = 0;
	for (int i = 0; i < marks->count; i++) {
		strip_versions(&version, marks->items[i].word);
		strip_versions(&version, marks->items[i].folder);
		doubts += marks->items[i].is_doubtful && doubts < DOUBTS_MAX;
	}
	regfree(&version);
	int count = 0;
	for (int left_out_count = 0; left_out_count <= doubts; left_out_count++) {
		// Downwards, so that later words are left out first: an added option mostly comes last.
		for (unsigned left_out = 1U << doubts; left_out-- > 0;) {
			if (__builtin_popcount(left_out) == left_out_count) {
				names[count++] = name_of(marks, left_out);
			}
		}
	}
	free(marks);
	return count;
}
