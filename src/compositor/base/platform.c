#include "compositor/base/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <wlr/backend.h>
#include <wlr/backend/headless.h>
#include <wlr/backend/session.h>
#include <wlr/render/allocator.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_drm.h>
#include <wlr/types/wlr_fractional_scale_v1.h>
#include <wlr/types/wlr_linux_dmabuf_v1.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/types/wlr_scene.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/types/wlr_single_pixel_buffer_v1.h>
#include <wlr/types/wlr_subcompositor.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>

#include "util/log.h"
#include "util/wlroots_compat.h"

// A game that stops reading while it loads would be disconnected at the default 4 KiB.
enum { CLIENT_BUFFER_BYTES = 1 << 20 };
enum { LAST_DISPLAY_NUMBER = 32 };

/* Protocols */

static void handle_request_set_selection(void *owner, void *data) {
	const struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(owner, event->source, event->serial);
}

static void handle_request_set_primary_selection(void *owner, void *data) {
	const struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(owner, event->source, event->serial);
}

static void offer_seat(struct platform *platform) {
	struct wlr_seat *seat = platform->seat = wlr_seat_create(platform->display, "seat0");
	// Never touch: a game that saw it might switch to a touch interface, or click twice.
	wlr_seat_set_capabilities(seat, WL_SEAT_CAPABILITY_POINTER | WL_SEAT_CAPABILITY_KEYBOARD);
	wlr_data_device_manager_create(platform->display);
	wlr_primary_selection_v1_device_manager_create(platform->display);
	wlr_data_control_manager_v1_create(platform->display);
	hooks_add(
		&platform->hooks, &seat->events.request_set_selection, handle_request_set_selection, seat);
	hooks_add(&platform->hooks, &seat->events.request_set_primary_selection,
		handle_request_set_primary_selection, seat);
}

static void offer_protocols(struct platform *platform) {
	struct wl_display *display = platform->display;
	wlr_renderer_init_wl_shm(platform->renderer, display);
	if (wlr_renderer_get_texture_formats(platform->renderer, WLR_BUFFER_CAP_DMABUF) &&
		wlr_renderer_get_drm_fd(platform->renderer) >= 0) {
		wlr_drm_create(display, platform->renderer);
		struct wlr_linux_dmabuf_v1 *dmabuf =
			wlr_linux_dmabuf_v1_create_with_renderer(display, 4, platform->renderer);
		if (dmabuf) {
			wlr_scene_set_linux_dmabuf_v1(platform->scene, dmabuf);
		}
	}
	compat_offer_explicit_sync(display, platform->backend, platform->renderer);
	platform->compositor = wlr_compositor_create(display, 6, platform->renderer);
	wlr_subcompositor_create(display);
	wlr_viewporter_create(display);
	wlr_fractional_scale_manager_v1_create(display, 1);
	wlr_single_pixel_buffer_manager_v1_create(display);
	wlr_presentation_create(display, platform->backend, 2);
	wlr_xdg_output_manager_v1_create(display, platform->layout);
	wlr_screencopy_manager_v1_create(display);
}

/* The backend */

static void handle_session_active(void *owner, void *data) {
	platform_note_change(owner);
}

static void handle_backend_destroy(void *owner, void *data) {
	struct platform *platform = owner;
	say("the display has gone");
	hooks_clear(&platform->backend_hooks);
	platform->backend = NULL;
	platform->session = NULL;
	platform->failed = true;
}

static void handle_renderer_lost(void *owner, void *data);

/* Keeps the old ones if it fails. */
static bool create_renderer(struct platform *platform) {
	struct wlr_renderer *renderer = wlr_renderer_autocreate(platform->backend);
	struct wlr_allocator *allocator =
		renderer ? wlr_allocator_autocreate(platform->backend, renderer) : NULL;
	if (!allocator) {
		say("no usable renderer: WLR_RENDERER=pixman needs no GPU (%s)", log_last_error());
		wlr_renderer_destroy(renderer);
		return false;
	}
	platform->renderer = renderer;
	platform->allocator = allocator;
	hooks_add(&platform->renderer_hooks, &renderer->events.lost, handle_renderer_lost, platform);
	return true;
}

