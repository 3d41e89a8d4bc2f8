#include "config/identity.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	WORDS_MAX = CLUES_MAX - 4, // the window gives up to three clues
	PART_MAX_BYTES = 72,       // three of them make a file's name
};

const char *const clue_kind_names[] = {[CLUE_EXECUTABLE] = "executable", [CLUE_CLASS] = "class"};

static const char *after_last(const char *text, char mark) {
	const char *found = strrchr(text, mark);
	return found ? found + 1 : text;
}

static bool has_suffix(const char *name, const char *suffix) {
	const char *dot = strrchr(name, '.');
	return dot && strcasecmp(dot, suffix) == 0;
}

/* Wine's virtual desktop is explorer.exe, whichever game is in it. */
static bool is_windows_game(const char *name) {
	return has_suffix(name, ".exe") && strcasecmp(name, "explorer.exe") != 0;
}

/* A program for Windows or DOS. A word that ends in .com is more often a server. */
static bool is_guest(const char *word) {
	return is_windows_game(word) ||
		((has_suffix(word, ".com") || has_suffix(word, ".bat")) && access(word, F_OK) == 0);
}

static bool is_program_file(const char *path) {
	struct stat status;
	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & 0111);
}

static bool is_program(const char *word) {
	if (strchr(word, '/')) {
		return is_program_file(word);
	}
	for (const char *folder = getenv("PATH"); folder && *folder;) {
		size_t length = strcspn(folder, ":");
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, word);
		if (is_program_file(path)) {
			return true;
		}
		folder += length + (folder[length] == ':');
	}
	return false;
}

/* As in `env LANG=C openttd`, but not in `launcher --game openttd`. */
static bool is_run(char *const *argv, int word) {
	bool follows_option = word > 0 && strncmp(argv[word - 1], "--", 2) == 0 && argv[word - 1][2] &&
		!strchr(argv[word - 1], '=');
	return word == 0 || (!follows_option && is_program(argv[word]));
}

/* Wine's class names it, and outranks a command that may start a launcher. The name may be NULL. */
static struct clue guest_clue(const struct identity *identity) {
	if (is_windows_game(identity->window_class)) {
		return (struct clue){.kind = CLUE_EXECUTABLE, .name = identity->window_class, .word = -1};
	}
	for (int word = 0; identity->argv[word]; word++) {
		if (is_guest(identity->argv[word])) {
			const char *name = after_last(after_last(identity->argv[word], '/'), '\\');
			return (struct clue){.kind = CLUE_EXECUTABLE, .name = name, .word = word};
		}
	}
	return (struct clue){0};
}

int identity_clues(const struct identity *identity, struct clue clues[CLUES_MAX]) {
	int count = 0;
	struct clue guest = guest_clue(identity);
	if (guest.name && guest.name[0]) {
		clues[count++] = guest;
	}
	if (identity->executable[0]) {
		clues[count++] =
			(struct clue){.kind = CLUE_EXECUTABLE, .name = identity->executable, .word = -1};
	}
	if (identity->window_class[0]) {
		clues[count++] =
			(struct clue){.kind = CLUE_CLASS, .name = identity->window_class, .word = -1};
	}
	for (int word = 0; word < WORDS_MAX && identity->argv[word]; word++) {
		if (!is_guest(identity->argv[word]) && is_run(identity->argv, word)) {
			clues[count++] = (struct clue){.kind = CLUE_EXECUTABLE,
				.name = after_last(identity->argv[word], '/'),
				.word = word};
		}
	}
	return count;
}

/* The player's file */

static bool command_names_executable(const struct identity *identity) {
	for (int word = 0; word < WORDS_MAX && identity->argv[word]; word++) {
		if (strcmp(after_last(identity->argv[word], '/'), identity->executable) == 0) {
			return identity->executable[0];
		}
	}
	return false;
}

/* In lower case, which is all that Wine's class keeps, and with nothing that a path could use. */
static void append_part(char name[GAME_NAME_MAX], const char *part) {
	char *end = name + strnlen(name, NAME_MAX - PART_MAX_BYTES - sizeof "+.ini.XXXXXX");
	*end++ = '+';
	for (int i = 0; part[i] && i < PART_MAX_BYTES; i++) {
		unsigned char byte = (unsigned char)part[i];
		*end++ = (char)(byte == '/' || iscntrl(byte) ? '_' : tolower(byte));
	}
	*end = '\0';
}

void identity_file_name(const struct identity *identity, char name[GAME_NAME_MAX]) {
	const char *command = after_last(identity->argv[0], '/');
	struct clue guest = guest_clue(identity);
	snprintf(name, GAME_NAME_MAX, "%s", command);
	if (guest.name) {
		if (strcasecmp(guest.name, command) != 0) {
			append_part(name, guest.name);
		}
	} else if (command_names_executable(identity)) {
		memcpy(name, identity->executable, GAME_NAME_MAX);
	} else {
		// Either can be shared: an interpreter is the executable of many games, an engine the
		// class.
		if (identity->executable[0]) {
			append_part(name, identity->executable);
		}
		if (identity->window_class[0] &&
			strcasecmp(identity->window_class, identity->executable) != 0) {
			append_part(name, identity->window_class);
		}
	}
}
