/* The kinds of game, in a player's words. */
#pragma once

#include "core/base/settings.h"

/* In English. */
const char *kind_label(enum game_kind kind);
