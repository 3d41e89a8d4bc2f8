/* A profile's controls, as a start for the player's own. */
#pragma once

#include "panel/base/outcome.h"
#include "panel/base/world.h"

/* Adds the changes that put that profile's controls in place of the present ones, and show them. */
void edit_shipped_layout(struct outcome *outcome, const struct world *world, const char *profile);
