/* What a Wayland host offers, on the connection that wlroots already dispatches. */
#pragma once

#include <stdbool.h>
#include <string.h>
#include <wayland-client.h>

enum { HOST_MONITORS_MAX = 16 };

struct host_monitor {
	struct wl_output *proxy; // NULL: the slot is free
	uint32_t name;
	int scale, width_px, width_mm;
};

/* Those after `shell` are NULL where the host lacks them, as the seat may be. */
struct host {
	struct wl_display *display;
	struct wl_registry *registry;
	struct wl_compositor *compositor;
	struct xdg_wm_base *shell;
	struct wl_subcompositor *subcompositor;
	struct wl_shm *shm;
	struct wl_seat *seat;
	struct zwp_pointer_constraints_v1 *constraints;
	struct zxdg_decoration_manager_v1 *decorations;
	struct wp_viewporter *viewporter;
	struct wp_fractional_scale_manager_v1 *fractional_scales;
	struct zwp_idle_inhibit_manager_v1 *inhibitors;
	struct host_monitor monitors[HOST_MONITORS_MAX];
};

/* The events of what it has bound are still to be dispatched. */
void host_init(struct host *host, struct wl_display *display);
void host_finish(struct host *host);
/* Frees those that are not NULL. The connection ends next, so the host need not be told. */
void host_forget(void *const *proxies, size_t count);

/* Few of a proxy's events matter here, so one dispatcher stands in for a listener's handlers. */
static inline void host_listen(void *proxy, wl_dispatcher_func_t dispatch, void *owner) {
	wl_proxy_add_dispatcher(proxy, dispatch, owner, wl_proxy_get_user_data(proxy));
}

static inline bool message_is(const struct wl_message *message, const char *name) {
	return strcmp(message->name, name) == 0;
}
