/* Finds out by experiment how the game's map moves and zooms. */
#pragma once

#include <stdbool.h>

enum fit_manner {
	FIT_ASKING, // the player, before a means that may give orders and before anything is kept
	FIT_PRINTING,
	FIT_QUIETLY,
};

/* Returns the exit status, as tapboothctl(1) has it. */
int fit(enum fit_manner manner, bool edges_are_dead);
