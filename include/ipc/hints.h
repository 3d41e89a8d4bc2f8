/* The Wayland extension tapbooth_hints_v1: holds, exempt regions and the mode, as objects. */
#pragma once

struct hints_global;
struct server;
struct wl_display;

/* Returns NULL when out of memory. */
struct hints_global *hints_create(struct server *server, struct wl_display *display);
/* Call it after the display's clients are gone. */
void hints_destroy(struct hints_global *global);
