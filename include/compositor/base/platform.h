/* wlroots' own objects, which every module builds on. It leads to none of tapbooth's modules. */
#pragma once

#include "core/filter.h"
#include "util/hooks.h"

struct platform {
	struct wl_display *display;
	struct wl_event_loop *loop;
	char display_name[16];
	struct wlr_backend *backend; // NULL once it has gone
	struct wlr_session *session; // NULL unless on a VT
	struct wlr_renderer *renderer;
	struct wlr_allocator *allocator;
	struct wlr_compositor *compositor;
	struct wlr_output_layout *layout;
	struct wlr_scene *scene;
	struct wlr_seat *seat;
	struct wl_global *panel_global; // offered to nobody but the panel
	struct wl_client *panel_client; // NULL while there is none
	struct hooks hooks, backend_hooks, renderer_hooks;
	struct wl_listener new_client;

	bool is_public;          // as `kiosk.public`
	bool failed;             // the display or the GPU has gone
	bool host_asks_to_close; // our window on its desktop
	bool facts_stale;        // the next step must gather them anew
	struct wl_signal step_wanted;
	struct wl_signal renderer_replaced; // after a reset of the GPU; every texture is about to go
};

/* Makes the display and its event loop. */
void platform_init(struct platform *platform);
/* Finds a backend and a renderer, and offers the protocols that need nothing of ours. */
bool platform_open(struct platform *platform, bool headless, bool is_kiosk);
/* Ends every client, output and device, while the modules that watch them are still there. */
void platform_close(struct platform *platform);
void platform_finish(struct platform *platform);

/* A fact may have changed. A step follows before the event loop sleeps. */
static inline void platform_note_change(struct platform *platform) {
	platform->facts_stale = true;
}

/*
 * Brings the next step forward, where the order of events matters: before input is routed, before a
 * surface goes, and before a command is answered. Inside a step it does nothing.
 */
static inline void platform_step_now(struct platform *platform) {
	wl_signal_emit_mutable(&platform->step_wanted, NULL);
}
