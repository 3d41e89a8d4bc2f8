#include "compositor/shell/xdg_shell.h"

#include <wlr/types/wlr_server_decoration.h>
#include <wlr/types/wlr_xdg_activation_v1.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>

#include "util/memory.h"
#include "util/wlroots_compat.h"

struct xdg_shell {
	struct windows *windows;
	struct hooks hooks;
};

struct toplevel {
	struct window window;
	struct wlr_xdg_toplevel *wlr;
	struct wlr_xdg_toplevel_decoration_v1 *decoration;
	struct hooks hooks, decoration_hooks;
	bool keeps_own_size;
};

struct popup {
	struct wlr_xdg_popup *wlr;
	struct hooks hooks;
};

static struct wlr_xdg_toplevel *wlr_of(const struct window *window) {
	return ((const struct toplevel *)window)->wlr;
}

/* 0x0 unless it can have only one size. */
static struct size fixed_size(const struct wlr_xdg_toplevel *toplevel) {
	const struct wlr_xdg_toplevel_state *state = &toplevel->current;
	bool fixed = state->min_width == state->max_width && state->min_height == state->max_height;
	return fixed && !toplevel->requested.fullscreen
		? (struct size){state->max_width, state->max_height}
		: (struct size){0, 0};
}

/* The window's methods */

static const char *title(const struct window *window) {
	return wlr_of(window)->title;
}

static const char *class_name(const struct window *window) {
	return wlr_of(window)->app_id;
}

static pid_t pid(const struct window *window) {
	pid_t owner = 0;
	wl_client_get_credentials(wl_resource_get_client(wlr_of(window)->resource), &owner, NULL, NULL);
	return owner > 0 ? owner : -1;
}

static struct rect frame(const struct window *window) {
	struct wlr_box box = compat_xdg_geometry(wlr_of(window)->base);
	struct point corner = window->role != WINDOW_GAME
		? window_centred(window, (struct size){box.width, box.height})
		: (struct point){0, 0};
	return (struct rect){corner.x, corner.y, box.width, box.height};
}

struct shifted_visit {
	wlr_surface_iterator_func_t visit;
	void *data;
	struct wlr_box geometry;
};

static void visit_shifted(struct wlr_surface *surface, int x, int y, void *data) {
	const struct shifted_visit *shifted = data;
	shifted->visit(surface, x - shifted->geometry.x, y - shifted->geometry.y, shifted->data);
}

static void each_surface(struct window *window, wlr_surface_iterator_func_t visit, void *data) {
	struct wlr_xdg_surface *base = wlr_of(window)->base;
	wlr_xdg_surface_for_each_surface(base, visit_shifted,
		&(struct shifted_visit){
			.visit = visit, .data = data, .geometry = compat_xdg_geometry(base)});
}

