/* Chords by name: "Ctrl+s", "Shift+button-left", "wheel-up", "legend". */
#pragma once

#include "config/table.h"

/*
 * Fills in the action's standard spelling and, given a keymap, its codes. `type` is one of the
 * three kinds of action, and `text` may be the action's own.
 */
bool action_parse(enum value_type type, const char *text, struct xkb_keymap *keymap,
	struct action *action, struct config_error *error);
