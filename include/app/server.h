/* The compositor as a whole. Its parts reach each other through this. */
#pragma once

#include "app/options.h"
#include "ipc/target.h"
#include "util/util.h"

struct server {
	const struct options *options;
	char *chosen_profile; // set through the socket, in place of the option's
	struct config *config;
	struct filter *filter;
	struct ipc *ipc;

	struct wl_display *display;
	struct wl_event_loop *loop;
	const char *display_name;
	struct wlr_backend *backend; // NULL once a nested host has gone
	struct wlr_session *session; // NULL unless on a VT
	struct wlr_renderer *renderer;
	struct wlr_allocator *allocator;
	struct wlr_compositor *compositor;
	struct wlr_output_layout *layout;
	struct wlr_scene *scene;
	struct wlr_seat *seat;
	struct hooks hooks, backend_hooks;
	struct wl_event_source *signals[3];

	struct outputs *outputs;
	struct output_manager *output_manager;
	struct nested *nested; // NULL unless in a host's window
	struct picture *picture;
	struct xdg_shell *xdg_shell;
	struct xwayland *xwayland;
	struct devices *devices;
	struct pointer *pointer;
	struct constraints *constraints;
	struct cursor *cursor;
	struct keyboard *keyboard;
	struct idle *idle;
	struct game *game;
	struct overlay *overlay;

	struct wl_list windows; // window.link, the mapped ones, bottom first
	struct window *activated;
	uint64_t last_frame_us, last_ping_us;

	bool started; // between setting up and taking apart
	bool failed;  // the display or the GPU has gone
	bool host_unfocused;
	bool focus_off;
	bool legend_wanted;
	unsigned builtins_due; // bit n: CODE_LEGEND + n

	struct wl_event_source *timer;
	uint64_t timer_us;
};

/* Takes the configuration over, runs the game, and returns the exit status. */
int server_run(const struct options *options, struct config *config, char *const *game_argv);

/* Gathers the facts anew, tells the filter, and syncs. Call it whenever one may have changed. */
void server_update(struct server *server);
/* Takes a new configuration over and applies it. Returns false for NULL. */
bool server_adopt(struct server *server, struct config *config);
/* The filter's sink. */
void server_handle_event(void *data, const struct event *event);
int server_handle_timer(void *data);
void server_set_host_focus(struct server *server, bool focused);
/* A real key or button. Like a finger, it first wakes a blank screen. */
void server_switch(struct server *server, uint16_t code, bool pressed);
/* Notes that the player is there. Returns whether the game can be sent what they did. */
bool server_notice_input(struct server *server);
bool server_can_quit(const struct server *server);

static inline const struct settings *server_settings(const struct server *server) {
	return &server->config->settings;
}

static inline const struct screen *server_screen(const struct server *server) {
	return &filter_facts(server->filter)->screen;
}
