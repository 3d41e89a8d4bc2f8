/* Puts the compositor together, runs it, and takes it apart. */
#include "app/server.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <wlr/backend.h>
#include <wlr/backend/headless.h>
#include <wlr/backend/session.h>
#include <wlr/render/allocator.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_drm.h>
#include <wlr/types/wlr_linux_dmabuf_v1.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_scene.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/types/wlr_single_pixel_buffer_v1.h>
#include <wlr/types/wlr_subcompositor.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>

#include "compositor/input/device.h"
#include "compositor/output/idle.h"
#include "compositor/output/output.h"
#include "compositor/seat/seat.h"
#include "compositor/shell/picture.h"
#include "compositor/shell/window.h"
#include "ipc/ipc.h"
#include "session/game.h"
#include "session/state.h"
#include "ui/overlay.h"
#include "util/wlroots_compat.h"

// A game that stops reading while it loads would be disconnected at the default 4 KiB.
enum { CLIENT_BUFFER_BYTES = 1 << 20 };

static int handle_signal(int number, void *data) {
	struct server *server = data;
	struct config_error error;
	if (!server->game) {
		// Still waiting for a seat or a GPU, with nothing to clean up.
		_Exit(128 + number);
	} else if (number != SIGHUP) {
		server_quit(server);
	} else if (server_reload(server, NULL, &error)) {
		say("reloaded the configuration");
	} else {
		say("not reloaded: %s", error.text);
	}
	return 0;
}

/* The event loop blocks the signals that it watches, and Xwayland would inherit that. */
static void unblock_signals(void) {
	sigset_t none;
	sigemptyset(&none);
	pthread_sigmask(SIG_SETMASK, &none, NULL);
}

/* Before the renderer, so that its threads block them too. */
static void watch_signals(struct server *server) {
	static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
	for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
		server->signals[i] =
			wl_event_loop_add_signal(server->loop, numbers[i], handle_signal, server);
	}
	sigset_t child;
	sigemptyset(&child);
	sigaddset(&child, SIGCHLD);
	pthread_sigmask(SIG_BLOCK, &child, NULL);
	signal(SIGCHLD, SIG_DFL);
	signal(SIGPIPE, SIG_IGN);
	pthread_atfork(NULL, NULL, unblock_signals);
}

static void handle_session_active(void *owner, void *data) {
	struct server *server = owner;
	if (server->session->active) {
		idle_reset(server->idle);
		outputs_apply(server->outputs);
	} else {
		server->devices->suspended = true;
	}
	server_update(server);
}

static void forget_backend(struct server *server) {
	hooks_clear(&server->backend_hooks);
	hooks_clear(&server->outputs->hooks);
	hooks_clear(&server->devices->backend_hooks);
	server->backend = NULL;
}

static void handle_backend_destroy(void *owner, void *data) {
	struct server *server = owner;
	say("the display has gone");
	forget_backend(server);
	server->session = NULL;
	server->failed = true;
	server_quit(server);
}

static void handle_renderer_lost(void *owner, void *data) {
	struct server *server = owner;
	say("the GPU was reset");
	server->failed = true;
	server_quit(server);
}

static bool create_backend(struct server *server) {
	if (server->options->headless) {
		server->backend = wlr_headless_backend_create(server->loop);
		return server->backend && wlr_headless_add_output(server->backend, 1280, 720);
	}
	// A slow panel may appear after boot.
	setenv("WLR_LIBINPUT_NO_DEVICES", "1", false);
	server->backend = wlr_backend_autocreate(server->loop, &server->session);
	return server->backend != NULL;
}

static bool open_display(struct server *server) {
	if (!create_backend(server)) {
		say("no usable backend: run it in a Wayland or X11 session, on a VT, or with --headless (%s)",
			log_last_error());
		return false;
	}
	server->renderer = wlr_renderer_autocreate(server->backend);
	server->allocator =
		server->renderer ? wlr_allocator_autocreate(server->backend, server->renderer) : NULL;
	if (!server->allocator) {
		say("no usable renderer: WLR_RENDERER=pixman needs no GPU (%s)", log_last_error());
		return false;
	}
	server->display_name = wl_display_add_socket_auto(server->display);
	if (!server->display_name) {
		say("cannot make a Wayland socket: XDG_RUNTIME_DIR must name a folder of this user's");
	}
	return server->display_name != NULL;
}

