#include "compositor/shell/window.h"

#include <math.h>

#include "util/clock.h"

enum { FLOATING_MAX = 32 };
// Many games open a window two or three times as they start, and can still be resized.
enum { RESIZED_OPENINGS_MAX = 4, REOPENS_WITHIN_US = 5000000 };

static const struct size SMALLEST_GAME_PX = {640, 400};
static const struct size NO_OUTPUT_PX = {1280, 720};

/* Without a game's window a dialog stands in, such as a launcher's or an error's. */
struct window *windows_main(const struct windows *windows) {
	struct window *stand_in = NULL;
	int depth = 0;
	struct window *window;
	wl_list_for_each_reverse (window, &windows->mapped, link) {
		if (window->role == WINDOW_GAME) {
			return window;
		}
		if (depth++ <= FLOATING_MAX &&
			(window->role == WINDOW_DIALOG || window->role == WINDOW_PALETTE)) {
			stand_in = window;
		}
	}
	return stand_in;
}

struct window *windows_focused(const struct windows *windows) {
	struct window *main = windows_main(windows);
	struct window *focused = main;
	struct window *window;
	wl_list_for_each_reverse (window, &windows->mapped, link) {
		if (!main || window == main) {
			break;
		}
		focused = window->focused_us > focused->focused_us ? window : focused;
	}
	return focused;
}

struct window *windows_dialog(const struct windows *windows) {
	struct window *focused = windows_focused(windows);
	return focused != windows_main(windows) && focused->role == WINDOW_DIALOG ? focused : NULL;
}

bool windows_have_menu(const struct windows *windows) {
	const struct window *window;
	wl_list_for_each (window, &windows->mapped, link) {
		if (window->role == WINDOW_MENU ||
			(window->kind->shows_menu && window->kind->shows_menu(window))) {
			return true;
		}
	}
	return false;
}

bool windows_take_as_message(const struct windows *windows, struct size fixed_px) {
	return fixed_px.width > 0 && windows_main(windows) &&
		(fixed_px.width < SMALLEST_GAME_PX.width || fixed_px.height < SMALLEST_GAME_PX.height);
}

struct rect window_shown_rect(const struct window *window, const struct window *main) {
	struct rect frame = window->kind->frame(window);
	struct rect game = main->kind->frame(main);
	if (window == main || window->role == WINDOW_NOTICE || rect_empty(frame)) {
		return frame;
	}
	double scale = fmin(1, fmin(game.width / frame.width, game.height / frame.height));
	struct size size = {fmax(1, round(frame.width * scale)), fmax(1, round(frame.height * scale))};
	struct point corner =
		scale < 1 ? window_centred(window, size) : (struct point){frame.x, frame.y};
	return (struct rect){clamp(corner.x, game.x, game.x + game.width - size.width),
		clamp(corner.y, game.y, game.y + game.height - size.height), size.width, size.height};
}

struct point window_centred(const struct window *window, struct size size_px) {
	const struct window *main = windows_main(window->all);
	if (!main || main == window) {
		return (struct point){0, 0};
	}
	struct rect game = main->kind->frame(main);
	return (struct point){fmax(0, floor((game.width - size_px.width) / 2)),
		fmax(0, floor((game.height - size_px.height) / 2))};
}

void windows_fit(struct windows *windows, struct size output_px, struct size asked_px) {
	struct size wanted_px = asked_px.width > 0 ? asked_px : output_px;
	if (output_px.width == 0 ||
		(size_equal(output_px, windows->output_px) && size_equal(wanted_px, windows->wanted_px))) {
		return;
	}
	windows->output_px = output_px;
	windows->wanted_px = wanted_px;
	struct window *window;
	wl_list_for_each (window, &windows->mapped, link) {
		window->kind->refit(window);
	}
}

bool windows_activate(struct windows *windows, struct window *window) {
	struct window *old = windows->activated;
	if (window == old) {
		return false;
	}
	windows->activated = window;
	if (old && old->surface) {
		// Xwayland must read the last releases before it hears of this, on another connection.
		wl_client_flush(wl_resource_get_client(old->surface->resource));
		old->kind->activate(old, false);
	}
	if (window) {
		window->kind->activate(window, true);
	}
	return true;
}

void windows_init(struct windows *windows, struct platform *platform) {
	*windows = (struct windows){.platform = platform, .wanted_px = NO_OUTPUT_PX};
	wl_list_init(&windows->mapped);
}

/* wlroots' scene takes cubic time over a pile of windows, so the oldest go behind the game. */
static void limit_pile(struct windows *windows) {
	const struct window *main = windows_main(windows);
	int count = 0;
	for (struct wl_list *link = windows->mapped.prev; main && link != &main->link;
		link = link->prev) {
		if (++count > FLOATING_MAX) {
			wl_list_remove(link);
			wl_list_insert(&windows->mapped, link);
			return;
		}
	}
}

bool window_note_opening(struct window *window) {
	struct windows *all = window->all;
	pid_t pid = window->kind->pid(window);
	uint64_t now_us = clock_now_us();
	bool follows = pid == all->openings.pid && now_us - all->openings.last_us < REOPENS_WITHIN_US;
	all->openings.count = follows ? all->openings.count + 1 : 1;
	all->openings.pid = pid;
	all->openings.last_us = now_us;
	return all->openings.count > RESIZED_OPENINGS_MAX;
}

void window_map(struct window *window, struct wlr_surface *surface) {
	bool takes_focus = window->role == WINDOW_GAME || window->role == WINDOW_DIALOG;
	window->focused_us = takes_focus ? clock_now_us() : 0;
	window->surface = surface;
	wl_list_insert(window->all->mapped.prev, &window->link);
	limit_pile(window->all);
	platform_note_change(window->all->platform);
}

static void give_focus(struct window *window) {
	window->focused_us = clock_now_us();
	platform_note_change(window->all->platform);
}

void window_raise(struct window *window) {
	// The game's window must not cover, or take the keyboard from, a dialog that is open above it.
	const struct window *focused = windows_focused(window->all);
	bool is_main = window == windows_main(window->all);
	if (!window->surface || (is_main && focused->role == WINDOW_DIALOG)) {
		return;
	}
	if (!is_main) {
		wl_list_remove(&window->link);
		wl_list_insert(window->all->mapped.prev, &window->link);
	}
	give_focus(window);
}

void window_note_renaming(void *window, void *data) {
	platform_note_change(((struct window *)window)->all->platform);
}

void window_note_click(struct window *window) {
	const struct window *focused = windows_focused(window->all);
	bool can_type = window->role != WINDOW_MENU && window->role != WINDOW_NOTICE;
	if (can_type && focused && window != focused &&
		(window->role == WINDOW_PALETTE || focused->role == WINDOW_PALETTE)) {
		give_focus(window);
	}
}

void window_unmap(struct window *window) {
	struct windows *windows = window->all;
	if (!window->surface) {
		return;
	}
	bool had_input = window == windows->activated || window == windows_main(windows);
	window->surface = NULL;
	wl_list_remove(&window->link);
	platform_note_change(windows->platform);
	// Held buttons must go up while its surface can still be told.
	if (had_input) {
		platform_step_now(windows->platform);
	}
	if (window == windows->activated) {
		windows->activated = NULL;
	}
}
