#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <wlr/backend.h>
#include <wlr/backend/headless.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_fractional_scale_v1.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/types/wlr_subcompositor.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>
#include <wlr/util/log.h>

#include "host.h"
#include "util/wlroots_compat.h"

struct host host;

static void handle_output_frame(struct wl_listener *listener, void *data) {
	struct wlr_scene_output *output = wlr_scene_get_scene_output(host.scene, host.output);
	if (!output) {
		return;
	}
	struct timespec now;
	wlr_scene_output_commit(output, NULL);
	clock_gettime(CLOCK_MONOTONIC, &now);
	wlr_scene_output_send_frame_done(output, &now);
}

void output_resize(int width, int height) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_enabled(&state, true);
	wlr_output_state_set_custom_mode(&state, width, height, 0);
	if (!wlr_output_commit_state(host.output, &state)) {
		die("cannot make an output of %dx%d", width, height);
	}
	wlr_output_state_finish(&state);
}

/* Logged after the events have left, so that writing the log is no part of their latency. */
static void answer_line(const char *line) {
	uint64_t began_us = monotonic_us();
	script_run(
		(const struct command *const[]){input_commands, window_commands, display_commands, NULL},
		line);
	wl_display_flush_clients(host.display);
	log_event("done began_us=%" PRIu64, began_us);
}

static int handle_standard_input(int fd, uint32_t mask, void *data) {
	if (!script_read(fd, answer_line)) {
		wl_display_terminate(host.display);
	}
	return 0;
}

int main(int argc, char **argv) {
	if (argc != 3 && argc != 4) {
		die("usage: test-host WIDTH HEIGHT [HZ]");
	}
	wlr_log_init(WLR_ERROR, NULL);
	host.display = wl_display_create();
	struct wl_event_loop *loop = wl_display_get_event_loop(host.display);
	struct wlr_backend *backend = wlr_headless_backend_create(loop);
	struct wlr_renderer *renderer = wlr_pixman_renderer_create();
	struct wlr_allocator *allocator = wlr_allocator_autocreate(backend, renderer);
	const char *socket = wl_display_add_socket_auto(host.display);
	if (!allocator || !socket || !wlr_backend_start(backend)) {
		die("cannot start");
	}

	wlr_renderer_init_wl_display(renderer, host.display);
	wlr_compositor_create(host.display, 5, renderer);
	wlr_subcompositor_create(host.display);
	wlr_viewporter_create(host.display);
	wlr_fractional_scale_manager_v1_create(host.display, 1);
	wlr_screencopy_manager_v1_create(host.display);
	struct wlr_output_layout *layout = wlr_output_layout_create(host.display);
	wlr_xdg_output_manager_v1_create(host.display, layout);

	host.scene = wlr_scene_create();
	host.output = wlr_headless_add_output(backend, 1, 1);
	wlr_output_init_render(host.output, allocator, renderer);
	output_resize((int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10));
	wlr_output_layout_add_auto(layout, host.output);
	if (argc == 4) {
		wlr_presentation_create(host.display, backend, 2);
		display_init(strtod(argv[3], NULL));
	} else {
		wlr_scene_output_create(host.scene, host.output);
	}
	struct wl_listener frame;
	add_listener(&host.output->events.frame, &frame, handle_output_frame);

	input_init();
	constraint_init();
	window_init();
	struct wl_event_source *script =
		wl_event_loop_add_fd(loop, STDIN_FILENO, WL_EVENT_READABLE, handle_standard_input, NULL);
	log_event("ready display=%s", socket);
	wl_display_run(host.display);

	wl_event_source_remove(script);
	wl_display_destroy_clients(host.display);
	display_finish();
	window_finish();
	constraint_finish();
	input_finish();
	wl_list_remove(&frame.link);
	wlr_scene_node_destroy(&host.scene->tree.node);
	wlr_backend_destroy(backend);
	wl_display_destroy(host.display);
	wlr_allocator_destroy(allocator);
	wlr_renderer_destroy(renderer);
	return 0;
}
