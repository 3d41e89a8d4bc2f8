/* Where what is remembered between runs is kept. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* The path of `name` in tapbooth's state folder. Returns false if there is no home folder. */
bool state_path(const char *name, char path[PATH_MAX]);
/* Makes the folders that lead to a file. On failure `path` is cut to the one that could not be. */
bool make_folders_for(char *path);
