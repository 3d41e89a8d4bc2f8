/* Blanks the screen when nobody plays, unless the game objects. */
#pragma once

#include "compositor/output/output.h"

struct idle {
	struct outputs *outputs;
	const struct filter *filter;
	struct wlr_idle_inhibit_manager_v1 *inhibitors;
	struct wl_event_source *timer;
};

void idle_init(struct idle *idle, struct outputs *outputs, const struct filter *filter);
void idle_finish(struct idle *idle);
/* Starts the wait anew, and wakes the screen. */
void idle_reset(struct idle *idle);
