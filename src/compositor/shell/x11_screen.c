#include "compositor/shell/x11_screen.h"

#include <string.h>
#include <wayland-server-protocol.h>
#include <wlr/xwayland.h>

#include "compositor/base/strangers.h"

enum { OUTPUT_VERSION = 2, USUAL_REFRESH_MHZ = 60000 };
static const double MM_PER_PX = 25.4 / 96; // what X11 programs assume

static void describe(const struct x11_screen *screen, struct wl_resource *resource) {
	struct size size = screen->size_px;
	wl_output_send_geometry(resource, 0, 0, (int32_t)(size.width * MM_PER_PX),
		(int32_t)(size.height * MM_PER_PX), WL_OUTPUT_SUBPIXEL_UNKNOWN, "tapbooth", "screen",
		WL_OUTPUT_TRANSFORM_NORMAL);
	wl_output_send_mode(resource, WL_OUTPUT_MODE_CURRENT, (int32_t)size.width, (int32_t)size.height,
		screen->refresh_mhz ? screen->refresh_mhz : USUAL_REFRESH_MHZ);
	wl_output_send_done(resource);
}

static void handle_resource_gone(struct wl_resource *resource) {
	wl_list_remove(wl_resource_get_link(resource));
}

static void handle_bind(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
	struct x11_screen *screen = data;
	struct wl_resource *resource =
		wl_resource_create(client, &wl_output_interface, (int)version, id);
	if (!resource) {
		wl_client_post_no_memory(client);
		return;
	}
	wl_resource_set_implementation(resource, NULL, NULL, handle_resource_gone);
	wl_list_insert(&screen->resources, wl_resource_get_link(resource));
	describe(screen, resource);
}

/* A display has one filter, so this one also keeps protocols from those that they are not for. */
static bool is_offered(const struct wl_client *client, const struct wl_global *global, void *data) {
	const struct x11_screen *screen = data;
	const struct wlr_xwayland *xwayland = *screen->xwayland;
	if (global == screen->platform->panel_global) {
		return client == screen->platform->panel_client;
	}
	if (!xwayland || !xwayland->server || client != xwayland->server->client) {
		return global != screen->global && strangers_may_bind(client, global);
	}
	const char *name = wl_global_get_interface(global)->name;
	return global == screen->global ||
		(strcmp(name, "wl_output") != 0 && strcmp(name, "zxdg_output_manager_v1") != 0);
}

void x11_screen_init(struct x11_screen *screen, const struct platform *platform,
	struct wlr_xwayland *const *xwayland) {
	struct wl_display *display = platform->display;
	screen->platform = platform;
	screen->xwayland = xwayland;
	wl_list_init(&screen->resources);
	screen->global =
		wl_global_create(display, &wl_output_interface, OUTPUT_VERSION, screen, handle_bind);
	wl_display_set_global_filter(display, is_offered, screen);
}

void x11_screen_finish(struct x11_screen *screen) {
	struct wl_display *display = wl_global_get_display(screen->global);
	wl_global_destroy(screen->global);
	wl_display_set_global_filter(display, NULL, NULL);
}

void x11_screen_resize(struct x11_screen *screen, struct size size_px, int32_t refresh_mhz) {
	if (size_equal(size_px, screen->size_px) && refresh_mhz == screen->refresh_mhz) {
		return;
	}
	screen->size_px = size_px;
	screen->refresh_mhz = refresh_mhz;
	struct wl_resource *resource;
	wl_resource_for_each (resource, &screen->resources) {
		describe(screen, resource);
	}
}
