/*
 * What a game's files are called. A game is all that its command names: the program, and the files
 * and words that it is given, each with its folder. Flags, numbers and versions do not count. The
 * window's program is added when the command does not account for it, as behind a launcher.
 */
#pragma once

#include "clerk/identity.h"

enum { GAME_NAMES_MAX = 128 };

struct game_name {
	char words[GAME_NAME_MAX]; // such as "python3+snake.py"
	char hash[9];              // of the words and their folders
	bool is_unique; // all that it names lies in the system's folders, so the words suffice
};

/*
 * Fills `names` and returns their number. The first is the game's own. The others, nearest first,
 * are what it would be called without words that may be an added option's values.
 */
int game_names(const struct identity *identity, struct game_name names[GAME_NAMES_MAX]);

/* Adds a + and a word, in lower case and with nothing that a path could use. */
void game_name_append(char words[GAME_NAME_MAX], const char *word);
