/* Writes the player's changes, each into the file as it is on the disk at that moment. */
#pragma once

#include "storage/game_name.h"
#include "storage/undo.h"

/* Changes to one game's files. */
struct batch {
	struct game_name name;
	char player_path[PATH_MAX];    // the file that was read, if any; after a save, the one written
	struct layer *player, *learnt; // edits
	bool has_player, has_undo;     // whether to write those files, even with nothing in them
	struct undo undo;
	struct batch *next;
};

/* Writes that batch and those after it. It waits for other writers. Fills `error` on failure. */
bool save_batches(struct batch *first, struct config_error *error);
/* Frees that batch and those after it. */
void batches_destroy(struct batch *first);
