/* A second view of the host's seat: its focus, its pointer's locks, and presses on our bar. */
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <unistd.h>
#include <wlr/backend/wayland.h>

#include "compositor/output/host_window.h"
#include "pointer-constraints-unstable-v1-client-protocol.h"
#include "util/memory.h"
#include "xdg-shell-client-protocol.h"

struct wayland_host {
	struct nested nested;
	struct host offers;
	struct host_window window;
	struct wl_keyboard *keyboard;
	struct wl_pointer *pointer;
	struct wl_touch *touch;
	struct zwp_locked_pointer_v1 *lock;
	struct zwp_confined_pointer_v1 *confinement;
	uint32_t capabilities;
	bool pointer_is_on_bar;
	double pointer_x_px;
};

/* Pointer */

static int dispatch_lock(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	((struct nested *)owner)->pointer_locked = message_is(message, "locked");
	return 0;
}

static void restrain(struct nested *nested, enum restraint restraint) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	bool possible = host->offers.constraints && host->pointer;
	if (restraint == RESTRAINT_NONE && !host->lock && !host->confinement) {
		return;
	}
	if (host->lock && (restraint != RESTRAINT_LOCKED || !possible)) {
		zwp_locked_pointer_v1_destroy(host->lock);
		host->lock = NULL;
		nested->pointer_locked = false;
	}
	if (host->confinement && (restraint != RESTRAINT_CONFINED || !possible)) {
		zwp_confined_pointer_v1_destroy(host->confinement);
		host->confinement = NULL;
	}
	if (possible && restraint == RESTRAINT_LOCKED && !host->lock) {
		host->lock =
			zwp_pointer_constraints_v1_lock_pointer(host->offers.constraints, host->window.surface,
				host->pointer, NULL, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
		host_listen(host->lock, dispatch_lock, nested);
	}
	if (possible && restraint == RESTRAINT_CONFINED && !host->confinement) {
		host->confinement = zwp_pointer_constraints_v1_confine_pointer(host->offers.constraints,
			host->window.surface, host->pointer, NULL,
			ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
	}
	wl_display_flush(host->offers.display);
}

static int dispatch_pointer(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct wayland_host *host = (struct wayland_host *)owner;
	struct title_bar *bar = &host->window.bar;
	if (message_is(message, "enter")) {
		host->pointer_is_on_bar = bar->surface && (void *)arguments[1].o == bar->surface;
		host->pointer_x_px = wl_fixed_to_double(arguments[2].f);
		host->nested.entry_px =
			(struct point){host->pointer_x_px, wl_fixed_to_double(arguments[3].f)};
		host->nested.rests_at_entry = !host->pointer_is_on_bar;
		if (host->pointer_is_on_bar) {
			title_bar_show_cursor(bar, host->pointer, arguments[0].u);
		}
	} else if (message_is(message, "motion")) {
		host->pointer_x_px = wl_fixed_to_double(arguments[1].f);
	} else if (message_is(message, "button") && host->pointer_is_on_bar && arguments[3].u) {
		(arguments[2].u == BTN_LEFT ? host_window_press_bar : host_window_show_menu)(
			&host->window, arguments[0].u, host->pointer_x_px);
	}
	return 0;
}

/* Fingers and keys */

/* wlroots takes a finger on the bar for one on the game, and may hear of it before or after us. */
static int dispatch_touch(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct wayland_host *host = (struct wayland_host *)owner;
	const struct wl_surface *bar = host->window.bar.surface;
	host->nested.landing_is_on_bar =
		bar && message_is(message, "down") && (void *)arguments[2].o == bar;
	if (host->nested.landing_is_on_bar) {
		nested_set_focus(&host->nested, false);
		nested_set_focus(&host->nested, true);
		host_window_press_bar(&host->window, arguments[0].u, wl_fixed_to_double(arguments[4].f));
	}
	return 0;
}

static int dispatch_keyboard(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct wayland_host *host = (struct wayland_host *)owner;
	if (message_is(message, "keymap")) {
		close(arguments[1].h);
	} else if (message_is(message, "enter") || message_is(message, "leave")) {
		nested_set_focus(&host->nested, message_is(message, "enter"));
	}
	return 0;
}

/* Seat */

static void take_devices(struct wayland_host *host, uint32_t capabilities) {
	struct wl_seat *seat = host->offers.seat;
	if (capabilities & WL_SEAT_CAPABILITY_KEYBOARD && !host->keyboard) {
		host->keyboard = wl_seat_get_keyboard(seat);
		host_listen(host->keyboard, dispatch_keyboard, host);
	} else if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD) && host->keyboard) {
		wl_keyboard_release(host->keyboard);
		host->keyboard = NULL;
	}
	if (capabilities & WL_SEAT_CAPABILITY_POINTER && !host->pointer) {
		host->pointer = wl_seat_get_pointer(seat);
		host_listen(host->pointer, dispatch_pointer, host);
	} else if (!(capabilities & WL_SEAT_CAPABILITY_POINTER) && host->pointer) {
		restrain(&host->nested, RESTRAINT_NONE);
		wl_pointer_release(host->pointer);
		host->pointer = NULL;
	}
	// Each finger's events would come twice, so only where there can be a bar.
	bool wants_touch = capabilities & WL_SEAT_CAPABILITY_TOUCH && !host->window.is_decorated;
	if (wants_touch && !host->touch) {
		host->touch = wl_seat_get_touch(seat);
		host_listen(host->touch, dispatch_touch, host);
	} else if (!wants_touch && host->touch) {
		wl_touch_release(host->touch);
		host->touch = NULL;
	}
}

static int dispatch_seat(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct wayland_host *host = (struct wayland_host *)owner;
	if (message_is(message, "capabilities")) {
		host->capabilities = arguments[0].u;
		take_devices(host, host->capabilities);
	}
	return 0;
}

/* The window */

static void label(struct nested *nested, const struct window_label *wanted) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	host_window_label(&host->window, wanted);
	wl_display_flush(host->offers.display);
}

static void toggle_fullscreen(struct nested *nested) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	host_window_toggle_fullscreen(&host->window);
	wl_display_flush(host->offers.display);
}

static void minimise(struct nested *nested) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	xdg_toplevel_set_minimized(host->window.toplevel);
	wl_display_flush(host->offers.display);
}

/* Life */

static void destroy(struct nested *nested) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	take_devices(host, 0);
	host_window_finish(&host->window);
	host_finish(&host->offers);
	free(host);
}

struct nested *nested_wayland_create(struct platform *platform, struct wlr_backend *backend,
	const struct settings *settings, bool fullscreen) {
	struct wayland_host *host = allocate(sizeof *host);
	host->nested = (struct nested){.platform = platform,
		.restrain = restrain,
		.label = label,
		.toggle_fullscreen = toggle_fullscreen,
		.minimise = minimise,
		.destroy = destroy,
		.scale = 1};
	host->window =
		(struct host_window){.nested = &host->nested, .host = &host->offers, .settings = settings};
	host_init(&host->offers, wlr_wl_backend_get_remote_display(backend));
	if (host->offers.seat) {
		host_listen(host->offers.seat, dispatch_seat, host);
	}
	if (!host_window_open(&host->window, backend, fullscreen)) {
		destroy(&host->nested);
		return NULL;
	}
	take_devices(host, host->capabilities);
	return &host->nested;
}
