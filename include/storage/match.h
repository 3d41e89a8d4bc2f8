/* Finds the profile whose [match] section names a game. */
#pragma once

#include "storage/identity.h"

struct match {
	char profile[GAME_NAME_MAX]; // empty for none
	enum clue_kind by;
	char name[GAME_NAME_MAX]; // as the game spells it
	int word;                 // of the command, or -1 for the window
};

/* The user's profiles come first; in one folder, the most telling clue, and then the alphabet. */
struct match match_find(const struct identity *identity);
