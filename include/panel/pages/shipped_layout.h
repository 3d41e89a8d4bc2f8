/* A profile's controls, as a start for the player's own. */
#pragma once

#include "panel/base/context.h"
#include "panel/base/outcome.h"

/* Adds the changes that put that profile's controls in place of the present ones, and show them. */
void edit_shipped_layout(
	struct outcome *outcome, const struct page_context *context, const char *profile);
