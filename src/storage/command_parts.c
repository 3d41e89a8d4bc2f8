#include "storage/command_parts.h"

#include <fnmatch.h>
#include <libgen.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/command.h"
#include "util/memory.h"

static const char *const SHARED_FOLDERS[] = {
	"/bin", "/usr/bin", "/usr/games", "/usr/libexec", "/usr/local/bin", "/usr/local/games", NULL};
static const char *const WINES[] = {
	"wine", "wine32", "wine64", "wine-*", "proton", "umu-run", NULL};
// Programs that only run the next one. They are listed because a script's window belongs to its
// interpreter, and so does not tell which word of the command is the game.
static const char *const WRAPPERS[] = {"env", "nice", "ionice", "chrt", "taskset", "nohup",
	"setsid", "gamemoderun", "mangohud", "prime-run", "primusrun", "optirun", NULL};
// Their programs look for these files in folders of their own, so they need not exist here.
static const char *const GAME_FILES[] = {
	"*.wad", "*.pk3", "*.exe", "*.bat", "*.jar", "*.py", "*.conf", NULL};
// 1.2.3, -v2, a date, or a store's hash. A lone number is more often a sequel's.
static const char VERSION[] =
	"[-_ ]?v?[0-9]+(\\.[0-9]+)+([-~+]?(alpha|beta|rc)[0-9]*)?|[-_ ]v[0-9]+|"
	"[-_ ]20[0-9]{2}-?[01][0-9]-?[0-3][0-9]|[0-9a-z]{32}-";

static bool is_among(const char *word, const char *const *patterns) {
	while (*patterns && fnmatch(*patterns, word, FNM_CASEFOLD) != 0) {
		patterns++;
	}
	return *patterns;
}

uint32_t part_hash(uint32_t hash, const char *word, const char *folder) {
	for (const char *const *text = (const char *[]){word, folder, NULL}; *text; text++) {
		for (size_t i = 0; i <= strlen(*text); i++) {
			hash = (hash ^ (unsigned char)(*text)[i]) * 16777619U;
		}
	}
	return hash;
}

/* Folders */

static void folder_of(const char *path, char folder[PATH_MAX]) {
	char written[PATH_MAX];
	snprintf(written, sizeof written, "%.*s.", (int)(base_name(path) - path), path);
	if (!realpath(written, folder)) {
		snprintf(folder, PATH_MAX, "%s", dirname(written));
	}
	if (!path[0] || is_among(folder, SHARED_FOLDERS)) {
		folder[0] = '\0';
	}
}

