/* The X server. */
#pragma once

#include "compositor/shell/window.h"

/* Xwayland itself starts when the first client connects. */
struct xwayland *xwayland_create(struct windows *windows);
void xwayland_destroy(struct xwayland *xwayland);
/* The value for DISPLAY, or NULL if Xwayland is not installed. */
const char *xwayland_display(const struct xwayland *xwayland);
/* Makes X11's screen hold the output and every window. A rate of 0 means that none is known. */
void xwayland_fit_screen(struct xwayland *xwayland, int32_t refresh_mhz);
/* The child that wlroots starts Xwayland through, and fails if it cannot wait for; else 0. */
pid_t xwayland_starter_pid(const struct xwayland *xwayland);
