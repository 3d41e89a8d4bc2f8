/* Reads what is stored for one game: the player's layer, the learnt one, and the steps of Undo. */
#pragma once

#include "clerk/game_name.h"
#include "config/layers.h"

/*
 * Fills those layers, and `name`, `saved`, `complaints` and `undo` of `game`. `first` is the game
 * as its process first showed itself, and `latest` as it is now.
 */
void player_read(json_object *layers, json_object *game, const struct identity *first,
	const struct identity *latest);
/* From the `name` of a game or a batch. */
struct game_name player_game_name(const json_object *name);
