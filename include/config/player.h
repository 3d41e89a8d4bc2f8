/* Writes the player's layer: what they have changed for one game, and nothing else. */
#pragma once

#include "config/config.h"

/* `game` may be NULL. */
bool player_has_file(const char *game);
/*
 * Brings the file of `sources->game` up to date with what differs between `before` and `now`, and
 * keeps the rest of it. A NULL `before` stands for what the sources say at present. Of the
 * machine's settings only the keyboard's are written. On failure the file is as it was.
 */
bool player_save(const struct config_sources *sources, const struct config *before,
	const struct config *now, struct config_error *error);
/* `now` without the player's layer. Returns NULL and fills `error` on failure. */
struct config *player_defaults(
	const struct config_sources *sources, const struct config *now, struct config_error *error);

/* Makes the folders that lead to a file. On failure `path` is cut to the one that could not be. */
bool make_folders_for(char *path);
