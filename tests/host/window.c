#include <wlr/types/wlr_xdg_shell.h>

#include "host.h"

static struct wlr_xdg_toplevel *toplevel;
static struct wl_listener new_toplevel, commit, map, destroy;

static void run_focus(const double *numbers) {
	bool on = numbers[0] != 0;
	input_focus(on);
	wlr_xdg_toplevel_set_activated(toplevel, on);
}

static void run_resize(const double *numbers) {
	output_resize((int)numbers[0], (int)numbers[1]);
	if (toplevel) {
		wlr_xdg_toplevel_set_size(toplevel, host.output->width, host.output->height);
	}
}

static void run_close(const double *numbers) {
	wlr_xdg_toplevel_send_close(wlr_xdg_toplevel_try_from_wlr_surface(window_surface()));
}

const struct command window_commands[] = {
	{"focus", 1, run_focus},
	{"resize", 2, run_resize},
	{"close", 0, run_close},
	{0},
};

static void handle_surface_commit(struct wl_listener *listener, void *data) {
	if (toplevel->base->initial_commit) {
		wlr_xdg_toplevel_set_size(toplevel, host.output->width, host.output->height);
	}
	display_take(toplevel->base->surface);
}

static void handle_surface_map(struct wl_listener *listener, void *data) {
	run_focus((double[]){1});
	log_event("window state=mapped");
}

static void handle_toplevel_destroy(struct wl_listener *listener, void *data) {
	wl_list_remove(&commit.link);
	wl_list_remove(&map.link);
	wl_list_remove(&destroy.link);
	toplevel = NULL;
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
	add_listener(&toplevel->events.destroy, &destroy, handle_toplevel_destroy);
}

struct wlr_surface *window_surface(void) {
	if (!toplevel) {
		die("there is no window");
	}
	return toplevel->base->surface;
}

void window_send_frame_done(const struct timespec *time) {
	if (toplevel) {
		wlr_surface_send_frame_done(toplevel->base->surface, time);
	}
}

void window_init(void) {
	struct wlr_xdg_shell *shell = wlr_xdg_shell_create(host.display, 3);
	add_listener(&shell->events.new_toplevel, &new_toplevel, handle_shell_new_toplevel);
}

void window_finish(void) {
	wl_list_remove(&new_toplevel.link);
}
