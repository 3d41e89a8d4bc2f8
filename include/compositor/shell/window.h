/*
 * Windows of both kinds. The topmost with the game's role fills the output. Those above it float,
 * in its coordinates, and never change its size.
 */
#pragma once

#include <wlr/types/wlr_compositor.h>

#include "compositor/base/platform.h"

struct window;

enum window_role {
	WINDOW_GAME,
	WINDOW_DIALOG,  // takes the keyboard when it opens
	WINDOW_PALETTE, // takes the keyboard only when it is clicked or asks for it
	WINDOW_MENU,    // stops edge scrolling
	WINDOW_NOTICE,  // a tooltip or the like, which stays where it was put
};

struct window_kind {
	const char *name;
	bool stretched; // its one surface covers the frame, whatever size it has
	const char *(*title)(const struct window *window);
	/* Its X11 class or app id, or NULL. */
	const char *(*class_name)(const struct window *window);
	/* Its owner, or -1 if that is not known. */
	pid_t (*pid)(const struct window *window);
	/* Its place in the game's coordinates. */
	struct rect (*frame)(const struct window *window);
	/* Visits its surfaces, lowest first, at their offsets from the frame's corner. */
	void (*each_surface)(struct window *window, wlr_surface_iterator_func_t visit, void *data);
	/* Tells it the size or place that it should now have. */
	void (*refit)(struct window *window);
	void (*activate)(struct window *window, bool active);
	/* Asks it to close. */
	void (*close)(struct window *window);
	/* Whether a menu that is no window of its own is open on it. May be NULL. */
	bool (*shows_menu)(const struct window *window);
	void (*ping)(struct window *window);
	bool (*owes_pong)(const struct window *window);
};

struct window {
	struct windows *all;
	const struct window_kind *kind;
	struct wlr_surface *surface; // NULL unless mapped
	struct wl_list link;         // windows.mapped
	enum window_role role;
	uint64_t focused_us; // when it last earned the keyboard; 0 if never
};

struct windows {
	struct platform *platform;
	struct wl_list mapped; // bottom first
	struct window *activated;
	uint64_t last_press_us; // of a key or button: a menu opens in answer to one
	struct size output_px;  // logical
	struct size wanted_px;  // the size that the game's window is asked to have
	struct {
		pid_t pid;
		int count;
		uint64_t last_us;
	} openings; // how many windows one program has opened, each soon after the last
};

/*
 * Call it when a window for the game opens. Returns true if that window must not be resized: some
 * programs answer each resize with a new window, and would do so for ever.
 */
bool window_note_opening(struct window *window);
void window_map(struct window *window, struct wlr_surface *surface);
void window_unmap(struct window *window);
/* Honours its request to be activated. */
void window_raise(struct window *window);
/* A hook for a change of its title. */
void window_note_renaming(void *window, void *data);
/* A button is going down on it. */
void window_note_click(struct window *window);
/* Where its frame shows: a floating window is moved and shrunk to lie within the game's. */
struct rect window_shown_rect(const struct window *window, const struct window *main);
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
/* The dialog over the game that has the focus, or NULL. */
struct window *windows_dialog(const struct windows *windows);
/* Whether one of the game's own popup menus is open. */
bool windows_have_menu(const struct windows *windows);
/* Whether a window of a fixed size is more likely a message box than the game. */
bool windows_take_as_message(const struct windows *windows, struct size fixed_px);
