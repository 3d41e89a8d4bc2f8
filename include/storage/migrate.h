/*
 * Renames the files that an earlier release named after a game's whole command, with its wrappers,
 * its runner's folder and its options' values.
 */
#pragma once

#include "storage/store.h"

/*
 * Gives each kind of file its path, or an empty one if the game has none. A file that cannot be
 * renamed is read where it is.
 */
void migrate_files(const struct identity *identity, const struct game_name *name,
	char paths[STORED_COUNT][PATH_MAX]);
