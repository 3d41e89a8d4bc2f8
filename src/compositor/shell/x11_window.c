#include "compositor/shell/x11_window.h"

#include <math.h>

#include "util/clock.h"
#include "util/memory.h"
#include "util/wlroots_compat.h"
#include "util/x11.h"

static const uint64_t MENU_ANSWERS_WITHIN_US = 1000000;

static const struct {
	const char *name;
	enum window_role role;
} TYPES[X11_TYPE_COUNT] = {
	{"_NET_WM_WINDOW_TYPE_DIALOG", WINDOW_DIALOG},
	{"_NET_WM_WINDOW_TYPE_UTILITY", WINDOW_PALETTE},
	{"_NET_WM_WINDOW_TYPE_TOOLBAR", WINDOW_PALETTE},
	{"_NET_WM_WINDOW_TYPE_SPLASH", WINDOW_PALETTE},
	{"_NET_WM_WINDOW_TYPE_MENU", WINDOW_MENU},
	{"_NET_WM_WINDOW_TYPE_POPUP_MENU", WINDOW_MENU},
	{"_NET_WM_WINDOW_TYPE_DROPDOWN_MENU", WINDOW_MENU},
	{"_NET_WM_WINDOW_TYPE_COMBO", WINDOW_MENU},
	{"_NET_WM_WINDOW_TYPE_TOOLTIP", WINDOW_NOTICE},
	{"_NET_WM_WINDOW_TYPE_NOTIFICATION", WINDOW_NOTICE},
	{"_NET_WM_WINDOW_TYPE_DND", WINDOW_NOTICE},
};

struct x11_window {
	struct window window;
	struct x11_windows *siblings;
	struct wlr_xwayland_surface *wlr;
	struct wl_list link;
	struct hooks hooks, surface_hooks;
	struct size chosen_px;   // the size that the program chose for itself; 0x0 if none
	struct size emulated_px; // kept, since asking would wait for an Xwayland that may be stopped
	bool owes_pong;
};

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
static struct size emulated_mode(const struct x11_window *x11) {
	xcb_connection_t *connection = wlr_xwayland_get_xwm_connection(x11->siblings->wlr);
	xcb_get_property_reply_t *reply = connection
		? x11_property(connection, x11->wlr->window_id, x11->siblings->emulated_mode_atom)
		: NULL;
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
	if (x11->window.role != WINDOW_GAME) {
		corner = window_centred(&x11->window, size_px);
	} else {
		size_px = game_size(x11);
	}
	x11_guard_arm(x11->siblings->guard);
	platform_note_change(x11->window.all->platform);
	wlr_xwayland_surface_configure(x11->wlr, (int16_t)corner.x, (int16_t)corner.y,
		(uint16_t)size_px.width, (uint16_t)size_px.height);
}

/* The window's methods */

static const char *title(const struct window *window) {
	return wlr_of(window)->title;
}

static const char *class_name(const struct window *window) {
	return wlr_of(window)->class;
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
	x11_guard_arm(((struct x11_window *)window)->siblings->guard);
	wlr_xwayland_surface_activate(wlr, active);
	// X11's stack must match ours, and in ours the game stays beneath what floats above it.
	if (active && !wlr->override_redirect && window->link.next == &window->all->mapped) {
		wlr_xwayland_surface_restack(wlr, NULL, XCB_STACK_MODE_ABOVE);
	}
}

static void ask_to_close(struct window *window) {
	wlr_xwayland_surface_close(wlr_of(window));
}

