/* Where settings and profiles are looked for. */
#pragma once

#include <limits.h>
#include <stdbool.h>

enum { FOLDERS_MAX = 16 };

/* The most important comes first. */
struct folders {
	int count;
	int first_shipped; // those before it are the user's and the system's
	char paths[FOLDERS_MAX][PATH_MAX / 4];
};

/* The XDG configuration folders, and then those that come with tapbooth. */
void folders_list(struct folders *folders);
/* The user's own among them. Returns false if there is no home folder. */
bool folders_find_users(char path[PATH_MAX / 4]);
