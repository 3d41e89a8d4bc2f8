/* All that differs between wlroots 0.18, 0.19 and 0.20, in the newest one's terms. */
#pragma once

#include <wlr/backend.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_linux_drm_syncobj_v1.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/types/wlr_xdg_shell.h>
#include <wlr/version.h>
#include <wlr/xwayland.h>

#if WLR_VERSION_MINOR < 19
#define wlr_buffer_finish(buffer) ((void)0)
#define wlr_presentation_create(display, backend, version) wlr_presentation_create(display, backend)
#define wlr_scene_output_needs_frame(scene)                                                        \
	((scene)->output->needs_frame || pixman_region32_not_empty(&(scene)->pending_commit_damage))
typedef int compat_x11_handled;
typedef struct wlr_xwm compat_x11_source;
#else
typedef bool compat_x11_handled;
typedef struct wlr_xwayland compat_x11_source;
#endif

#if WLR_VERSION_MINOR < 20
#define compat_new_text_input(manager) (&(manager)->events.text_input)
#else
#define compat_new_text_input(manager) (&(manager)->events.new_text_input)
#endif

static inline struct wlr_box compat_xdg_geometry(struct wlr_xdg_surface *surface) {
#if WLR_VERSION_MINOR < 19
	struct wlr_box box;
	wlr_xdg_surface_get_geometry(surface, &box);
	return box;
#else
	return surface->geometry;
#endif
}

static inline struct timespec compat_present_time(const struct wlr_output_event_present *event) {
#if WLR_VERSION_MINOR < 19
	return *event->when;
#else
	return event->when;
#endif
}

/* Before 0.19 the scene would not wait for a game's GPU work, so the protocol is not offered. */
static inline void compat_offer_explicit_sync(
	struct wl_display *display, struct wlr_backend *backend, struct wlr_renderer *renderer) {
#if WLR_VERSION_MINOR >= 19
	int drm_fd = wlr_renderer_get_drm_fd(renderer);
	if (drm_fd >= 0 && renderer->features.timeline && backend->features.timeline) {
		wlr_linux_drm_syncobj_manager_v1_create(display, 1, drm_fd);
	}
#endif
}
