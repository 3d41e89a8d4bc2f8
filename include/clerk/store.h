/* The state folder: where each game's files are, and how one is replaced without harm. */
#pragma once

#include "clerk/game_name.h"
#include "clerk/ini.h"

enum stored { STORED_PLAYER, STORED_LEARNT, STORED_UNDO };

/* Where that game's file is, or would be written. Returns false if there is no home folder. */
bool store_path(enum stored what, const struct game_name *name, char path[PATH_MAX]);
/* Finds the player's file that is this game's own. */
bool store_find_own(const struct game_name *name, char path[PATH_MAX]);
/* Finds the player's file of that name, if it is no one game's: an old one, or one made by hand. */
bool store_find_unclaimed(const char *words, char path[PATH_MAX]);
/* The comment by which a game claims a player's file, without the line's ending. */
void store_claim(const struct game_name *name, char claim[GAME_NAME_MAX]);
/* Whether a line is such a comment, or the one that release 0.1 began its files with. */
bool store_is_heading(const struct ini_line *line);

/* Waits for other writers, and keeps them out until store_unlock(). Fills `error` on failure. */
bool store_lock(bool makes_folder, struct config_error *error);
void store_unlock(void);
/* On failure the file is as it was. Hold the lock. */
bool store_replace(const char *path, struct text text, struct config_error *error);
/* Removes what writers left when they were killed. Hold the lock. */
void store_sweep(void);
