/*
 * Windows of both kinds. The newest that stands alone is the game's and fills the output; those
 * that float show above it, in its coordinates.
 */
#pragma once

#include <wlr/types/wlr_compositor.h>

#include "app/server.h"

struct window;

struct window_kind {
	const char *name;
	bool stretched; // its one surface covers the frame, whatever size it has
	const char *(*title)(const struct window *window);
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
	struct server *server;
	const struct window_kind *kind;
	struct wlr_surface *surface; // NULL unless mapped
	struct wl_list link;         // server.windows
	bool floats;
	bool takes_focus;
};

void window_map(struct window *window, struct wlr_surface *surface);
void window_unmap(struct window *window);

/* Whether a window of a fixed size is more likely a message box than the game. */
bool window_is_message(const struct server *server, struct size fixed_px);
/* The size that the game's window is asked to have. */
struct size windows_wanted_size(const struct server *server);
/* The corner that centres a floating window on the game. */
struct point window_centred(const struct window *window, struct size size_px);

/* Both return NULL without a window. */
struct window *windows_main(const struct server *server);
struct window *windows_focused(const struct server *server);
/* Whether one of the game's own popup menus is open. */
bool windows_have_menu(const struct server *server);
void windows_refit(struct server *server);
/* Gives the keyboard to the window that should have it, or to none while focus is lost. */
void windows_apply_focus(struct server *server);

struct xdg_shell *xdg_shell_create(struct server *server);
void xdg_shell_destroy(struct xdg_shell *shell);

/* Xwayland itself starts when the first client connects. */
struct xwayland *xwayland_create(struct server *server);
void xwayland_destroy(struct xwayland *xwayland);
/* The value for DISPLAY, or NULL if Xwayland is not installed. */
const char *xwayland_display(struct xwayland *xwayland);

/* Pings a game that has gone silent. Call it when there is input for the game. */
void watchdog_probe(struct server *server);
/* Whether the game has stopped reading its input. */
bool watchdog_is_alarmed(const struct server *server);