static void replace_renderer(void *data) {
	struct platform *platform = data;
	struct wlr_renderer *renderer = platform->renderer;
	struct wlr_allocator *allocator = platform->allocator;
	if (!platform->backend || !create_renderer(platform)) {
		platform->failed = true;
		platform_note_change(platform);
		return;
	}
	wlr_compositor_set_renderer(platform->compositor, platform->renderer);
	wl_signal_emit_mutable(&platform->renderer_replaced, NULL);
	wlr_allocator_destroy(allocator);
	wlr_renderer_destroy(renderer);
	platform_note_change(platform);
}

/* The renderer says so in the middle of drawing, where it cannot be destroyed. */
static void handle_renderer_lost(void *owner, void *data) {
	struct platform *platform = owner;
	say("the GPU was reset");
	hooks_clear(&platform->renderer_hooks);
	wl_event_loop_add_idle(platform->loop, replace_renderer, platform);
}

static bool create_backend(struct platform *platform, bool headless) {
	if (headless) {
		platform->backend = wlr_headless_backend_create(platform->loop);
		return platform->backend && wlr_headless_add_output(platform->backend, 1280, 720);
	}
	// A slow touchscreen may appear after boot.
	setenv("WLR_LIBINPUT_NO_DEVICES", "1", false);
	// On a Wayland host the window is of our own making.
	setenv("WLR_WL_OUTPUTS", "0", true);
	platform->backend = wlr_backend_autocreate(platform->loop, &platform->session);
	unsetenv("WLR_WL_OUTPUTS");
	return platform->backend != NULL;
}

/* Programs that name no display open on wayland-0, so on a desktop that name must stay free. */
static bool add_socket(struct platform *platform, bool may_be_default) {
	for (int number = may_be_default ? 0 : 1; number <= LAST_DISPLAY_NUMBER; number++) {
		snprintf(platform->display_name, sizeof platform->display_name, "wayland-%d", number);
		if (wl_display_add_socket(platform->display, platform->display_name) == 0) {
			return true;
		}
	}
	say("cannot make a Wayland socket: XDG_RUNTIME_DIR must name a folder of this user's");
	return false;
}

static bool open_display(struct platform *platform, bool headless, bool is_kiosk) {
	if (!create_backend(platform, headless)) {
		say("no usable backend: run it in a Wayland or X11 session, on a VT, or with --headless (%s)",
			log_last_error());
		return false;
	}
	return create_renderer(platform) && add_socket(platform, is_kiosk && platform->session);
}

void platform_init(struct platform *platform) {
	*platform = (struct platform){.display = wl_display_create(), .facts_stale = true};
	if (!platform->display) {
		abort();
	}
	platform->loop = wl_display_get_event_loop(platform->display);
	wl_display_set_default_max_buffer_size(platform->display, CLIENT_BUFFER_BYTES);
	wl_signal_init(&platform->step_wanted);
	wl_signal_init(&platform->renderer_replaced);
}

bool platform_open(struct platform *platform, bool headless, bool is_kiosk) {
	if (!open_display(platform, headless, is_kiosk)) {
		return false;
	}
	platform->scene = wlr_scene_create();
	platform->layout = wlr_output_layout_create(platform->display);
	offer_protocols(platform);
	offer_seat(platform);
	struct hooks *hooks = &platform->backend_hooks;
	hooks_add(hooks, &platform->backend->events.destroy, handle_backend_destroy, platform);
	if (platform->session) {
		hooks_add(hooks, &platform->session->events.active, handle_session_active, platform);
	}
	return true;
}

void platform_close(struct platform *platform) {
	wl_display_destroy_clients(platform->display);
	hooks_clear(&platform->backend_hooks);
	struct wlr_backend *backend = platform->backend;
	platform->backend = NULL;
	wlr_backend_destroy(backend);
}

void platform_finish(struct platform *platform) {
	hooks_clear(&platform->hooks);
	hooks_clear(&platform->renderer_hooks);
	if (platform->scene) {
		wlr_scene_node_destroy(&platform->scene->tree.node);
	}
	wl_display_destroy(platform->display);
	wlr_allocator_destroy(platform->allocator);
	wlr_renderer_destroy(platform->renderer);
}
