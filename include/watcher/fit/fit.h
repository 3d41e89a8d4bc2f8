/* Finds out by experiment how the game's map moves and zooms. */
#pragma once

enum fit_manner {
	FIT_ASKING, // the player, before a method that may give orders and before anything is kept
	FIT_AGREED, // the safe methods have failed in play, and the player has said yes to the others
	FIT_PRINTING,
	FIT_QUIETLY,
};

/* Returns the exit status, as tapboothctl(1) has it. */
int fit(enum fit_manner manner);
