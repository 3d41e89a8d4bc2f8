/* Finds out by experiment how the game's map moves and zooms. */
#pragma once

enum fit_manner {
	FIT_ASKING, // the player, before a means that may give orders and before anything is kept
	FIT_PRINTING,
	FIT_QUIETLY,
	FIT_AFTER_EDGES, // as FIT_ASKING, once the player's own pans have found the edges dead
};

/* Returns the exit status, as tapboothctl(1) has it. */
int fit(enum fit_manner manner);
