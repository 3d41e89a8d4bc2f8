/* What can be judged only once every value is in. */
#pragma once

#include "config/config.h"

/* Turns key names into codes, and compiles a keymap if there is none. Fills `error` on failure. */
bool config_check(struct config *config, struct config_error *error);
/* Names, before the error, the topmost setting among those `size` bytes, and where it was written.
 */
bool config_blame_values(
	const struct config *config, const void *values, size_t size, struct config_error *error);
