/* Starts the watcher on one of its tasks, which it then does by the socket alone. */
#pragma once

/* Returns 0, or an errno if it cannot be run. */
int fitter_start(const char *task);
