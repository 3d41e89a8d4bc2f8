/* Where the installed files are. The tree may have been moved since it was built. */
#pragma once

#include <limits.h>

/* `below` is relative to the prefix, such as TAPBOOTH_DATA_DIR. */
void install_path(const char *below, char path[PATH_MAX]);
/* The same, unless this program runs from a build, where that is at `built` from its folder. */
void install_or_build_path(const char *below, const char *built, char path[PATH_MAX]);
/* One of our helper programs, such as "panel". */
void install_find_helper(const char *name, char path[PATH_MAX]);
