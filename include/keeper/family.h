/* The game's processes: the keeper's descendants. */
#pragma once

#include "session/keeper.h"

/* Runs the game in a session of its own, after the words of `prefix`. Returns 0 with errno set if
 * it cannot. */
pid_t family_start(const struct keeper_launch *launch, char *const *prefix, char *const *argv);
/* Signal 0 only looks. Returns a living child of the keeper, or 0. */
pid_t family_signal(int number);
