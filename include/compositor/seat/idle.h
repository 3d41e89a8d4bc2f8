/* Blanks the screen when nobody plays, unless the game may object and does. */
#pragma once

#include "compositor/output/output.h"

struct idle {
	struct outputs *outputs;
	const struct filter *filter;
	struct wlr_idle_inhibit_manager_v1 *inhibitors;
	struct wl_event_source *timer;
	struct hooks hooks;
	bool is_switched_off;
};

void idle_init(struct idle *idle, struct outputs *outputs, const struct filter *filter);
void idle_finish(struct idle *idle);
/* Whether the game may keep the screen awake, and does. */
bool idle_is_inhibited(const struct idle *idle);
/* Starts the wait anew, and wakes the screen unless it is switched off. */
void idle_reset(struct idle *idle);
/* For a power button or a lid. No touch undoes it, since the tablet may be in a bag. */
void idle_switch_screen(struct idle *idle, bool lit);
