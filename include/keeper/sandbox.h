/* The public kiosk's sandbox: bubblewrap, with a throwaway copy of the home that the owner
 * prepared. */
#pragma once

#include "session/keeper.h"

/*
 * The words to put before the game's, ended by NULL. It has tried them, and if they do not work it
 * returns NULL and says why in `fate`.
 */
char **sandbox_prefix(const struct keeper_launch *launch, char fate[FATE_MAX_BYTES]);
/*
 * Makes the home, as that process of the sandbox sees it, the one that later runs start from. The
 * real home is not touched. On failure nothing has changed, and `fate` says why.
 */
bool sandbox_keep_home(pid_t inside, char fate[FATE_MAX_BYTES]);
