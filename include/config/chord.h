/* Chords by name: "Ctrl+s", "Shift+button-left", "wheel-up", "legend". */
#pragma once

#include "config/error.h"
#include "config/value_type.h"
#include "core/base/action.h"

struct xkb_keymap;

/*
 * Fills in the action's standard spelling and, given a keymap, its codes. `type` is one of the
 * three kinds of action, and `text` may be the action's own.
 */
bool action_parse(enum value_type type, const char *text, struct xkb_keymap *keymap,
	struct action *action, struct config_error *error);
/* Writes a code's name, as action_parse() reads it. */
void code_name(struct xkb_keymap *keymap, uint16_t code, char name[ACTION_TEXT_MAX]);
