#include <string.h>
#include <wlr/types/wlr_idle_inhibit_v1.h>
#include <wlr/types/wlr_subcompositor.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>
#include <wlr/types/wlr_xdg_shell.h>

#include "host.h"

static struct wlr_xdg_toplevel *toplevel;
static struct wlr_xdg_toplevel_decoration_v1 *decoration;
static struct wlr_xdg_decoration_manager_v1 *decorations;
static struct wl_listener new_toplevel, new_decoration, commit, map, destroy;
static struct wl_listener request_move, request_maximise, request_menu;
static struct wl_listener request_fullscreen, request_minimise, set_title, set_app_id;
static struct wl_listener new_inhibitor, inhibitor_destroy;
static bool aims_at_bar;

static void fit(void) {
	int width = 0, height = 0;
	wlr_output_effective_resolution(host.output, &width, &height);
	if (toplevel) {
		wlr_xdg_toplevel_set_size(toplevel, width, height);
	}
}

static void run_focus(const double *numbers) {
	bool on = numbers[0] != 0;
	input_focus(on);
	wlr_xdg_toplevel_set_activated(toplevel, on);
}

static void run_resize(const double *numbers) {
	output_resize((int)numbers[0], (int)numbers[1]);
	fit();
}

static void run_scale(const double *numbers) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_scale(&state, (float)numbers[0]);
	wlr_output_commit_state(host.output, &state);
	wlr_output_state_finish(&state);
	fit();
}

static void run_millimetres(const double *numbers) {
	host.output->phys_width = (int)numbers[0];
	host.output->phys_height = (int)numbers[1];
}

/* As on GNOME. */
static void run_no_decorations(const double *numbers) {
	wl_global_remove(decorations->global);
}

static void run_aim_at_bar(const double *numbers) {
	aims_at_bar = numbers[0] != 0;
	wlr_seat_pointer_notify_clear_focus(host.seat);
}

static void run_close(const double *numbers) {
	wlr_xdg_toplevel_send_close(wlr_xdg_toplevel_try_from_wlr_surface(window_surface()));
}

const struct command window_commands[] = {
	{"focus", 1, run_focus},
	{"resize", 2, run_resize},
	{"scale", 1, run_scale},
	{"millimetres", 2, run_millimetres},
	{"no-decorations", 0, run_no_decorations},
	{"aim-at-bar", 1, run_aim_at_bar},
	{"close", 0, run_close},
	{0},
};

static void handle_surface_commit(struct wl_listener *listener, void *data) {
	if (toplevel->base->initial_commit) {
		fit();
		if (decoration) {
			wlr_xdg_toplevel_decoration_v1_set_mode(
				decoration, WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
		}
		wlr_xdg_toplevel_set_fullscreen(toplevel, toplevel->requested.fullscreen);
	}
	display_take(toplevel->base->surface);
}

static void handle_surface_map(struct wl_listener *listener, void *data) {
	run_focus((double[]){1});
	log_event("window state=mapped");
}

static void handle_request(struct wl_listener *listener, void *data) {
	const char *other = listener == &request_menu ? "menu" : "maximise";
	log_event("request what=%s", listener == &request_move ? "move" : other);
}

static void handle_request_fullscreen(struct wl_listener *listener, void *data) {
	if (toplevel->base->initialized) {
		wlr_xdg_toplevel_set_fullscreen(toplevel, toplevel->requested.fullscreen);
	}
	log_event("request what=%s", toplevel->requested.fullscreen ? "fullscreen" : "window");
}

static void handle_request_minimise(struct wl_listener *listener, void *data) {
	log_event("request what=minimise");
}

/* A log's field is one word. */
static void handle_naming(struct wl_listener *listener, void *data) {
	const char *name = listener == &set_title ? toplevel->title : toplevel->app_id;
	log_event(
		"%s name=%.*s", listener == &set_title ? "title" : "app-id", (int)strcspn(name, " "), name);
}

static void handle_inhibitor_destroy(struct wl_listener *listener, void *data) {
	wl_list_remove(&inhibitor_destroy.link);
	log_event("idle state=allowed");
}

static void handle_new_inhibitor(struct wl_listener *listener, void *data) {
	struct wlr_idle_inhibitor_v1 *inhibitor = data;
	add_listener(&inhibitor->events.destroy, &inhibitor_destroy, handle_inhibitor_destroy);
	log_event("idle state=inhibited");
}

static void handle_new_decoration(struct wl_listener *listener, void *data) {
	decoration = data;
}

static void handle_toplevel_destroy(struct wl_listener *listener, void *data) {
	wl_list_remove(&commit.link);
	wl_list_remove(&map.link);
	wl_list_remove(&destroy.link);
	wl_list_remove(&request_move.link);
	wl_list_remove(&request_maximise.link);
	wl_list_remove(&request_menu.link);
	wl_list_remove(&request_fullscreen.link);
	wl_list_remove(&request_minimise.link);
	wl_list_remove(&set_title.link);
	wl_list_remove(&set_app_id.link);
	toplevel = NULL;
	decoration = NULL;
	log_event("window state=gone");
}

static void handle_shell_new_toplevel(struct wl_listener *listener, void *data) {
	if (toplevel) {
		die("a second window opened");
	}
	toplevel = data;
	wlr_scene_xdg_surface_create(&host.scene->tree, toplevel->base);
	add_listener(&toplevel->base->surface->events.commit, &commit, handle_surface_commit);
	add_listener(&toplevel->base->surface->events.map, &map, handle_surface_map);
	add_listener(&toplevel->events.request_move, &request_move, handle_request);
	add_listener(&toplevel->events.request_maximize, &request_maximise, handle_request);
	add_listener(&toplevel->events.request_show_window_menu, &request_menu, handle_request);
	add_listener(
		&toplevel->events.request_fullscreen, &request_fullscreen, handle_request_fullscreen);
	add_listener(&toplevel->events.request_minimize, &request_minimise, handle_request_minimise);
	add_listener(&toplevel->events.set_title, &set_title, handle_naming);
	add_listener(&toplevel->events.set_app_id, &set_app_id, handle_naming);
	add_listener(&toplevel->events.destroy, &destroy, handle_toplevel_destroy);
}

struct wlr_surface *window_surface(void) {
	if (!toplevel) {
		die("there is no window");
	}
	return toplevel->base->surface;
}

struct wlr_surface *window_aimed_at(void) {
	struct wlr_subsurface *bar = NULL;
	wl_list_for_each (bar, &window_surface()->current.subsurfaces_above, current.link) {
		if (aims_at_bar) {
			return bar->surface;
		}
	}
	return window_surface();
}

void window_send_frame_done(const struct timespec *time) {
	if (toplevel) {
		wlr_surface_send_frame_done(toplevel->base->surface, time);
	}
}

void window_init(void) {
	struct wlr_xdg_shell *shell = wlr_xdg_shell_create(host.display, 3);
	add_listener(&shell->events.new_toplevel, &new_toplevel, handle_shell_new_toplevel);
	add_listener(&wlr_idle_inhibit_v1_create(host.display)->events.new_inhibitor, &new_inhibitor,
		handle_new_inhibitor);
	decorations = wlr_xdg_decoration_manager_v1_create(host.display);
	add_listener(
		&decorations->events.new_toplevel_decoration, &new_decoration, handle_new_decoration);
}

void window_finish(void) {
	wl_list_remove(&new_toplevel.link);
	wl_list_remove(&new_decoration.link);
	wl_list_remove(&new_inhibitor.link);
}
