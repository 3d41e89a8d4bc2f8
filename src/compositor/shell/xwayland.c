#include "compositor/shell/xwayland.h"

#include "util/log.h"
#include "util/memory.h"
#include "util/wlroots_compat.h"
#include "util/x11.h"

struct xwayland {
	struct windows *windows;
	struct wlr_xwayland *wlr;   // NULL if it is not installed
	struct wl_list x11_windows; // mapped or not
	struct hooks hooks;
	xcb_atom_t emulated_mode_atom, ping_atom;
};

struct x11_window {
	struct window window;
	struct wlr_xwayland_surface *wlr;
	struct wl_list link;
	struct hooks hooks, surface_hooks;
	struct size chosen_px;   // a size that it asked for once it was up; 0x0 if none
	struct size emulated_px; // kept, since asking would wait for an Xwayland that may be stopped
	bool owes_pong;
};

// wlroots gives its X11 event hook no data of ours.
static struct xwayland *instance;

static struct wlr_xwayland_surface *wlr_of(const struct window *window) {
	return ((const struct x11_window *)window)->wlr;
}

/* Sizes; each is 0x0 if there is none. */

static struct size fixed_size(const struct wlr_xwayland_surface *wlr) {
	const xcb_size_hints_t *hints = wlr->size_hints;
	bool fixed = hints && !wlr->fullscreen && hints->max_width > 0 && hints->max_height > 0 &&
		hints->min_width == hints->max_width && hints->min_height == hints->max_height;
	return fixed ? (struct size){hints->max_width, hints->max_height} : (struct size){0, 0};
}

/* The video mode that the client believes it set. Xwayland scales a window of just that size. */
static struct size emulated_mode(const struct wlr_xwayland_surface *wlr) {
	xcb_connection_t *connection = wlr_xwayland_get_xwm_connection(instance->wlr);
	xcb_get_property_reply_t *reply =
		connection ? x11_property(connection, wlr->window_id, instance->emulated_mode_atom) : NULL;
	struct size size = {0, 0};
	if (reply && reply->format == 32 && reply->value_len >= 4) {
		const uint32_t *rect = xcb_get_property_value(reply);
		size = (struct size){rect[2] & INT16_MAX, rect[3] & INT16_MAX};
	}
	free(reply);
	return size;
}

static struct size game_size(const struct x11_window *x11) {
	const struct size claims[] = {
		fixed_size(x11->wlr),
		x11->emulated_px,
		x11->wlr->fullscreen ? (struct size){0, 0} : x11->chosen_px,
	};
	for (size_t i = 0; i < sizeof claims / sizeof *claims; i++) {
		if (claims[i].width > 0 && claims[i].height > 0) {
			return claims[i];
		}
	}
	return x11->window.all->wanted_px;
}

/* `size_px` is for a floating window, which may have any. */
static void place(struct x11_window *x11, struct size size_px) {
	struct point corner = {0, 0};
	if (x11->window.floats) {
		corner = window_centred(&x11->window, size_px);
	} else {
		size_px = game_size(x11);
	}
	wlr_xwayland_surface_configure(x11->wlr, (int16_t)corner.x, (int16_t)corner.y,
		(uint16_t)size_px.width, (uint16_t)size_px.height);
}

/* The window's methods */

static const char *title(const struct window *window) {
	return wlr_of(window)->title;
}

static pid_t pid(const struct window *window) {
	return wlr_of(window)->pid > 0 ? wlr_of(window)->pid : -1;
}

static struct rect frame(const struct window *window) {
	const struct wlr_xwayland_surface *wlr = wlr_of(window);
	const struct wlr_surface_state *state = &window->surface->current;
	// The buffer's size, since Xwayland stretches the surface of an emulated mode over the output.
	return (struct rect){wlr->x, wlr->y, state->buffer_width, state->buffer_height};
}

static void each_surface(struct window *window, wlr_surface_iterator_func_t visit, void *data) {
	visit(window->surface, 0, 0, data);
}

static void refit(struct window *window) {
	struct wlr_xwayland_surface *wlr = wlr_of(window);
	if (!wlr->override_redirect) {
		place((struct x11_window *)window, (struct size){wlr->width, wlr->height});
	}
}

static void activate(struct window *window, bool active) {
	struct wlr_xwayland_surface *wlr = wlr_of(window);
	wlr_xwayland_surface_activate(wlr, active);
	if (active && !wlr->override_redirect) {
		wlr_xwayland_surface_restack(wlr, NULL, XCB_STACK_MODE_ABOVE);
	}
}

