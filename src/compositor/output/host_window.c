#include "compositor/output/host_window.h"

#include <math.h>
#include <wlr/backend/wayland.h>
#include <wlr/interfaces/wlr_output.h>

#include "fractional-scale-v1-client-protocol.h"
#include "idle-inhibit-unstable-v1-client-protocol.h"
#include "viewporter-client-protocol.h"
#include "xdg-decoration-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"

static const struct size DEFAULT_PX = {1280, 720};

/* Sizes. The output has the host's real pixels, and a viewport tells the host its logical size. */

static double wanted_scale(const struct host_window *window) {
	if (!window->viewport) {
		return 1;
	}
	double whole_scale = window->monitor ? window->monitor->scale : 1;
	return window->preferred_scale > 0 ? window->preferred_scale : whole_scale;
}

static int bar_height_px(const struct host_window *window) {
	const struct host *host = window->host;
	bool is_needed = !window->is_decorated && !window->is_fullscreen;
	return is_needed && host->subcompositor && host->shm ? TITLE_BAR_HEIGHT_PX : 0;
}

static struct size scaled(struct size size, double factor) {
	return (struct size){fmax(1, round(size.width * factor)), fmax(1, round(size.height * factor))};
}

static struct size wanted_output_px(const struct host_window *window) {
	const struct output_mode *mode = &window->settings->output.mode;
	struct size asked_px = {
		window->asked_px.width, window->asked_px.height - bar_height_px(window)};
	if (asked_px.width > 0 && asked_px.height > 0) {
		return scaled(asked_px, wanted_scale(window));
	}
	return mode->width_px ? (struct size){mode->width_px, mode->height_px}
						  : scaled(DEFAULT_PX, wanted_scale(window));
}

/* Tells the host what goes with a picture of that size. */
static void describe(struct host_window *window, struct size output_px) {
	double scale = window->nested->scale = wanted_scale(window);
	struct size logical_px = scaled(output_px, 1 / scale);
	int width = (int)logical_px.width;
	int height = (int)logical_px.height;
	int bar_px = bar_height_px(window);
	if (window->viewport) {
		wp_viewport_set_destination(window->viewport, width, height);
	}
	title_bar_show(&window->bar, window->surface, bar_px ? width : 0, (int)ceil(scale));
	xdg_surface_set_window_geometry(window->xdg, 0, -bar_px, width, height + bar_px);
	if (window->must_acknowledge) {
		xdg_surface_ack_configure(window->xdg, window->serial);
		window->must_acknowledge = false;
	}
	const struct host_monitor *monitor = window->monitor;
	// Weston gives a screen of unknown size a millimetre for each pixel.
	bool has_size = monitor && monitor->width_px > 0 && monitor->width_mm != monitor->width_px;
	double mm_per_px = has_size ? (double)monitor->width_mm / monitor->width_px : 0;
	window->output->phys_width = (int32_t)round(output_px.width * mm_per_px);
	window->output->phys_height = (int32_t)round(output_px.height * mm_per_px);
}

static void resize(void *data) {
	struct host_window *window = data;
	window->resize = NULL;
	if (!window->output || !window->output->enabled) {
		return;
	}
	struct size output_px = wanted_output_px(window);
	describe(window, output_px);
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_custom_mode(&state, (int)output_px.width, (int)output_px.height, 0);
	wlr_output_send_request_state(window->output, &state);
	wlr_output_state_finish(&state);
}

/* Not at once: the host's word can come in the middle of a commit. */
static void plan_resize(struct host_window *window) {
	if (!window->resize) {
		window->resize = wl_event_loop_add_idle(window->nested->platform->loop, resize, window);
	}
}

/* A window may show no picture until the host has answered a commit without one. */
static bool await_configure(struct host_window *window) {
	xdg_toplevel_set_title(window->toplevel, "tapbooth");
	xdg_toplevel_set_app_id(window->toplevel, TAPBOOTH_APP_ID);
	window->nested->is_labelled = false;
	wl_surface_commit(window->surface);
	while (!window->is_configured) {
		if (wl_display_dispatch(window->host->display) < 0) {
			return false;
		}
	}
	return true;
}

static void handle_output_precommit(void *owner, void *data) {
	struct host_window *window = owner;
	const struct wlr_output_state *state = ((struct wlr_output_event_precommit *)data)->state;
	const struct wlr_output *output = window->output;
	bool switches =
		state->committed & WLR_OUTPUT_STATE_ENABLED && state->enabled != output->enabled;
	if (switches && !state->enabled) {
		window->is_configured = false;
	} else if (switches && (window->is_configured || await_configure(window))) {
		describe(window, wanted_output_px(window));
	} else if (state->committed & WLR_OUTPUT_STATE_MODE && !window->is_maximised &&
		!window->is_fullscreen) {
		describe(window, (struct size){state->custom_mode.width, state->custom_mode.height});
	}
}

/* The host's word */

static bool has_state(const struct wl_array *states, enum xdg_toplevel_state wanted) {
	const uint32_t *state;
	wl_array_for_each (state, states) {
		if (*state == wanted) {
			return true;
		}
	}
	return false;
}

static const struct host_monitor *find_monitor(const struct host *host, const void *proxy) {
	for (int i = 0; i < HOST_MONITORS_MAX; i++) {
		if (proxy && host->monitors[i].proxy == proxy) {
			return &host->monitors[i];
		}
	}
	return NULL;
}