static void configure(struct toplevel *toplevel) {
	struct wlr_xdg_toplevel *wlr = toplevel->wlr;
	if (!wlr->base->initialized) {
		return;
	}
	bool fills = !wlr->parent && fixed_size(wlr).width == 0 &&
		(wlr->requested.fullscreen || !toplevel->keeps_own_size);
	struct size size = fills ? toplevel->window.all->wanted_px : (struct size){0, 0};
	wlr_xdg_toplevel_set_size(wlr, (int32_t)size.width, (int32_t)size.height);
	wlr_xdg_toplevel_set_fullscreen(wlr, fills && wlr->requested.fullscreen);
	wlr_xdg_toplevel_set_maximized(wlr, fills && !wlr->requested.fullscreen);
	if (toplevel->decoration) {
		// The server's decoration is none at all.
		wlr_xdg_toplevel_decoration_v1_set_mode(
			toplevel->decoration, WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
	}
}

static void refit(struct window *window) {
	const struct wlr_xdg_toplevel_configure *asked = &wlr_of(window)->scheduled;
	struct size size = window->all->wanted_px;
	if (asked->width > 0 && (asked->width != size.width || asked->height != size.height)) {
		configure((struct toplevel *)window);
	}
}

static void activate(struct window *window, bool active) {
	wlr_xdg_toplevel_set_activated(wlr_of(window), active);
}

static void ask_to_close(struct window *window) {
	wlr_xdg_toplevel_send_close(wlr_of(window));
}

static bool shows_menu(const struct window *window) {
	const struct wlr_xdg_popup *popup;
	wl_list_for_each (popup, &wlr_of(window)->base->popups, link) {
		if (popup->seat && popup->base->surface->mapped) {
			return true;
		}
	}
	return false;
}

static void ping(struct window *window) {
	wlr_xdg_surface_ping(wlr_of(window)->base);
}

static bool owes_pong(const struct window *window) {
	return wlr_of(window)->base->client->ping_serial != 0;
}

static const struct window_kind kind = {.name = "wayland",
	.stretched = false,
	.title = title,
	.class_name = class_name,
	.pid = pid,
	.frame = frame,
	.each_surface = each_surface,
	.refit = refit,
	.activate = activate,
	.close = ask_to_close,
	.shows_menu = shows_menu,
	.ping = ping,
	.owes_pong = owes_pong};

/* Toplevels */

static void handle_toplevel_request(void *owner, void *data) {
	configure(owner);
}

static void handle_toplevel_commit(void *owner, void *data) {
	struct toplevel *toplevel = owner;
	if (toplevel->wlr->base->initial_commit) {
		toplevel->keeps_own_size = !toplevel->wlr->parent && window_note_opening(&toplevel->window);
		configure(toplevel);
	}
}

static void handle_toplevel_map(void *owner, void *data) {
	struct toplevel *toplevel = owner;
	struct window *window = &toplevel->window;
	bool floats =
		toplevel->wlr->parent || windows_take_as_message(window->all, fixed_size(toplevel->wlr));
	window->role = floats ? WINDOW_DIALOG : WINDOW_GAME;
	window_map(window, toplevel->wlr->base->surface);
}

static void handle_toplevel_unmap(void *owner, void *data) {
	window_unmap(owner);
}

static void handle_decoration_destroy(void *owner, void *data) {
	struct toplevel *toplevel = owner;
	hooks_clear(&toplevel->decoration_hooks);
	toplevel->decoration = NULL;
}

static void handle_toplevel_destroy(void *owner, void *data) {
	struct toplevel *toplevel = owner;
	window_unmap(&toplevel->window);
	hooks_clear(&toplevel->decoration_hooks);
	hooks_clear(&toplevel->hooks);
	toplevel->wlr->base->data = NULL;
	free(toplevel);
}

static void handle_new_toplevel(void *owner, void *data) {
	struct xdg_shell *shell = owner;
	struct wlr_xdg_toplevel *wlr = data;
	struct wlr_surface *surface = wlr->base->surface;
	struct toplevel *toplevel = allocate(sizeof *toplevel);
	toplevel->window = (struct window){.all = shell->windows, .kind = &kind};
	toplevel->wlr = wlr;
	wlr->base->data = toplevel;
	struct hooks *hooks = &toplevel->hooks;
	hooks_add(hooks, &surface->events.commit, handle_toplevel_commit, toplevel);
	hooks_add(hooks, &surface->events.map, handle_toplevel_map, toplevel);
	hooks_add(hooks, &surface->events.unmap, handle_toplevel_unmap, toplevel);
	hooks_add(hooks, &wlr->events.request_fullscreen, handle_toplevel_request, toplevel);
	hooks_add(hooks, &wlr->events.request_maximize, handle_toplevel_request, toplevel);
	hooks_add(hooks, &wlr->events.set_parent, handle_toplevel_request, toplevel);
	hooks_add(hooks, &wlr->events.set_title, window_note_renaming, &toplevel->window);
	hooks_add(hooks, &wlr->events.destroy, handle_toplevel_destroy, toplevel);
}

static void handle_new_decoration(void *owner, void *data) {
	struct wlr_xdg_toplevel_decoration_v1 *decoration = data;
	struct toplevel *toplevel = decoration->toplevel->base->data;
	struct hooks *hooks = &toplevel->decoration_hooks;
	hooks_clear(hooks);
	toplevel->decoration = decoration;
	hooks_add(hooks, &decoration->events.request_mode, handle_toplevel_request, toplevel);
	hooks_add(hooks, &decoration->events.destroy, handle_decoration_destroy, toplevel);
	configure(toplevel);
}

/* Popups */

static struct toplevel *root_of(const struct wlr_xdg_popup *popup) {
	struct wlr_xdg_surface *parent =
		popup->parent ? wlr_xdg_surface_try_from_wlr_surface(popup->parent) : NULL;
	while (parent && parent->role == WLR_XDG_SURFACE_ROLE_POPUP) {
		parent = parent->popup && parent->popup->parent
			? wlr_xdg_surface_try_from_wlr_surface(parent->popup->parent)
			: NULL;
	}
	return parent ? parent->data : NULL;
}

static void handle_popup_reposition(void *owner, void *data) {
	struct popup *popup = owner;
	const struct toplevel *root = root_of(popup->wlr);
	if (!popup->wlr->base->initialized) {
		return;
	}
	const struct window *main =
		root && root->window.surface ? windows_main(root->window.all) : NULL;
	if (main) {
		struct rect game = main->kind->frame(main);
		struct rect place = frame(&root->window);
		struct wlr_box geometry = compat_xdg_geometry(root->wlr->base);
		wlr_xdg_popup_unconstrain_from_box(popup->wlr,
			&(struct wlr_box){(int)(game.x - place.x) + geometry.x,
				(int)(game.y - place.y) + geometry.y, (int)game.width, (int)game.height});
	}
	wlr_xdg_surface_schedule_configure(popup->wlr->base);
}

static void handle_popup_commit(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->base->initial_commit) {
		handle_popup_reposition(popup, NULL);
	}
}

