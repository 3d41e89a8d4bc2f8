#include "compositor/shell/window.h"

#include <math.h>

static const struct size SMALLEST_GAME_PX = {640, 400};
static const struct size NO_OUTPUT_PX = {1280, 720};

struct window *windows_main(const struct windows *windows) {
	struct window *lowest = NULL;
	struct window *window;
	wl_list_for_each_reverse (window, &windows->mapped, link) {
		if (!window->floats) {
			return window;
		}
		lowest = window;
	}
	return lowest;
}

struct window *windows_focused(const struct windows *windows) {
	struct window *window;
	wl_list_for_each_reverse (window, &windows->mapped, link) {
		if (window->takes_focus) {
			return window;
		}
	}
	return NULL;
}

bool windows_have_menu(const struct windows *windows) {
	const struct window *window;
	wl_list_for_each (window, &windows->mapped, link) {
		if (window->kind->shows_menu(window)) {
			return true;
		}
	}
	return false;
}

bool windows_take_as_message(const struct windows *windows, struct size fixed_px) {
	return fixed_px.width > 0 && windows_main(windows) &&
		(fixed_px.width < SMALLEST_GAME_PX.width || fixed_px.height < SMALLEST_GAME_PX.height);
}

struct rect windows_bounds(const struct windows *windows) {
	const struct window *main = windows_main(windows);
	struct rect bounds_px = {0};
	const struct window *window;
	wl_list_for_each_reverse (window, &windows->mapped, link) {
		bounds_px = rect_union(bounds_px, window->kind->frame(window));
		if (window == main) {
			break;
		}
	}
	return bounds_px;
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

void window_map(struct window *window, struct wlr_surface *surface) {
	window->surface = surface;
	wl_list_insert(window->all->mapped.prev, &window->link);
	platform_note_change(window->all->platform);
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
