/* The state folder: where each game's files are, and how one is replaced without harm. */
#pragma once

#include "storage/game_name.h"
#include "storage/ini.h"

enum stored { STORED_PLAYER, STORED_LEARNT, STORED_UNDO, STORED_COUNT };

/* The path of a file with those words, and that hash unless it is NULL. */
bool store_file(enum stored what, const char *words, const char *hash, char path[PATH_MAX]);
/* Where that game's file is, or would be written. Returns false if there is no home folder. */
bool store_path(enum stored what, const struct game_name *name, char path[PATH_MAX]);
/* Finds the player's file that is this game's own. */
bool store_find_own(const struct game_name *name, char path[PATH_MAX]);
/* Finds the player's file of that name, if it is no one game's: an old one, or one made by hand. */
bool store_find_unclaimed(const char *words, char path[PATH_MAX]);
/* The comment by which a game claims a player's file, without the line's ending. */
void store_claim(const struct game_name *name, char claim[GAME_NAME_MAX]);
/* Reads the hash in such a comment. Returns false if the file has none. */
bool store_read_claim(const char *path, char hash[GAME_HASH_BYTES]);
/* Whether a line is such a comment, or the one that release 0.1 began its files with. */
bool store_is_heading(const struct ini_line *line);

/* Waits for other writers, and keeps them out until the descriptor is closed. -1 is a failure. */
int store_lock(struct config_error *error);
/* On failure the file is as it was. Hold the lock. */
bool store_replace(const char *path, struct file_text text, struct config_error *error);
/* Removes what writers left when they were killed, unless one is at work. */
void store_sweep(void);
