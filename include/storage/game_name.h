/*
 * What a game's files are called. A game that Steam or Heroic starts is known by that store's id.
 * Any other is its program, with the files and words that it is given; wrappers, versions, options
 * and the values that name no file do not count. Behind a launcher, the window's program is added.
 */
#pragma once

#include "storage/identity.h"

enum { GAME_NAMES_MAX = 8, GAME_HASH_BYTES = 9 };

struct game_name {
	char words[GAME_NAME_MAX];  // such as "python3+snake.py"
	char hash[GAME_HASH_BYTES]; // of the words and their folders
	bool is_unique; // all that it names lies in the system's folders, so the words suffice
	bool is_stores; // it is a store's id
};

struct game_name game_name(const struct identity *identity);
/*
 * Fills `names` and returns their number. The first is the game's own. The others, nearest first,
 * are what it would be called without its store, and without the files that its last options name.
 */
int game_names(const struct identity *identity, struct game_name names[GAME_NAMES_MAX]);

/* Adds a + and a word, in lower case and with nothing that a path could use. */
void game_name_append(char words[GAME_NAME_MAX], const char *word);
