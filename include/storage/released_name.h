/* The names under which release 0.1 read a game's file. Its first save since makes a copy. */
#pragma once

#include "storage/identity.h"

enum { RELEASED_OWN, RELEASED_COMMAND, RELEASED_EXECUTABLE, RELEASED_NAME_COUNT };

void released_names(
	const struct identity *identity, char names[RELEASED_NAME_COUNT][GAME_NAME_MAX]);
