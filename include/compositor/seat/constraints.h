/* Activates the game's pointer locks and confinements, and tells the filter of them. */
#pragma once

#include "compositor/shell/window.h"

struct constraints {
	const struct windows *windows;
	struct filter *filter;
	struct wlr_pointer_constraints_v1 *wlr;
	struct wlr_pointer_constraint_v1 *active; // NULL if there is none
	struct hooks hooks, active_hooks;
};

void constraints_init(
	struct constraints *constraints, const struct windows *windows, struct filter *filter);
/* Activates the focused window's lock or confinement, unless the cursor must be free. */
void constraints_apply(struct constraints *constraints);
/* Tells it how the focused window takes its pointer now. Applying does so too. */
void constraints_tell_filter(const struct constraints *constraints);
enum restraint constraints_restraint(const struct constraints *constraints);
