/* What can be judged only once every value is in. */
#pragma once

#include "config/config.h"

/*
 * Compiles the keymap, or shares that of `previous` if it fits, and turns key names into codes.
 * Fills `error` on failure.
 */
bool config_check(struct config *config, const struct config *previous, struct config_error *error);
/* Names, before the error, the topmost setting among those `size` bytes, and where it was written.
 */
bool config_blame_values(
	const struct config *config, const void *values, size_t size, struct config_error *error);
