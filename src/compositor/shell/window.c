#include "compositor/shell/window.h"

#include <math.h>

#include "compositor/output/output.h"
#include "compositor/seat/seat.h"
#include "ipc/ipc.h"

static const struct size SMALLEST_GAME_PX = {640, 400};
static const struct size NO_OUTPUT_PX = {1280, 720};

struct window *windows_main(const struct server *server) {
	struct window *lowest = NULL;
	struct window *window;
	wl_list_for_each_reverse (window, &server->windows, link) {
		if (!window->floats) {
			return window;
		}
		lowest = window;
	}
	return lowest;
}

struct window *windows_focused(const struct server *server) {
	struct window *window;
	wl_list_for_each_reverse (window, &server->windows, link) {
		if (window->takes_focus) {
			return window;
		}
	}
	return NULL;
}

bool windows_have_menu(const struct server *server) {
	const struct window *window;
	wl_list_for_each (window, &server->windows, link) {
		if (window->kind->shows_menu(window)) {
			return true;
		}
	}
	return false;
}

bool window_is_message(const struct server *server, struct size fixed_px) {
	return fixed_px.width > 0 && windows_main(server) &&
		(fixed_px.width < SMALLEST_GAME_PX.width || fixed_px.height < SMALLEST_GAME_PX.height);
}

struct size windows_wanted_size(const struct server *server) {
	struct size asked_px = server_settings(server)->picture.size_px;
	if (asked_px.width > 0) {
		return asked_px;
	}
	return server_output(server) ? server_output_logical_px(server) : NO_OUTPUT_PX;
}

struct point window_centred(const struct window *window, struct size size_px) {
	const struct window *main = windows_main(window->server);
	if (!main || main == window) {
		return (struct point){0, 0};
	}
	struct rect game = main->kind->frame(main);
	return (struct point){fmax(0, floor((game.width - size_px.width) / 2)),
		fmax(0, floor((game.height - size_px.height) / 2))};
}

/* Without an output they keep their size, for when it comes back. */
void windows_refit(struct server *server) {
	struct window *window;
	wl_list_for_each (window, &server->windows, link) {
		if (server_output(server)) {
			window->kind->refit(window);
		}
	}
}

void windows_apply_focus(struct server *server) {
	struct window *old = server->activated;
	struct window *window =
		filter_facts(server->filter)->focus_loss ? NULL : windows_focused(server);
	if (window == old) {
		return;
	}
	server->activated = window;
	if (old && old->surface) {
		// Xwayland must read the last releases before it hears of this, on another connection.
		wl_client_flush(wl_resource_get_client(old->surface->resource));
		old->kind->activate(old, false);
	}
	if (window) {
		window->kind->activate(window, true);
	}
	keyboard_focus(server->keyboard, window ? window->surface : NULL);
}

static void announce_main(struct server *server, const struct window *old_main) {
	const struct window *main = windows_main(server);
	if (main != old_main) {
		ipc_publish_game(server->ipc, main ? GAME_WINDOW : GAME_WINDOW_GONE, 0);
	}
}

void window_map(struct window *window, struct wlr_surface *surface) {
	struct server *server = window->server;
	const struct window *old_main = windows_main(server);
	window->surface = surface;
	wl_list_insert(server->windows.prev, &window->link);
	server_update(server);
	announce_main(server, old_main);
}

void window_unmap(struct window *window) {
	struct server *server = window->server;
	const struct window *old_main = windows_main(server);
	if (!window->surface) {
		return;
	}
	window->surface = NULL;
	wl_list_remove(&window->link);
	server_update(server);
	announce_main(server, old_main);
}
