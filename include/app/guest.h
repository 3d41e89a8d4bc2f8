/* What a desktop is told of the game, and what its request to close our window does. */
#pragma once

#include "compositor/output/output.h"
#include "compositor/shell/window.h"

struct guest {
	struct window_label label; // as the host has it
	uint64_t asked_us;         // when the game was last asked to close; 0 if never
};

/* `nested` and `window` may be NULL. */
void guest_describe(
	struct guest *guest, struct nested *nested, const struct window *window, bool stays_awake);
/* The first request goes on to the game, which may ask to save. Returns whether it must be ended.
 */
bool guest_follow_closing(
	struct guest *guest, struct outputs *outputs, const struct windows *windows);
