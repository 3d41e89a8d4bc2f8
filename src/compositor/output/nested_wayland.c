/* A second view of the host's seat, on the connection that wlroots already dispatches. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wayland-client.h>
#include <wlr/backend/wayland.h>

#include "compositor/output/nested.h"
#include "pointer-constraints-unstable-v1-client-protocol.h"
#include "util/memory.h"

struct wayland_host {
	struct nested nested;
	struct wl_display *display;
	struct wl_surface *surface;
	struct wl_registry *registry;
	struct wl_seat *seat;
	struct wl_keyboard *keyboard;
	struct wl_pointer *pointer;
	struct zwp_pointer_constraints_v1 *constraints;
	struct zwp_locked_pointer_v1 *lock;
	struct zwp_confined_pointer_v1 *confinement;
};

/* Pointer */

static void handle_locked(void *data, struct zwp_locked_pointer_v1 *lock) {
	struct wayland_host *host = data;
	host->nested.pointer_locked = true;
}

static void handle_unlocked(void *data, struct zwp_locked_pointer_v1 *lock) {
	struct wayland_host *host = data;
	host->nested.pointer_locked = false;
}

static const struct zwp_locked_pointer_v1_listener lock_listener = {
	.locked = handle_locked, .unlocked = handle_unlocked};

static void restrain(struct nested *nested, enum restraint restraint) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	bool possible = host->constraints && host->pointer;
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
		host->lock = zwp_pointer_constraints_v1_lock_pointer(host->constraints, host->surface,
			host->pointer, NULL, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
		zwp_locked_pointer_v1_add_listener(host->lock, &lock_listener, host);
	}
	if (possible && restraint == RESTRAINT_CONFINED && !host->confinement) {
		host->confinement = zwp_pointer_constraints_v1_confine_pointer(host->constraints,
			host->surface, host->pointer, NULL, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
	}
	wl_display_flush(host->display);
}

/* Keyboard: only its focus matters, so one dispatcher stands in for a listener's many handlers. */

static int dispatch_keyboard(const void *unused, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct wayland_host *host = wl_proxy_get_user_data(proxy);
	if (strcmp(message->name, "keymap") == 0) {
		close(arguments[1].h);
	} else if (strcmp(message->name, "enter") == 0 || strcmp(message->name, "leave") == 0) {
		nested_set_focus(&host->nested, strcmp(message->name, "enter") == 0);
	}
	return 0;
}

/* Seat */

static void handle_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
	struct wayland_host *host = data;
	if (capabilities & WL_SEAT_CAPABILITY_KEYBOARD && !host->keyboard) {
		host->keyboard = wl_seat_get_keyboard(seat);
		wl_proxy_add_dispatcher((struct wl_proxy *)host->keyboard, dispatch_keyboard, NULL, host);
	} else if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD) && host->keyboard) {
		wl_keyboard_release(host->keyboard);
		host->keyboard = NULL;
	}
	if (capabilities & WL_SEAT_CAPABILITY_POINTER && !host->pointer) {
		host->pointer = wl_seat_get_pointer(seat);
	} else if (!(capabilities & WL_SEAT_CAPABILITY_POINTER) && host->pointer) {
		restrain(&host->nested, RESTRAINT_NONE);
		wl_pointer_release(host->pointer);
		host->pointer = NULL;
	}
}

static void handle_seat_name(void *data, struct wl_seat *seat, const char *name) {
}

static const struct wl_seat_listener seat_listener = {
	.capabilities = handle_capabilities, .name = handle_seat_name};

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	struct wayland_host *host = data;
	if (!host->seat && version >= 3 && strcmp(interface, wl_seat_interface.name) == 0) {
		host->seat = wl_registry_bind(registry, name, &wl_seat_interface, 3);
		wl_seat_add_listener(host->seat, &seat_listener, host);
	} else if (strcmp(interface, zwp_pointer_constraints_v1_interface.name) == 0) {
		host->constraints =
			wl_registry_bind(registry, name, &zwp_pointer_constraints_v1_interface, 1);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

static const struct wl_registry_listener registry_listener = {
	.global = handle_global, .global_remove = handle_global_remove};

static void destroy(struct nested *nested) {
	struct wayland_host *host = wl_container_of(nested, host, nested);
	handle_capabilities(host, host->seat, 0);
	if (host->constraints) {
		zwp_pointer_constraints_v1_destroy(host->constraints);
	}
	if (host->seat) {
		wl_seat_destroy(host->seat);
	}
	wl_registry_destroy(host->registry);
	free(host);
}

struct nested *nested_wayland_create(struct platform *platform, struct wlr_output *output) {
	struct wayland_host *host = allocate(sizeof *host);
	*host = (struct wayland_host){
		.nested = {.platform = platform, .restrain = restrain, .destroy = destroy},
		.display = wlr_wl_backend_get_remote_display(output->backend),
		.surface = wlr_wl_output_get_surface(output),
	};
	host->registry = wl_display_get_registry(host->display);
	wl_registry_add_listener(host->registry, &registry_listener, host);
	wlr_wl_output_set_title(output, "tapbooth");
	wlr_wl_output_set_app_id(output, "tapbooth");
	return &host->nested;
}