static bool shows_menu(const struct window *window) {
	return wlr_of(window)->override_redirect && window != windows_main(window->all) &&
		!window->takes_focus;
}

static void ping(struct window *window) {
	struct x11_window *x11 = (struct x11_window *)window;
	for (size_t i = 0; i < x11->wlr->protocols_len; i++) {
		if (x11->wlr->protocols[i] == instance->ping_atom) {
			x11->owes_pong = true;
			wlr_xwayland_surface_ping(x11->wlr);
		}
	}
}

static bool owes_pong(const struct window *window) {
	return ((const struct x11_window *)window)->owes_pong;
}

static const struct window_kind kind = {.name = "x11",
	.stretched = true,
	.title = title,
	.pid = pid,
	.frame = frame,
	.each_surface = each_surface,
	.refit = refit,
	.activate = activate,
	.shows_menu = shows_menu,
	.ping = ping,
	.owes_pong = owes_pong};

/* Windows */

static void decide_role(struct x11_window *x11) {
	const struct wlr_xwayland_surface *wlr = x11->wlr;
	const struct windows *windows = x11->window.all;
	struct size output_px = windows->output_px;
	x11->window.floats = wlr->override_redirect ||
		(!wlr->fullscreen &&
			(wlr->parent || wlr->modal || windows_take_as_message(windows, fixed_size(wlr))));
	// Old games cover the screen with an unmanaged window. Menus and tooltips are smaller.
	x11->window.takes_focus = !wlr->override_redirect ||
		(wlr_xwayland_surface_override_redirect_wants_focus(wlr) &&
			(!windows_main(windows) ||
				(wlr->width >= output_px.width && wlr->height >= output_px.height)));
}

static void handle_map(void *owner, void *data) {
	struct x11_window *x11 = owner;
	window_map(&x11->window, x11->wlr->surface);
}

static void handle_unmap(void *owner, void *data) {
	window_unmap(owner);
}

/* Only now has wlroots read the window's properties. */
static void handle_associate(void *owner, void *data) {
	struct x11_window *x11 = owner;
	x11->emulated_px = emulated_mode(x11->wlr);
	decide_role(x11);
	refit(&x11->window);
	hooks_add(&x11->surface_hooks, &x11->wlr->surface->events.map, handle_map, x11);
	hooks_add(&x11->surface_hooks, &x11->wlr->surface->events.unmap, handle_unmap, x11);
	// wlroots maps on a commit, but Xwayland sends no second one until the first has been shown.
	if (wlr_surface_has_buffer(x11->wlr->surface)) {
		wlr_surface_map(x11->wlr->surface);
	}
}

static void handle_dissociate(void *owner, void *data) {
	struct x11_window *x11 = owner;
	window_unmap(&x11->window);
	hooks_clear(&x11->surface_hooks);
}

static void handle_request_configure(void *owner, void *data) {
	struct x11_window *x11 = owner;
	const struct wlr_xwayland_surface_configure_event *event = data;
	struct size size_px = {event->width, event->height};
	if (!x11->wlr->surface) {
		wlr_xwayland_surface_configure(x11->wlr, event->x, event->y, event->width, event->height);
		return;
	}
	if (x11->window.surface &&
		(event->width != x11->wlr->width || event->height != x11->wlr->height)) {
		x11->chosen_px = size_px;
	}
	place(x11, size_px);
}

static void handle_request_fullscreen(void *owner, void *data) {
	struct x11_window *x11 = owner;
	wlr_xwayland_surface_set_fullscreen(x11->wlr, x11->wlr->fullscreen);
	x11->chosen_px = (struct size){0, 0};
	if (x11->wlr->fullscreen && !x11->wlr->override_redirect) {
		x11->window.floats = false;
	}
	refit(&x11->window);
}

/* There is nowhere to minimise to, and a game that believes it is would stop drawing. */
static void handle_request_minimize(void *owner, void *data) {
	wlr_xwayland_surface_set_minimized(wlr_of(owner), false);
}

static void handle_set_geometry(void *owner, void *data) {
	struct window *window = owner;
	platform_note_change(window->all->platform);
}

static void handle_destroy(void *owner, void *data) {
	struct x11_window *x11 = owner;
	handle_dissociate(x11, NULL);
	hooks_clear(&x11->hooks);
	wl_list_remove(&x11->link);
	free(x11);
}

