/* Which game this is, as far as its command and its window tell. All of it is untrusted text. */
#pragma once

#include <limits.h>
#include <stdbool.h>

enum { GAME_NAME_MAX = NAME_MAX + 1, CLUES_MAX = 16, CLUE_WORDS_MAX = CLUES_MAX - 4 };

struct identity {
	const char *const *argv;
	// Of a main window; each is empty until there has been one, or if it does not tell.
	const char *executable, *parent_executable; // the paths of its owner, and of the owner's parent
	const char *window_class;                   // or app id
};

enum clue_kind { CLUE_EXECUTABLE, CLUE_CLASS, CLUE_GAME };
extern const char *const clue_kind_names[];

struct clue {
	enum clue_kind kind;
	const char *name; // points into the identity
	int word;         // its index in the command, or -1 if the window told it
};

/* Fills `clues`, the most telling first, and returns their number. */
int identity_clues(const struct identity *identity, struct clue clues[CLUES_MAX]);
/* The Windows or DOS program that is run. The clue's name is NULL if there is none. */
struct clue identity_guest(const struct identity *identity);
