/*
 * Keeps Xwayland from blocking the event loop. wlroots' window manager waits in libxcb for each
 * reply and meanwhile reads no Wayland socket. A burst of windows fills Xwayland's, Xwayland waits
 * for room, and neither goes on. So its socket gets all the room allowed, and a wait that lasts
 * five seconds all the same is ended, with Xwayland.
 */
#pragma once

#include <wayland-server-core.h>

struct wlr_xwayland;

struct x11_guard {
	struct wlr_xwayland *const *xwayland;
	struct wl_event_loop *loop;
	struct wl_event_source *until_idle; // while it is armed
};

/* Takes the socket that Xwayland will write to. */
void x11_guard_widen(int wayland_fd);
/* Call it before what may wait for Xwayland. It is disarmed when the event loop is next idle. */
void x11_guard_arm(struct x11_guard *guard);
void x11_guard_disarm(struct x11_guard *guard);
