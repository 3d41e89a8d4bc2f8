/* The ways to change settings while running. On failure each fills `error` and changes nothing. */
#pragma once

#include "clerk/state.h"

enum { UNDO_STEPS_MAX = 32 };

/* `edit` is from config_edit(). A connection is known by its number, as text. */

/* It outlasts a change of game, but not a reload. It ends that connection's try of those keys. */
bool change_set(struct state *state, const char *connection, const json_object *edit,
	struct config_error *error);
/* It lies on top of all else until the trial ends, and is never stored. */
bool change_try(struct state *state, const char *connection, const json_object *edit,
	struct config_error *error);
void change_end_trial(struct state *state, const char *connection);
/* Into the learnt layer, and its file. */
bool change_learn(struct state *state, const json_object *edit, struct config_error *error);

/* These are the player's own. Each is a step for Undo, and goes into a batch to be written. */

bool change_as_player(struct state *state, const json_object *edit, struct config_error *error);
/* Makes the player's what has been set. */
bool change_keep_set(struct state *state, struct config_error *error);
/* Drops the player's changes and what was learnt, but not those to another profile's controls. */
bool change_to_defaults(struct state *state, struct config_error *error);
/* Drops what was learnt. */
bool change_forget(struct state *state, struct config_error *error);
/* Takes back the last of these, if there is one. It may be from an earlier run. */
bool change_undo(struct state *state, struct config_error *error);
