/* Our window on a Wayland host. wlroots' own cannot be fullscreen, moved by hand, or scaled. */
#pragma once

#include "compositor/output/nested.h"
#include "compositor/output/title_bar.h"

struct host_window {
	struct nested *nested;
	struct host *host;
	const struct settings *settings;
	struct wlr_output *output;
	struct wl_surface *surface;
	struct xdg_surface *xdg;
	struct xdg_toplevel *toplevel;
	struct zxdg_toplevel_decoration_v1 *decoration; // these four may be NULL
	struct wp_viewport *viewport;
	struct zwp_idle_inhibitor_v1 *inhibitor;
	struct wp_fractional_scale_v1 *fractional_scale;
	struct title_bar bar;
	struct hooks hooks;

	// What the host last said. Its size includes the bar, and is 0x0 if the choice is ours.
	struct size asked_px;
	bool is_fullscreen, is_maximised, is_activated, is_decorated;
	double preferred_scale; // 0: the monitor's
	const struct host_monitor *monitor;
	uint32_t serial;
	bool must_acknowledge, is_configured;
	struct wl_event_source *resize; // pending
};

/* Makes the output too. The first three fields must be set. Returns false if the host has gone. */
bool host_window_open(struct host_window *window, struct wlr_backend *backend, bool fullscreen);
void host_window_finish(struct host_window *window);

void host_window_label(struct host_window *window, const struct window_label *label);
void host_window_toggle_fullscreen(struct host_window *window);

/* A mouse's or a finger's press on the bar. */
void host_window_press_bar(struct host_window *window, uint32_t serial, double x_px);
void host_window_show_menu(struct host_window *window, uint32_t serial, double x_px);