static bool is_folder(const char *path) {
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The command */

struct splitter {
	struct parts *parts;
	int statement;
	const char *option; // the last one since a program was named; NULL for none
};

static bool is_number(const char *word) {
	return strpbrk(word, "0123456789") && !word[strspn(word, "0123456789.,:@%+-xX")];
}

/* A log, a pipe or a device says where the game talks, and not which game it is. */
static bool is_channel(const char *previous, const char *word) {
	struct stat status;
	return (strspn(previous, "-+") &&
			   strncasecmp(previous + strspn(previous, "-+"), "log", 3) == 0) ||
		fnmatch("*.log", word, FNM_CASEFOLD) == 0 ||
		(stat(word, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* Returns NULL if the word is left out. */
static struct part *add_part(struct splitter *splitter, const char *previous, const char *word) {
	struct parts *parts = splitter->parts;
	if (parts->count == PARTS_MAX ||
		(parts->count > 0 && (!word[0] || is_number(word) || is_channel(previous, word)))) {
		return NULL;
	}
	struct part *part = &parts->items[parts->count++];
	part->statement = splitter->statement;
	char path[PATH_MAX];
	bool is_here = strchr(word, '/') || (strchr(word, '.') && access(word, F_OK) == 0);
	if (is_here || !command_find_program(word, path)) {
		snprintf(path, sizeof path, "%s", is_here ? word : "");
	}
	if (!realpath(path, part->real_path)) {
		part->real_path[0] = '\0';
	}
	const char *named = is_folder(part->real_path) ? part->real_path : path;
	snprintf(part->word, sizeof part->word, "%s", base_name(named[0] ? named : word));
	folder_of(named, part->folder);
	return part;
}

static void add_value(struct splitter *splitter, const char *previous, const char *word) {
	struct part *part = add_part(splitter, previous, word);
	if (part) {
		bool is_file = (part->real_path[0] && strpbrk(word, "./")) || is_among(word, GAME_FILES);
		part->role = is_file ? PART_FILE : PART_VALUE;
	}
}

/* Windows programs also take options such as /token. */
static bool is_option(const char *word) {
	return word[0] == '-' || word[0] == '+' ||
		(word[0] == '/' && !strchr(word + 1, '/') && access(word, F_OK) != 0);
}

/* How many values an option takes is unknown, so all words up to the next program may be values. */
static void add_word(struct splitter *splitter, const char *previous, const char *word) {
	char unused[PATH_MAX];
	const char *equals = strchr(word, '=');
	if (equals && access(word, F_OK) != 0) {
		add_value(splitter, word, equals + 1);
	} else if (is_option(word)) {
		splitter->option = strcmp(word, "--") == 0 ? NULL : word;
	} else if (splitter->option && !command_find_program(word, unused)) {
		add_value(splitter, previous, word);
	} else {
		splitter->option = NULL;
		add_part(splitter, previous, word);
	}
}

/* A shell's script, or any option's value that has several words. */
static void add_phrase(struct splitter *splitter, const char *phrase, bool is_script) {
	const char *option = splitter->option;
	char *copy = strdup(phrase);
	for (char *rest = copy; rest;) {
		char *words = strsep(&rest, ";&|\n");
		splitter->statement += is_script;
		splitter->option = is_script ? NULL : option;
		for (const char *previous = ""; words;) {
			const char *word = strsep(&words, " \t\"'()<>");
			if (word[0]) {
				add_word(splitter, previous, word);
				previous = word;
			}
		}
	}
	splitter->option = option;
	free(copy);
}

static void add_command(struct parts *parts, const char *const *argv) {
	struct splitter splitter = {.parts = parts};
	add_part(&splitter, "", argv[0]);
	for (int i = 1; argv[i]; i++) {
		bool is_script = fnmatch("-*c", argv[i - 1], 0) == 0 &&
			fnmatch("*sh", parts->items[parts->count - 1].word, 0) == 0;
		bool is_phrase = argv[i - 1][0] == '-' && strpbrk(argv[i], " \n;") && argv[i][0] != '-' &&
			access(argv[i], F_OK) != 0;
		if (is_script || is_phrase) {
			add_phrase(&splitter, argv[i], is_script);
		} else {
			add_word(&splitter, argv[i - 1], argv[i]);
		}
	}
}

/* These two runners take a game's name where another program would take an option's value. */
static void note_runners_game(struct parts *parts, const char *const *argv) {
	int last = parts->count - 1;
	for (int i = 0; i < last; i++) {
		const struct part *runner = &parts->items[i];
		for (int word = 1; argv[word]; word++) {
			if (strcmp(runner->word, "scummvm") == 0 && !argv[word + 1] &&
				strcmp(argv[word], parts->items[last].word) == 0) {
				parts->items[last].role = PART_WORD;
			} else if (fnmatch("python*", runner->word, 0) == 0 &&
				strcmp(argv[word - 1], "-m") == 0 &&
				strcmp(argv[word], parts->items[i + 1].word) == 0) {
				parts->items[i + 1].role = PART_WORD;
			}
		}
	}
}

static void skip_wrappers(struct parts *parts) {
	for (int i = 1; i < parts->count; i++) {
		struct part *program = &parts->items[parts->program];
		if (is_among(program->word, WRAPPERS) && parts->items[i].role == PART_WORD) {
			program->counts = false;
			parts->program = i;
			parts->is_wrapped = true;
		}
	}
}

/* The window */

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

static void add_window_word(struct parts *parts, const char *word) {
	for (int i = 0; i < parts->count; i++) {
		if (parts->items[i].counts && strcasecmp(parts->items[i].word, word) == 0) {
			return;
		}
	}
	if (word[0] && parts->count < PARTS_MAX) {
		struct part *part = &parts->items[parts->count++];
		part->counts = true;
		snprintf(part->word, sizeof part->word, "%s", word);
	}
}

/* What comes before the game's program only wraps it, unless it chooses a folder. */
static void choose_program(struct parts *parts, int program) {
	parts->program = program;
	parts->items[program].role = PART_WORD;
	for (int i = 0; i < parts->count; i++) {
		struct part *part = &parts->items[i];
		if (i < program) {
			part->counts =
				is_folder(part->real_path) && (part->role == PART_WORD || !parts->runs_in_wine);
		} else {
			part->counts =
				part->role != PART_VALUE && part->statement == parts->items[program].statement;
		}
	}
}

/* Wine and Proton put verbs, such as "start" and "run", before the program. */
static bool choose_wine(struct parts *parts) {
	int wine = 0;
	while (wine < parts->count &&
		!(parts->items[wine].role == PART_WORD && is_among(parts->items[wine].word, WINES) &&
			!is_folder(parts->items[wine].real_path))) {
		wine++;
	}
	parts->runs_in_wine = wine < parts->count;
	if (parts->runs_in_wine) {
		choose_program(parts, wine);
		for (int i = wine + 1; i + 1 < parts->count && !strchr(parts->items[i].word, '.'); i++) {
			parts->items[i].counts = false;
		}
	}
	return parts->runs_in_wine;
}

static bool choose_by_window(struct parts *parts, const char *program) {
	for (int i = 0; program[0] && i < parts->count; i++) {
		struct part *part = &parts->items[i];
		if (strcmp(part->real_path, program) == 0 || strcmp(part->word, base_name(program)) == 0) {
			choose_program(parts, i);
			if (!part->real_path[0]) {
				folder_of(program, part->folder);
			}
			return true;
		}
	}
	return false;
}

/* A game's other programs lie beside its command, or in a folder of that name. */
static bool belongs_to_command(const struct parts *parts, const char *program) {
	char folder[PATH_MAX];
	folder_of(program, folder);
	bool belongs = false;
	for (int i = 0; folder[0] && i < parts->count; i++) {
		belongs |= strcmp(parts->items[i].folder, folder) == 0 ||
			strcasecmp(parts->items[i].word, base_name(folder)) == 0;
	}
	return belongs;
}

static void strip_versions(const regex_t *version, char *text) {
	regmatch_t found;
	while (regexec(version, text, 1, &found, 0) == 0 && (found.rm_so > 0 || text[found.rm_eo])) {
		memmove(text + found.rm_so, text + found.rm_eo, strlen(text + found.rm_eo) + 1);
	}
}

struct parts *parts_of(const struct identity *identity) {
	struct parts *parts = allocate(sizeof *parts);
	add_command(parts, identity->argv);
	note_runners_game(parts, identity->argv);
	for (int i = 0; i < parts->count; i++) {
		parts->items[i].counts = parts->items[i].role != PART_VALUE;
	}
	skip_wrappers(parts);
	const char *program = window_program(identity);
	bool is_named = choose_wine(parts) || choose_by_window(parts, program);
	struct clue guest = identity_guest(identity);
	if (guest.name) {
		add_window_word(parts, guest.name);
	} else if (!is_named && !belongs_to_command(parts, program)) {
		// Either can be shared: an interpreter is the program of many games, an engine the class.
		add_window_word(parts, base_name(program));
		add_window_word(parts, program == identity->executable ? identity->window_class : "");
	}
	regex_t version;
	if (regcomp(&version, VERSION, REG_EXTENDED) != 0) {
		abort();
	}
	for (int i = 0; i < parts->count; i++) {
		strip_versions(&version, parts->items[i].word);
		strip_versions(&version, parts->items[i].folder);
	}
	regfree(&version);
	return parts;
}
