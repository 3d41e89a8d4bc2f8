/* Which game this is, as far as its command and its window tell. All of it is untrusted text. */
#pragma once

#include <limits.h>
#include <stdbool.h>

enum { GAME_NAME_MAX = NAME_MAX + 1, CLUES_MAX = 16 };

struct identity {
	char *const *argv;
	// Of the latest main window; empty until there has been one, or if it does not tell.
	char executable[GAME_NAME_MAX];   // without its folder
	char window_class[GAME_NAME_MAX]; // or app id
};

enum clue_kind { CLUE_EXECUTABLE, CLUE_CLASS };
extern const char *const clue_kind_names[];

struct clue {
	enum clue_kind kind;
	const char *name; // points into the identity
	int word;         // its index in the command, or -1 if the window told it
};

/* Fills `clues`, the most telling first, and returns their number. */
int identity_clues(const struct identity *identity, struct clue clues[CLUES_MAX]);
/* The name of the player's file, which differs between two games that one command can start. */
void identity_file_name(const struct identity *identity, char name[GAME_NAME_MAX]);
