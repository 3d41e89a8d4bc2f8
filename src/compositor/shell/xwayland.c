#include "compositor/shell/xwayland.h"

#include <stdio.h>
#include <unistd.h>
#include <xcb/xcbext.h>

#include "compositor/shell/x11_screen.h"
#include "compositor/shell/x11_window.h"
#include "util/log.h"
#include "util/memory.h"
#include "util/wlroots_compat.h"
#include "util/x11.h"

enum { ARROW_GLYPH = 68 }; // left_ptr in X11's cursor font; its mask is the next
enum { REVIVAL_DELAY_MS = 1 };

struct xwayland {
	struct x11_windows windows;
	struct x11_screen screen;
	struct x11_guard guard;
	struct wlr_xwayland_server *server;
	struct wl_listener client_gone;
	struct wl_event_source *revival_timer;
	struct hooks hooks;
};

// wlroots gives its X11 event hook no data of ours.
static struct xwayland *instance;

/* Leaves every event to wlroots as well. */
static compat_x11_handled watch_event(compat_x11_source *source, xcb_generic_event_t *event) {
	x11_guard_arm(&instance->guard);
	x11_windows_watch_event(&instance->windows, event);
	return false;
}

/* A game that sets no cursor inherits the root window's, and Xwayland gives that none. */
static void set_default_cursor(xcb_connection_t *connection) {
	xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;
	xcb_font_t font = xcb_generate_id(connection);
	xcb_cursor_t arrow = xcb_generate_id(connection);
	xcb_open_font(connection, font, strlen("cursor"), "cursor");
	xcb_create_glyph_cursor(connection, arrow, font, font, ARROW_GLYPH, ARROW_GLYPH + 1, 0, 0, 0,
		UINT16_MAX, UINT16_MAX, UINT16_MAX);
	xcb_change_window_attributes(connection, root, XCB_CW_CURSOR, &arrow);
}

static void handle_ready(void *owner, void *data) {
	struct xwayland *xwayland = owner;
	xcb_connection_t *connection = wlr_xwayland_get_xwm_connection(xwayland->windows.wlr);
	// wlroots forgets the seat, and with it the clipboard, whenever an Xwayland ends.
	wlr_xwayland_set_seat(xwayland->windows.wlr, xwayland->windows.all->platform->seat);
	set_default_cursor(connection);
	x11_windows_learn_atoms(&xwayland->windows, connection);
}

/* If Xwayland dies while it starts, wlroots keeps its client, and would destroy that again. */
static void handle_client_gone(struct wl_listener *listener, void *data) {
	struct xwayland *xwayland = wl_container_of(listener, xwayland, client_gone);
	xwayland->server->client = NULL;
	wl_event_source_timer_update(xwayland->revival_timer, REVIVAL_DELAY_MS);
}

static void handle_server_start(void *owner, void *data) {
	struct xwayland *xwayland = owner;
	x11_guard_widen(xwayland->server->wl_fd[1]);
	wl_client_add_destroy_listener(xwayland->server->client, &xwayland->client_gone);
}

/* xcb owns that descriptor now. wlroots 0.18 would close it too, when it may be another file's. */
static void handle_server_ready(void *owner, void *data) {
	struct wlr_xwayland_server *server = owner;
	server->wm_fd[0] = -1;
}

/* Xwayland admits its own user by name, and in a container that user may have none. */
static void admit_own_user(xcb_connection_t *connection) {
	char address[32];
	int length = snprintf(address, sizeof address, "localuser%c#%u", '\0', geteuid());
	xcb_change_hosts(connection, XCB_HOST_MODE_INSERT, XCB_FAMILY_SERVER_INTERPRETED,
		(uint16_t)length, (const uint8_t *)address);
}

/*
 * These two stand in for the libraries' functions of the same names, which fail if Xwayland has
 * just died. wlroots crashes on either failure. The context would only name X11's errors in a log.
 */
int xcb_errors_context_new(xcb_connection_t *connection, void **context);
void *xcb_xfixes_query_version_reply(
	xcb_connection_t *connection, xcb_void_cookie_t cookie, xcb_generic_error_t **error);

int xcb_errors_context_new(xcb_connection_t *connection, void **context) {
	*context = NULL;
	return 0;
}

