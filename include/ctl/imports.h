/* The imported profiles among the user's own. Each game has at most one. */
#pragma once

#include <limits.h>

#include "storage/ini.h"

/*
 * Stores a profile that came from a file of that name, and fills `path`. Earlier imports lose the
 * games that its [match] names, and are removed if they have no other. Fills `error` on failure.
 */
bool imports_add(const char *file_name, struct file_text profile, char path[PATH_MAX],
	struct config_error *error);
