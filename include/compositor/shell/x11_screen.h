/*
 * The one output that Xwayland is shown, in place of the real ones. X11's pointer cannot leave its
 * screen, so this one is large enough for every window. It is also upright, since Xwayland lists
 * a turned screen's video modes unturned.
 */
#pragma once

#include <wayland-server-core.h>

#include "compositor/base/platform.h"

struct wlr_xwayland;

struct x11_screen {
	const struct platform *platform;
	struct wlr_xwayland *const *xwayland;
	struct wl_global *global;
	struct wl_list resources;
	struct size size_px;
	int32_t refresh_mhz;
};

void x11_screen_init(struct x11_screen *screen, const struct platform *platform,
	struct wlr_xwayland *const *xwayland);
/* Call it once Xwayland has gone. */
void x11_screen_finish(struct x11_screen *screen);
void x11_screen_resize(struct x11_screen *screen, struct size size_px, int32_t refresh_mhz);