void *xcb_xfixes_query_version_reply(
	xcb_connection_t *connection, xcb_void_cookie_t cookie, xcb_generic_error_t **error) {
	admit_own_user(connection); // this is our only turn before Xwayland accepts the waiting game
	void *reply = xcb_wait_for_reply(connection, cookie.sequence, error);
	return reply ? reply : allocate(sizeof(xcb_raw_generic_event_t));
}

static void handle_new_window(void *owner, void *data) {
	x11_windows_add(owner, data);
}

/* wlroots reads a window's properties when its surface comes. */
static void handle_new_surface(void *owner, void *data) {
	x11_guard_arm(owner);
}

static void listen_for_clients(struct xwayland *xwayland) {
	const struct platform *platform = xwayland->windows.all->platform;
	struct wlr_xwayland *wlr = wlr_xwayland_create(platform->display, platform->compositor, true);
	xwayland->windows.wlr = wlr;
	if (wlr) {
		wlr->user_event_handler = watch_event;
		xwayland->server = wlr->server;
		hooks_add(&xwayland->hooks, &wlr->events.ready, handle_ready, xwayland);
		hooks_add(
			&xwayland->hooks, &wlr->events.new_surface, handle_new_window, &xwayland->windows);
		hooks_add(&xwayland->hooks, &platform->compositor->events.new_surface, handle_new_surface,
			&xwayland->guard);
		hooks_add(&xwayland->hooks, &wlr->server->events.start, handle_server_start, xwayland);
		hooks_add(&xwayland->hooks, &wlr->server->events.ready, handle_server_ready, wlr->server);
	}
}

static void shut_down(struct xwayland *xwayland) {
	struct wlr_xwayland *wlr = xwayland->windows.wlr;
	hooks_clear(&xwayland->hooks);
	x11_guard_arm(&xwayland->guard);
	xwayland->windows.wlr = NULL;
	wlr_xwayland_destroy(wlr);
	x11_guard_disarm(&xwayland->guard);
}

/* wlroots gives up on an Xwayland that dies while it starts, and X11 programs would wait. */
static int handle_revival_timer(void *data) {
	struct xwayland *xwayland = data;
	const struct wlr_xwayland_server *server = xwayland->windows.wlr ? xwayland->server : NULL;
	if (server && server->pipe_source) { // wlroots has yet to learn how the start went
		wl_event_source_timer_update(xwayland->revival_timer, REVIVAL_DELAY_MS);
	} else if (server && !server->client && !server->x_fd_read_event[0]) {
		shut_down(xwayland);
		listen_for_clients(xwayland);
	}
	return 0;
}

struct xwayland *xwayland_create(struct windows *windows) {
	struct xwayland *xwayland = instance = allocate(sizeof *instance);
	xwayland->windows = (struct x11_windows){.all = windows, .guard = &xwayland->guard};
	wl_list_init(&xwayland->windows.list);
	xwayland->guard =
		(struct x11_guard){.xwayland = &xwayland->windows.wlr, .loop = windows->platform->loop};
	xwayland->client_gone.notify = handle_client_gone;
	xwayland->revival_timer =
		wl_event_loop_add_timer(windows->platform->loop, handle_revival_timer, xwayland);
	x11_screen_init(&xwayland->screen, windows->platform, &xwayland->windows.wlr);
	listen_for_clients(xwayland);
	if (!xwayland->windows.wlr) {
		say("X11 games will not run; is Xwayland (package xwayland) installed? %s",
			log_last_error());
	}
	return xwayland;
}

void xwayland_destroy(struct xwayland *xwayland) {
	shut_down(xwayland);
	wl_event_source_remove(xwayland->revival_timer);
	x11_screen_finish(&xwayland->screen);
	free(xwayland);
	instance = NULL;
}

const char *xwayland_display(const struct xwayland *xwayland) {
	return xwayland->windows.wlr ? xwayland->windows.wlr->display_name : NULL;
}

pid_t xwayland_starter_pid(const struct xwayland *xwayland) {
	return xwayland->windows.wlr && xwayland->server->pipe_source ? xwayland->server->pid : 0;
}

void xwayland_fit_screen(struct xwayland *xwayland, int32_t refresh_mhz) {
	x11_screen_resize(&xwayland->screen, x11_windows_extent(&xwayland->windows), refresh_mhz);
}
