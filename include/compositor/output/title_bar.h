/* A bar above the window, for a host that draws none. It lies outside the output. */
#pragma once

#include "compositor/output/host.h"

enum { TITLE_BAR_HEIGHT_PX = 32 };

enum title_bar_part { TITLE_BAR_GRIP, TITLE_BAR_MAXIMISE, TITLE_BAR_CLOSE };

struct title_bar {
	const struct host *host;
	struct wl_surface *surface, *cursor; // NULL until first needed
	struct wl_subsurface *subsurface;
	struct wl_buffer *buffer, *cursor_buffer;
	int width_px, scale; // as drawn; widths are the host's logical pixels
};

/* A width of 0 hides it. It changes with the window's next commit. */
void title_bar_show(struct title_bar *bar, struct wl_surface *window, int width_px, int scale);
void title_bar_finish(struct title_bar *bar);

enum title_bar_part title_bar_part_at(const struct title_bar *bar, double x_px);
/* The game may have hidden the host's cursor. */
void title_bar_show_cursor(struct title_bar *bar, struct wl_pointer *pointer, uint32_t serial);
