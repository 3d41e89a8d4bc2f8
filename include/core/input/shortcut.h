/* Key chords that run a built-in action instead of reaching the game. */
#pragma once

#include "core/base/settings.h"

/* Whether two chords are the same keys, whatever the order or side of their modifiers. */
bool chord_equivalent(const struct chord *a, const struct chord *b);
/* The built-in action that pressing `code` completes, given the real keys held, or 0. */
uint16_t shortcut_match(const struct settings *settings, const bool down[KEY_CNT], uint16_t code);
