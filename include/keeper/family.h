/* The game's processes: the keeper's descendants. */
#pragma once

#include "session/keeper.h"

/* Runs the game in a session of its own, after the words of `prefix`. Returns 0 with errno set if
 * it cannot. */
pid_t family_start(const struct keeper_launch *launch, char *const *prefix, char *const *argv);
/* Signal 0 only looks. Returns a living child of the keeper, or 0. */
pid_t family_signal(int number);
/* Whether family_signal() can work now. It cannot while descriptors or memory have run out. */
bool family_is_reachable(void);
/* The status that a shell gives when a program cannot be run for that errno. */
int status_of_exec_error(int error);
