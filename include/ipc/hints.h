/* The Wayland extension tapbooth_hints_v1: holds, exempt regions and the mode, as objects. */
#pragma once

#include <wayland-server-core.h>

#include "core/filter.h"

struct hints_global {
	struct filter *filter;
	struct wl_list regions; // struct hint.link, oldest first
	struct wl_list modes;   // struct hint.link, latest first
};

/* It lasts as long as the display's clients. */
void hints_init(struct hints_global *global, struct wl_display *display, struct filter *filter);