static int dispatch(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct host_window *window = (struct host_window *)owner;
	if (proxy == window->toplevel && message_is(message, "close")) {
		window->nested->platform->host_asks_to_close = true;
	} else if (proxy == window->toplevel && message_is(message, "configure")) {
		window->asked_px = (struct size){arguments[0].i, arguments[1].i};
		window->is_fullscreen = has_state(arguments[2].a, XDG_TOPLEVEL_STATE_FULLSCREEN);
		window->is_maximised = has_state(arguments[2].a, XDG_TOPLEVEL_STATE_MAXIMIZED);
		nested_set_hidden(window->nested, window->output,
			has_state(arguments[2].a, XDG_TOPLEVEL_STATE_SUSPENDED));
		// Only a change counts, since some hosts never activate a window.
		if (window->is_activated != has_state(arguments[2].a, XDG_TOPLEVEL_STATE_ACTIVATED)) {
			window->is_activated = !window->is_activated;
			nested_set_focus(window->nested, window->is_activated);
		}
	} else if (proxy == window->decoration) {
		window->is_decorated = arguments[0].u == ZXDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE;
	} else if (proxy == window->xdg) {
		window->serial = arguments[0].u;
		window->must_acknowledge = window->is_configured = true;
		plan_resize(window);
	} else if (proxy == window->fractional_scale) {
		window->preferred_scale = arguments[0].u / 120.0;
		plan_resize(window);
	} else if (message_is(message, "enter") && find_monitor(window->host, arguments[0].o)) {
		window->monitor = find_monitor(window->host, arguments[0].o);
		plan_resize(window);
	}
	return 0;
}

/* Our word */

void host_window_label(struct host_window *window, const struct window_label *label) {
	xdg_toplevel_set_title(window->toplevel, label->title);
	xdg_toplevel_set_app_id(window->toplevel, label->app_id);
	if (label->stays_awake && !window->inhibitor && window->host->inhibitors) {
		window->inhibitor =
			zwp_idle_inhibit_manager_v1_create_inhibitor(window->host->inhibitors, window->surface);
	} else if (!label->stays_awake && window->inhibitor) {
		zwp_idle_inhibitor_v1_destroy(window->inhibitor);
		window->inhibitor = NULL;
	}
}

void host_window_toggle_fullscreen(struct host_window *window) {
	if (window->is_fullscreen) {
		xdg_toplevel_unset_fullscreen(window->toplevel);
	} else {
		xdg_toplevel_set_fullscreen(window->toplevel, NULL);
	}
}

/* The bar */

void host_window_press_bar(struct host_window *window, uint32_t serial, double x_px) {
	switch (title_bar_part_at(&window->bar, x_px)) {
	case TITLE_BAR_GRIP:
		xdg_toplevel_move(window->toplevel, window->host->seat, serial);
		break;
	case TITLE_BAR_MAXIMISE:
		if (window->is_maximised) {
			xdg_toplevel_unset_maximized(window->toplevel);
		} else {
			xdg_toplevel_set_maximized(window->toplevel);
		}
		break;
	case TITLE_BAR_CLOSE:
		window->nested->platform->host_asks_to_close = true;
		break;
	}
}

void host_window_show_menu(struct host_window *window, uint32_t serial, double x_px) {
	xdg_toplevel_show_window_menu(window->toplevel, window->host->seat, serial, (int)x_px, 0);
}

/* Life */

bool host_window_open(struct host_window *window, struct wlr_backend *backend, bool fullscreen) {
	const struct host *host = window->bar.host = window->host;
	if (!host->compositor || !host->shell) {
		return false;
	}
	// The host names the window's monitor only once it shows.
	window->monitor = find_monitor(host, host->monitors[0].proxy);
	window->surface = wl_compositor_create_surface(host->compositor);
	window->xdg = xdg_wm_base_get_xdg_surface(host->shell, window->surface);
	window->toplevel = xdg_surface_get_toplevel(window->xdg);
	host_listen(window->surface, dispatch, window);
	host_listen(window->xdg, dispatch, window);
	host_listen(window->toplevel, dispatch, window);
	if (host->decorations) {
		window->decoration =
			zxdg_decoration_manager_v1_get_toplevel_decoration(host->decorations, window->toplevel);
		zxdg_toplevel_decoration_v1_set_mode(
			window->decoration, ZXDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
		host_listen(window->decoration, dispatch, window);
	}
	if (host->viewporter) {
		window->viewport = wp_viewporter_get_viewport(host->viewporter, window->surface);
	}
	if (host->fractional_scales) {
		window->fractional_scale = wp_fractional_scale_manager_v1_get_fractional_scale(
			host->fractional_scales, window->surface);
		host_listen(window->fractional_scale, dispatch, window);
	}
	if (fullscreen) {
		xdg_toplevel_set_fullscreen(window->toplevel, NULL);
	}
	if (!await_configure(window)) {
		return false;
	}
	struct wlr_output *output = window->output =
		wlr_wl_output_create_from_surface(backend, window->surface);
	if (output) {
		hooks_add(&window->hooks, &output->events.precommit, handle_output_precommit, window);
	}
	return output != NULL;
}

void host_window_finish(struct host_window *window) {
	hooks_clear(&window->hooks);
	if (window->resize) {
		wl_event_source_remove(window->resize);
	}
	title_bar_finish(&window->bar);
	void *proxies[] = {window->inhibitor, window->fractional_scale, window->viewport,
		window->decoration, window->toplevel, window->xdg, window->surface};
	host_forget(proxies, sizeof proxies / sizeof *proxies);
}
