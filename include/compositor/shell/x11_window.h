/* X11 windows. The game's stands at 0,0, so X11's coordinates are the game's. */
#pragma once

#include <xcb/xcb.h>

#include "compositor/shell/window.h"
#include "compositor/shell/x11_guard.h"

struct wlr_xwayland_surface;

enum { X11_TYPE_COUNT = 11 };

struct x11_windows {
	struct windows *all;
	struct wl_list list; // mapped or not
	struct x11_guard *guard;
	struct wlr_xwayland *wlr; // NULL if Xwayland is not installed
	xcb_atom_t emulated_mode_atom, ping_atom, type_atoms[X11_TYPE_COUNT];
};

/* Call it each time that the X server has started. */
void x11_windows_learn_atoms(struct x11_windows *windows, xcb_connection_t *connection);
void x11_windows_add(struct x11_windows *windows, struct wlr_xwayland_surface *wlr);
/* For what wlroots has no signal for. */
void x11_windows_watch_event(struct x11_windows *windows, const xcb_generic_event_t *event);
/* The least screen that holds the output, the size asked of the game, and each managed window. */
struct size x11_windows_extent(const struct x11_windows *windows);
