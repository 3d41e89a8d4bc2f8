/* Finds the stored lines that keep the layers from resolving, so that each costs only itself. */
#pragma once

#include "storage/load.h"

/*
 * Takes those lines out of the layers, with a complaint for each, and returns what the rest
 * resolves to. `previous`, which may be NULL, lends its keymap. If the user's own files are at
 * fault, it returns NULL and fills `error`.
 */
struct config *vet(
	struct loaded *loaded, const struct config *previous, struct config_error *error);
