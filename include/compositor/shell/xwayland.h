/* X11 windows. The game's stands at 0,0, so X11's coordinates are the game's. */
#pragma once

#include "compositor/shell/window.h"

/* Xwayland itself starts when the first client connects. */
struct xwayland *xwayland_create(struct windows *windows);
void xwayland_destroy(struct xwayland *xwayland);
/* The value for DISPLAY, or NULL if Xwayland is not installed. */
const char *xwayland_display(struct xwayland *xwayland);
