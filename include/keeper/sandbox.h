/* The public kiosk's sandbox: bubblewrap, with a throwaway copy of the home that the owner
 * prepared. */
#pragma once

#include "session/keeper.h"

/*
 * The words to put before the game's, ended by NULL. It has tried them, and if they do not work it
 * returns NULL and says why in `fate`.
 */
char **sandbox_prefix(const struct keeper_launch *launch, char fate[FATE_MAX_BYTES]);

/* Those words run the keeper once more, inside the sandbox. This tells whether we are that run. */
bool sandbox_is_entered(void);
/* Makes the home ready, and becomes the game. If it cannot, it returns the status to exit with. */
int sandbox_become_game(char *const *argv);
