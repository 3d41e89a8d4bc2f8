/* What shows in place of a game: the installed games, or why one did not start, or both. */
#pragma once

#include "overlay/wire/shared.h"
#include "session/keeper.h"

struct start_screen {
	bool lists_games;
	char failure[FATE_MAX_BYTES];  // empty for none
	char chosen[CHOSEN_MAX_BYTES]; // the player's choice, as a shell would read it
};

static inline bool start_screen_shows(const struct start_screen *screen) {
	return screen->lists_games || screen->failure[0];
}
