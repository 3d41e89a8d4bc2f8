#include "compositor/output/host.h"

#include "fractional-scale-v1-client-protocol.h"
#include "idle-inhibit-unstable-v1-client-protocol.h"
#include "pointer-constraints-unstable-v1-client-protocol.h"
#include "viewporter-client-protocol.h"
#include "xdg-decoration-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"

struct global {
	const struct wl_interface *interface;
	uint32_t version;
	void **proxy;
};

enum { GLOBAL_COUNT = 10 };

static struct global global_at(struct host *host, int index) {
	const struct global globals[GLOBAL_COUNT] = {
		{&wl_compositor_interface, 4, (void **)&host->compositor},
		{&xdg_wm_base_interface, 1, (void **)&host->shell},
		{&wl_subcompositor_interface, 1, (void **)&host->subcompositor},
		{&wl_shm_interface, 1, (void **)&host->shm},
		{&wl_seat_interface, 3, (void **)&host->seat},
		{&zwp_pointer_constraints_v1_interface, 1, (void **)&host->constraints},
		{&zxdg_decoration_manager_v1_interface, 1, (void **)&host->decorations},
		{&wp_viewporter_interface, 1, (void **)&host->viewporter},
		{&wp_fractional_scale_manager_v1_interface, 1, (void **)&host->fractional_scales},
		{&zwp_idle_inhibit_manager_v1_interface, 1, (void **)&host->inhibitors},
	};
	return globals[index];
}

static int dispatch_monitor(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct host_monitor *monitor = (struct host_monitor *)owner;
	if (message_is(message, "geometry")) {
		monitor->width_mm = arguments[2].i;
	} else if (message_is(message, "mode") && arguments[0].u & WL_OUTPUT_MODE_CURRENT) {
		monitor->width_px = arguments[1].i;
	} else if (message_is(message, "scale")) {
		monitor->scale = arguments[0].i;
	}
	return 0;
}

static void add_monitor(struct host *host, uint32_t name) {
	for (int i = 0; i < HOST_MONITORS_MAX; i++) {
		struct host_monitor *monitor = &host->monitors[i];
		if (!monitor->proxy) {
			*monitor = (struct host_monitor){.name = name, .scale = 1};
			monitor->proxy = wl_registry_bind(host->registry, name, &wl_output_interface, 2);
			host_listen(monitor->proxy, dispatch_monitor, monitor);
			return;
		}
	}
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	struct host *host = data;
	if (strcmp(interface, wl_output_interface.name) == 0 && version >= 2) {
		add_monitor(host, name);
	}
	for (int i = 0; i < GLOBAL_COUNT; i++) {
		struct global global = global_at(host, i);
		if (!*global.proxy && version >= global.version &&
			strcmp(interface, global.interface->name) == 0) {
			bool tells_of_hiding = global.interface == &xdg_wm_base_interface &&
				version >= XDG_TOPLEVEL_STATE_SUSPENDED_SINCE_VERSION;
			*global.proxy = wl_registry_bind(registry, name, global.interface,
				tells_of_hiding ? XDG_TOPLEVEL_STATE_SUSPENDED_SINCE_VERSION : global.version);
		}
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
	struct host *host = data;
	for (int i = 0; i < HOST_MONITORS_MAX; i++) {
		if (host->monitors[i].proxy && host->monitors[i].name == name) {
			wl_output_destroy(host->monitors[i].proxy);
			host->monitors[i].proxy = NULL;
		}
	}
}

static void handle_ping(void *data, struct xdg_wm_base *shell, uint32_t serial) {
	xdg_wm_base_pong(shell, serial);
}

void host_init(struct host *host, struct wl_display *display) {
	static const struct wl_registry_listener registry_listener = {
		.global = handle_global, .global_remove = handle_global_remove};
	static const struct xdg_wm_base_listener shell_listener = {.ping = handle_ping};
	*host = (struct host){.display = display, .registry = wl_display_get_registry(display)};
	wl_registry_add_listener(host->registry, &registry_listener, host);
	wl_display_roundtrip(display);
	if (host->shell) {
		xdg_wm_base_add_listener(host->shell, &shell_listener, NULL);
	}
}

void host_forget(void *const *proxies, size_t count) {
	for (size_t i = 0; i < count; i++) {
		if (proxies[i]) {
			wl_proxy_destroy(proxies[i]);
		}
	}
}

void host_finish(struct host *host) {
	for (int i = 0; i < HOST_MONITORS_MAX; i++) {
		handle_global_remove(host, host->registry, host->monitors[i].name);
	}
	for (int i = 0; i < GLOBAL_COUNT; i++) {
		host_forget(global_at(host, i).proxy, 1);
	}
	wl_registry_destroy(host->registry);
}