static void offer_protocols(struct server *server) {
	struct wl_display *display = server->display;
	wlr_renderer_init_wl_shm(server->renderer, display);
	if (wlr_renderer_get_texture_formats(server->renderer, WLR_BUFFER_CAP_DMABUF) &&
		wlr_renderer_get_drm_fd(server->renderer) >= 0) {
		wlr_drm_create(display, server->renderer);
		struct wlr_linux_dmabuf_v1 *dmabuf =
			wlr_linux_dmabuf_v1_create_with_renderer(display, 4, server->renderer);
		if (dmabuf) {
			wlr_scene_set_linux_dmabuf_v1(server->scene, dmabuf);
		}
	}
	server->compositor = wlr_compositor_create(display, 6, server->renderer);
	wlr_subcompositor_create(display);
	wlr_viewporter_create(display);
	wlr_single_pixel_buffer_manager_v1_create(display);
	wlr_presentation_create(display, server->backend, 2);
	wlr_xdg_output_manager_v1_create(display, server->layout);
	wlr_screencopy_manager_v1_create(display);
}

static void create_parts(struct server *server, char *const *game_argv) {
	server->scene = wlr_scene_create();
	server->layout = wlr_output_layout_create(server->display);
	server->timer = wl_event_loop_add_timer(server->loop, server_handle_timer, server);
	offer_protocols(server);
	seat_init(server);
	server->outputs = outputs_create(server);
	server->output_manager = output_manager_create(server);
	server->picture = picture_create(server);
	server->overlay = overlay_create(&server->scene->tree);
	server->xdg_shell = xdg_shell_create(server);
	server->xwayland = xwayland_create(server);
	server->devices = devices_create(server);
	server->pointer = pointer_create(server);
	server->constraints = constraints_create(server);
	server->cursor = cursor_create(server);
	server->keyboard = keyboard_create(server);
	server->idle = idle_create(server);
	server->game = game_create(server, game_argv);

	hooks_add(&server->hooks, &server->renderer->events.lost, handle_renderer_lost, server);
	hooks_add(
		&server->backend_hooks, &server->backend->events.destroy, handle_backend_destroy, server);
	if (server->session) {
		hooks_add(
			&server->backend_hooks, &server->session->events.active, handle_session_active, server);
	}
}

/* Whatever can call back goes first, while every part is still there to be called. */
static void destroy_parts(struct server *server) {
	xwayland_destroy(server->xwayland);
	wl_display_destroy_clients(server->display);
	struct wlr_backend *backend = server->backend;
	if (backend) {
		forget_backend(server);
		wlr_backend_destroy(backend);
	}
	ipc_destroy(server->ipc);

	hooks_clear(&server->hooks);
	game_destroy(server->game);
	idle_destroy(server->idle);
	keyboard_destroy(server->keyboard);
	cursor_destroy(server->cursor);
	constraints_destroy(server->constraints);
	pointer_destroy(server->pointer);
	devices_destroy(server->devices);
	xdg_shell_destroy(server->xdg_shell);
	overlay_destroy(server->overlay);
	picture_destroy(server->picture);
	output_manager_destroy(server->output_manager);
	outputs_destroy(server->outputs);
	wl_event_source_remove(server->timer);
	wlr_scene_node_destroy(&server->scene->tree.node);
}

static int play(struct server *server, char *const *game_argv) {
	create_parts(server, game_argv);
	int status = EXIT_FAILURE;
	if (wlr_backend_start(server->backend)) {
		log_started();
		if (!server_output(server)) {
			say("waiting for an output before starting the game");
		}
		server->started = true;
		server_update(server);
		// Compiling the keymap leaves the heap full of holes.
		malloc_trim(0);
		if (server->game->phase != GAME_OVER) {
			wl_display_run(server->display);
		}
		status = server->failed ? EXIT_FAILURE : server->game->status;
	} else {
		say("no usable backend: it did not start (%s)", log_last_error());
	}
	server->started = false;
	destroy_parts(server);
	return status;
}

int server_run(const struct options *options, struct config *config, char *const *game_argv) {
	struct server server = {.options = options, .config = config, .timer_us = NEVER};
	log_init(options->verbose);
	wl_list_init(&server.windows);
	server.legend_wanted = options->kiosk && !state_legend_dismissed();
	server.filter = filter_create(&config->settings, (struct sink){server_handle_event, &server});
	server.display = wl_display_create();
	if (!server.filter || !server.display) {
		say("out of memory");
		abort();
	}
	server.loop = wl_display_get_event_loop(server.display);
	wl_display_set_default_max_buffer_size(server.display, CLIENT_BUFFER_BYTES);
	watch_signals(&server);

	if (open_display(&server)) {
		server.ipc = ipc_create(&server, server.display, options->socket_path);
	}
	int status = server.ipc ? play(&server, game_argv) : EXIT_FAILURE;

	for (size_t i = 0; i < sizeof server.signals / sizeof server.signals[0]; i++) {
		wl_event_source_remove(server.signals[i]);
	}
	wl_display_destroy(server.display);
	wlr_allocator_destroy(server.allocator);
	wlr_renderer_destroy(server.renderer);
	filter_destroy(server.filter);
	config_destroy(server.config);
	free(server.chosen_profile);
	return status;
}
