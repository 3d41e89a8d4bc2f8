/*
 * Windows of both kinds. The newest that stands alone is the game's and fills the output; those
 * that float show above it, in its coordinates.
 */
#pragma once

#include <wlr/types/wlr_compositor.h>

#include "compositor/base/platform.h"

struct window;

struct window_kind {
	const char *name;
	bool stretched; // its one surface covers the frame, whatever size it has
	const char *(*title)(const struct window *window);
	/* Its owner, or -1 if that is not known. */
	pid_t (*pid)(const struct window *window);
	/* Its place in the game's coordinates. */
	struct rect (*frame)(const struct window *window);
	/* Visits its surfaces, lowest first, at their offsets from the frame's corner. */
	void (*each_surface)(struct window *window, wlr_surface_iterator_func_t visit, void *data);
	/* Tells it the size or place that it should now have. */
	void (*refit)(struct window *window);
	void (*activate)(struct window *window, bool active);
	bool (*shows_menu)(const struct window *window);
	void (*ping)(struct window *window);
	bool (*owes_pong)(const struct window *window);
};

struct window {
	struct windows *all;
	const struct window_kind *kind;
	struct wlr_surface *surface; // NULL unless mapped
	struct wl_list link;         // windows.mapped
	bool floats;
	bool takes_focus;
};

struct windows {
	struct platform *platform;
	struct wl_list mapped; // bottom first
	struct window *activated;
	struct size output_px; // logical
	struct size wanted_px; // the size that the game's window is asked to have
};

void window_map(struct window *window, struct wlr_surface *surface);
void window_unmap(struct window *window);
/* The corner that centres a floating window on the game. */
struct point window_centred(const struct window *window, struct size size_px);

void windows_init(struct windows *windows, struct platform *platform);
/* Tells the windows of a change. Without an output they keep their size, for when it comes back. */
void windows_fit(struct windows *windows, struct size output_px, struct size asked_px);
/* Tells that window, which may be NULL, that it has the focus. Returns whether that is news. */
bool windows_activate(struct windows *windows, struct window *window);

/* Both return NULL without a window. */
struct window *windows_main(const struct windows *windows);
struct window *windows_focused(const struct windows *windows);
/* All that shows: the game's window and those above it. */
struct rect windows_bounds(const struct windows *windows);
/* Whether one of the game's own popup menus is open. */
bool windows_have_menu(const struct windows *windows);
/* Whether a window of a fixed size is more likely a message box than the game. */
bool windows_take_as_message(const struct windows *windows, struct size fixed_px);