static void ping(struct window *window) {
	struct x11_window *x11 = (struct x11_window *)window;
	for (size_t i = 0; i < x11->wlr->protocols_len; i++) {
		if (x11->wlr->protocols[i] == x11->siblings->ping_atom) {
			x11_guard_arm(x11->siblings->guard);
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
	.class_name = class_name,
	.pid = pid,
	.frame = frame,
	.each_surface = each_surface,
	.refit = refit,
	.activate = activate,
	.close = ask_to_close,
	.ping = ping,
	.owes_pong = owes_pong};

/* Windows */

/* The role that its type names, else WINDOW_GAME. */
static enum window_role declared_role(const struct x11_window *x11) {
	for (size_t i = 0; i < x11->wlr->window_type_len; i++) {
		for (int type = 0; type < X11_TYPE_COUNT; type++) {
			if (x11->wlr->window_type[i] == x11->siblings->type_atoms[type]) {
				return TYPES[type].role;
			}
		}
	}
	return WINDOW_GAME;
}

/* Old programs and Wine give their unmanaged windows no type that tells, so the role is guessed. */
static enum window_role unmanaged_role(const struct x11_window *x11) {
	const struct wlr_xwayland_surface *wlr = x11->wlr;
	const struct windows *all = x11->window.all;
	const struct window *main = windows_main(all);
	struct rect area = {wlr->x, wlr->y, wlr->width, wlr->height};
	struct rect output = {0, 0, all->output_px.width, all->output_px.height};
	// An old game covers the screen, or the video mode that it set, with such a window.
	bool covers = rect_equal(rect_union(area, output), area) ||
		size_equal((struct size){area.width, area.height}, x11->emulated_px);
	if (covers || (!main && rect_overlaps(area, output))) {
		return WINDOW_GAME;
	}
	if (!main || main->kind->pid(main) != pid(&x11->window)) {
		return WINDOW_NOTICE;
	}
	struct rect game = main->kind->frame(main);
	bool answers_input =
		clock_now_us() - all->last_press_us < MENU_ANSWERS_WITHIN_US || windows_have_menu(all);
	return (answers_input && rect_overlaps(area, output)) ||
			rect_equal(rect_union(area, game), game)
		? WINDOW_MENU
		: WINDOW_NOTICE;
}

static enum window_role choose_role(const struct x11_window *x11) {
	const struct wlr_xwayland_surface *wlr = x11->wlr;
	enum window_role declared = declared_role(x11);
	if (wlr->override_redirect) {
		return declared == WINDOW_GAME || declared == WINDOW_DIALOG ? unmanaged_role(x11)
																	: declared;
	}
	if (wlr->fullscreen) {
		return WINDOW_GAME;
	}
	// A menu that is managed has been torn off, and stays open.
	if (declared != WINDOW_GAME) {
		return declared == WINDOW_MENU ? WINDOW_PALETTE : declared;
	}
	bool floats =
		wlr->parent || wlr->modal || windows_take_as_message(x11->window.all, fixed_size(wlr));
	return floats ? WINDOW_DIALOG : WINDOW_GAME;
}

static void handle_map(void *owner, void *data) {
	struct x11_window *x11 = owner;
	window_map(&x11->window, x11->wlr->surface);
	if (!x11->wlr->override_redirect) {
		wlr_xwayland_surface_restack(x11->wlr, NULL, XCB_STACK_MODE_ABOVE);
	}
}

static void handle_unmap(void *owner, void *data) {
	window_unmap(owner);
}

/* Only now has wlroots read the window's properties. */
static void handle_associate(void *owner, void *data) {
	struct x11_window *x11 = owner;
	x11->emulated_px = emulated_mode(x11);
	x11->window.role = choose_role(x11);
	if (x11->window.role == WINDOW_GAME && window_note_opening(&x11->window)) {
		x11->chosen_px = (struct size){x11->wlr->width, x11->wlr->height};
	}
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
		x11->window.role = WINDOW_GAME;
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

static void handle_request_activate(void *owner, void *data) {
	window_raise(owner);
}

void x11_windows_add(struct x11_windows *windows, struct wlr_xwayland_surface *wlr) {
	struct x11_window *x11 = allocate(sizeof *x11);
	*x11 = (struct x11_window){
		.window = {.all = windows->all, .kind = &kind}, .siblings = windows, .wlr = wlr};
	wl_list_insert(&windows->list, &x11->link);
	hooks_add(&x11->hooks, &wlr->events.request_activate, handle_request_activate, x11);
	hooks_add(&x11->hooks, &wlr->events.associate, handle_associate, x11);
	hooks_add(&x11->hooks, &wlr->events.dissociate, handle_dissociate, x11);
	hooks_add(&x11->hooks, &wlr->events.request_configure, handle_request_configure, x11);
	hooks_add(&x11->hooks, &wlr->events.request_fullscreen, handle_request_fullscreen, x11);
	hooks_add(&x11->hooks, &wlr->events.request_minimize, handle_request_minimize, x11);
	hooks_add(&x11->hooks, &wlr->events.set_geometry, handle_set_geometry, x11);
	hooks_add(&x11->hooks, &wlr->events.set_title, window_note_renaming, &x11->window);
	hooks_add(&x11->hooks, &wlr->events.destroy, handle_destroy, x11);
}

/* All of them */

static struct x11_window *find_window(const struct x11_windows *windows, xcb_window_t id) {
	struct x11_window *x11;
	wl_list_for_each (x11, &windows->list, link) {
		if (x11->wlr->window_id == id) {
			return x11;
		}
	}
	return NULL;
}

void x11_windows_watch_event(struct x11_windows *windows, const xcb_generic_event_t *event) {
	const xcb_property_notify_event_t *change = (const void *)event;
	const xcb_client_message_event_t *message = (const void *)event;
	if (x11_event_type(event) == XCB_PROPERTY_NOTIFY &&
		change->atom == windows->emulated_mode_atom) {
		struct x11_window *x11 = find_window(windows, change->window);
		if (x11 && x11->wlr->surface) {
			x11->emulated_px = emulated_mode(x11);
			refit(&x11->window);
		}
	} else if (x11_event_type(event) == XCB_CLIENT_MESSAGE &&
		message->data.data32[0] == windows->ping_atom) {
		struct x11_window *x11 = find_window(windows, message->data.data32[2]);
		if (x11) {
			x11->owes_pong = false;
		}
	}
}

void x11_windows_learn_atoms(struct x11_windows *windows, xcb_connection_t *connection) {
	windows->emulated_mode_atom = x11_atom(connection, "_XWAYLAND_RANDR_EMU_MONITOR_RECTS");
	windows->ping_atom = x11_atom(connection, "_NET_WM_PING");
	for (int i = 0; i < X11_TYPE_COUNT; i++) {
		windows->type_atoms[i] = x11_atom(connection, TYPES[i].name);
	}
}

struct size x11_windows_extent(const struct x11_windows *windows) {
	const struct windows *all = windows->all;
	struct size extent = {fmax(all->output_px.width, all->wanted_px.width),
		fmax(all->output_px.height, all->wanted_px.height)};
	const struct x11_window *x11;
	wl_list_for_each (x11, &windows->list, link) {
		if (x11->wlr->surface && !x11->wlr->override_redirect) {
			extent.width = fmax(extent.width, x11->wlr->x + x11->wlr->width);
			extent.height = fmax(extent.height, x11->wlr->y + x11->wlr->height);
		}
	}
	return extent;
}
