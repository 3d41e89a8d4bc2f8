/* Reads what is stored for one game: the player's layer, the learnt one, and the steps of Undo. */
#pragma once

#include "storage/load.h"

/* `first` is the game as its process first showed itself, and `latest` as it is now. */
void player_read(
	struct loaded *loaded, const struct identity *first, const struct identity *latest);
