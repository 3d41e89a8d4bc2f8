/*
 * The ways to change settings while running. Each has taken effect when it returns, and waits for
 * no disk. On failure it fills `error` and changes nothing. An `edit` is made by config_edit().
 */
#pragma once

#include "session/configuration.h"

/* What one connection tries. It lies on top of all else until it ends, and is never stored. */
struct trial {
	struct layer *layer; // while there is one, the trial is in the configuration's list
	struct wl_list link;
};

/* It outlasts a change of game, but not a reload. `trial`, unless NULL, stops trying those keys. */
bool change_set(struct configuration *configuration, struct trial *trial, const struct layer *edit,
	struct config_error *error);
bool change_try(struct configuration *configuration, struct trial *trial, const struct layer *edit,
	struct config_error *error);
void change_end_trial(struct configuration *configuration, struct trial *trial);
/* Into the learnt layer, and later its file. */
bool change_learn(
	struct configuration *configuration, struct layer *edit, struct config_error *error);

/* These are the player's own. Each is a step for Undo, and is handed to the writer. */

bool change_as_player(
	struct configuration *configuration, const struct layer *edit, struct config_error *error);
/* Makes those values, which have been set, the player's. They are written even in public. */
bool change_save(
	struct configuration *configuration, const struct layer *values, struct config_error *error);
/* Drops the player's changes and what was learnt, but not those to another profile's controls. */
bool change_to_defaults(struct configuration *configuration, struct config_error *error);
/* Drops what was learnt. */
bool change_forget(struct configuration *configuration, struct config_error *error);
/* Takes back the last of these, if there is one. It may be from an earlier run. */
bool change_undo(struct configuration *configuration, struct config_error *error);