static void handle_new_surface(void *owner, void *data) {
	struct xwayland *xwayland = owner;
	struct wlr_xwayland_surface *wlr = data;
	struct x11_window *x11 = allocate(sizeof *x11);
	x11->window = (struct window){.all = xwayland->windows, .kind = &kind};
	x11->wlr = wlr;
	wl_list_insert(&xwayland->x11_windows, &x11->link);
	hooks_add(&x11->hooks, &wlr->events.associate, handle_associate, x11);
	hooks_add(&x11->hooks, &wlr->events.dissociate, handle_dissociate, x11);
	hooks_add(&x11->hooks, &wlr->events.request_configure, handle_request_configure, x11);
	hooks_add(&x11->hooks, &wlr->events.request_fullscreen, handle_request_fullscreen, x11);
	hooks_add(&x11->hooks, &wlr->events.request_minimize, handle_request_minimize, x11);
	hooks_add(&x11->hooks, &wlr->events.set_geometry, handle_set_geometry, x11);
	hooks_add(&x11->hooks, &wlr->events.destroy, handle_destroy, x11);
}

/* The X server */

static struct x11_window *find_window(xcb_window_t id) {
	struct x11_window *x11;
	wl_list_for_each (x11, &instance->x11_windows, link) {
		if (x11->wlr->window_id == id) {
			return x11;
		}
	}
	return NULL;
}

/* Watches for what wlroots has no signal for, and leaves every event to it as well. */
static compat_x11_handled watch_event(compat_x11_source *source, xcb_generic_event_t *event) {
	const xcb_property_notify_event_t *change = (const void *)event;
	const xcb_client_message_event_t *message = (const void *)event;
	if (x11_event_type(event) == XCB_PROPERTY_NOTIFY &&
		change->atom == instance->emulated_mode_atom) {
		struct x11_window *x11 = find_window(change->window);
		if (x11 && x11->wlr->surface) {
			x11->emulated_px = emulated_mode(x11->wlr);
			refit(&x11->window);
		}
	} else if (x11_event_type(event) == XCB_CLIENT_MESSAGE &&
		message->data.data32[0] == instance->ping_atom) {
		struct x11_window *x11 = find_window(message->data.data32[2]);
		if (x11) {
			x11->owes_pong = false;
		}
	}
	return false;
}

static void handle_ready(void *owner, void *data) {
	struct xwayland *xwayland = owner;
	xcb_connection_t *connection = wlr_xwayland_get_xwm_connection(xwayland->wlr);
	xwayland->emulated_mode_atom = x11_atom(connection, "_XWAYLAND_RANDR_EMU_MONITOR_RECTS");
	xwayland->ping_atom = x11_atom(connection, "_NET_WM_PING");
}

static void listen_for_clients(struct xwayland *xwayland) {
	const struct platform *platform = xwayland->windows->platform;
	xwayland->wlr = wlr_xwayland_create(platform->display, platform->compositor, true);
	if (xwayland->wlr) {
		xwayland->wlr->user_event_handler = watch_event;
		wlr_xwayland_set_seat(xwayland->wlr, platform->seat);
		hooks_add(&xwayland->hooks, &xwayland->wlr->events.ready, handle_ready, xwayland);
		hooks_add(
			&xwayland->hooks, &xwayland->wlr->events.new_surface, handle_new_surface, xwayland);
	}
}

static void shut_down(struct xwayland *xwayland) {
	hooks_clear(&xwayland->hooks);
	wlr_xwayland_destroy(xwayland->wlr);
	xwayland->wlr = NULL;
}

struct xwayland *xwayland_create(struct windows *windows) {
	instance = allocate(sizeof *instance);
	instance->windows = windows;
	wl_list_init(&instance->x11_windows);
	listen_for_clients(instance);
	if (!instance->wlr) {
		say("X11 games will not run: %s", log_last_error());
	}
	return instance;
}

void xwayland_destroy(struct xwayland *xwayland) {
	shut_down(xwayland);
	free(xwayland);
	instance = NULL;
}

const char *xwayland_display(struct xwayland *xwayland) {
	// wlroots gives up on an Xwayland that dies young.
	const struct wlr_xwayland_server *x_server = xwayland->wlr ? xwayland->wlr->server : NULL;
	if (xwayland->wlr && (!x_server || (!x_server->client && !x_server->x_fd_read_event[0]))) {
		shut_down(xwayland);
		listen_for_clients(xwayland);
	}
	return xwayland->wlr ? xwayland->wlr->display_name : NULL;
}
