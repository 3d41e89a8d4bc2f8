/* Reads files anew, and lays over them what only lives in memory. */
#pragma once

#include "clerk/state.h"

/*
 * For ERRAND_START, ERRAND_RELOAD and ERRAND_PROFILE; and for ERRAND_WINDOW, whose errand is NULL
 * if only the kind of game has changed. On failure it fills `error`, and nothing has changed.
 */
bool refresh(struct state *state, enum errand_task task, const json_object *errand,
	struct config_error *error);
