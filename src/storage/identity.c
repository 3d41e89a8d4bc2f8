#include "storage/identity.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "storage/command.h"

const char *const clue_kind_names[] = {
	[CLUE_EXECUTABLE] = "executable", [CLUE_CLASS] = "class", [CLUE_GAME] = "game"};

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

/* As in `env LANG=C openttd`, but not in `launcher --game openttd`. */
static bool is_run(const char *const *argv, int word) {
	char unused[PATH_MAX];
	bool follows_option = word > 0 && strncmp(argv[word - 1], "--", 2) == 0 && argv[word - 1][2] &&
		!strchr(argv[word - 1], '=');
	return word == 0 || (!follows_option && command_find_program(argv[word], unused));
}

/* Wine's class names it, and outranks a command that may start a launcher. */
struct clue identity_guest(const struct identity *identity) {
	if (is_windows_game(identity->window_class)) {
		return (struct clue){.kind = CLUE_EXECUTABLE, .name = identity->window_class, .word = -1};
	}
	for (int word = 0; identity->argv[word]; word++) {
		if (is_guest(identity->argv[word])) {
			const char *name = base_name(identity->argv[word]);
			return (struct clue){.kind = CLUE_EXECUTABLE, .name = name, .word = word};
		}
	}
	return (struct clue){0};
}

int identity_clues(const struct identity *identity, struct clue clues[CLUES_MAX]) {
	int count = 0;
	struct clue guest = identity_guest(identity);
	if (guest.name && guest.name[0]) {
		clues[count++] = guest;
	}
	if (identity->executable[0]) {
		clues[count++] = (struct clue){
			.kind = CLUE_EXECUTABLE, .name = base_name(identity->executable), .word = -1};
	}
	if (identity->window_class[0]) {
		clues[count++] =
			(struct clue){.kind = CLUE_CLASS, .name = identity->window_class, .word = -1};
	}
	for (int word = 0; word < CLUE_WORDS_MAX && identity->argv[word]; word++) {
		if (!is_guest(identity->argv[word]) && is_run(identity->argv, word)) {
			clues[count++] = (struct clue){
				.kind = CLUE_EXECUTABLE, .name = base_name(identity->argv[word]), .word = word};
		}
	}
	return count;
}
