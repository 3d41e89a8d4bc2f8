/* Runs the system's tools, such as cp and bwrap. */
#pragma once

#include <stdbool.h>

enum { CAUSE_MAX_BYTES = 1024 };

/* Runs a command to its end. On failure `cause` is the first line of its standard error. */
bool tool_run(char *const *argv, char cause[CAUSE_MAX_BYTES]);
