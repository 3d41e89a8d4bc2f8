/*
 * The clerk's work on files. Each fills `error` on failure. A `draft` has `sources`, `layers` and
 * `game` as in clerk/state.h, and perhaps a new `window` and the `kind` in force; it is changed.
 */
#pragma once

#include <stdio.h>

#include "clerk/state.h"

/* For ERRAND_START, ERRAND_RELOAD, ERRAND_PROFILE and ERRAND_WINDOW. */
bool task_read(json_object *draft, enum errand_task task, struct config_error *error);
/* Returns what the layers then resolve to, or NULL. */
struct config *task_vet(json_object *draft, struct config_error *error);
bool task_save(const json_object *batches, struct config_error *error);

/* Reads and vets, and fails on anything that a game would be started without. */
struct config *task_load(json_object *draft, struct config_error *error);
/* Fails on a warning, and on controls that do not fit the screen. */
bool task_check(const struct config *config, struct config_error *error);
/* Writes INI that reads back as the same settings. */
void task_print(const struct config *config, FILE *stream);

/* Gives up the matched profile for the safe one. */
void task_drop_match(json_object *draft, const struct config_error *why);