static void handle_popup_destroy(void *owner, void *data) {
	struct popup *popup = owner;
	hooks_clear(&popup->hooks);
	free(popup);
}

static void handle_new_popup(void *owner, void *data) {
	struct popup *popup = allocate(sizeof *popup);
	popup->wlr = data;
	hooks_add(&popup->hooks, &popup->wlr->base->surface->events.commit, handle_popup_commit, popup);
	hooks_add(&popup->hooks, &popup->wlr->events.reposition, handle_popup_reposition, popup);
	hooks_add(&popup->hooks, &popup->wlr->events.destroy, handle_popup_destroy, popup);
}

static void handle_request_activate(void *owner, void *data) {
	const struct wlr_xdg_activation_v1_request_activate_event *event = data;
	const struct wlr_xdg_toplevel *wlr = wlr_xdg_toplevel_try_from_wlr_surface(event->surface);
	if (wlr && wlr->base->data) {
		window_raise(wlr->base->data);
	}
}

struct xdg_shell *xdg_shell_create(struct windows *windows) {
	struct wl_display *display = windows->platform->display;
	struct xdg_shell *shell = allocate(sizeof *shell);
	shell->windows = windows;
	struct wlr_xdg_shell *wlr = wlr_xdg_shell_create(display, 5);
	wlr->ping_timeout = 0; // a ping stays open until it is answered
	hooks_add(&shell->hooks, &wlr->events.new_toplevel, handle_new_toplevel, shell);
	hooks_add(&shell->hooks, &wlr->events.new_popup, handle_new_popup, shell);
	hooks_add(&shell->hooks, &wlr_xdg_activation_v1_create(display)->events.request_activate,
		handle_request_activate, shell);

	struct wlr_xdg_decoration_manager_v1 *decorations =
		wlr_xdg_decoration_manager_v1_create(display);
	hooks_add(
		&shell->hooks, &decorations->events.new_toplevel_decoration, handle_new_decoration, shell);
	wlr_server_decoration_manager_set_default_mode(
		wlr_server_decoration_manager_create(display), WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
	return shell;
}

void xdg_shell_destroy(struct xdg_shell *shell) {
	hooks_clear(&shell->hooks);
	free(shell);
}
