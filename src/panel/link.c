#include "panel/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "tapbooth-panel-v1-client-protocol.h"
#include "util/clock.h"
#include "util/process.h"
#include "viewporter-client-protocol.h"

static _Noreturn void fail(const char *cause) {
	g_printerr("tapbooth-panel: %s\n", cause);
	_exit(EXIT_FAILURE);
}

/* Events */

static void handle_share(
	void *data, struct tapbooth_panel_v1 *panel, int fd, uint32_t size, const char *version) {
	struct link *link = data;
	if (size != sizeof *link->mapped || strcmp(version, TAPBOOTH_VERSION) != 0) {
		fail("this is not the build that is running; restart tapbooth after an upgrade");
	}
	link->mapped = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
	if (link->mapped == MAP_FAILED) {
		fail(g_strerror(errno));
	}
	close(fd);
}

static void handle_touch(void *data, struct tapbooth_panel_v1 *panel, uint32_t source, int32_t id,
	uint32_t phase, wl_fixed_t x, wl_fixed_t y, uint32_t time_ms) {
	struct link *link = data;
	struct input input = {.change = {.source = source,
							  .id = id,
							  .phase = (enum touch_phase)phase,
							  .output_px = {wl_fixed_to_double(x), wl_fixed_to_double(y)},
							  .time_ms = time_ms}};
	g_queue_push_tail(&link->inputs, g_memdup2(&input, sizeof input));
}

static void handle_call(void *data, struct tapbooth_panel_v1 *panel, uint32_t code) {
	struct link *link = data;
	struct input input = {.called_code = (uint16_t)code};
	g_queue_push_tail(&link->inputs, g_memdup2(&input, sizeof input));
}

/* It is copied, since animations go on between turns, while tapbooth may write. */
static void handle_update(void *data, struct tapbooth_panel_v1 *panel, uint32_t wants_report) {
	struct link *link = data;
	bool is_new = link->shared->state.canvas_revision != link->mapped->state.canvas_revision;
	memcpy(link->shared, link->mapped,
		is_new
			? offsetof(struct panel_shared, settings) + settings_used_bytes(&link->mapped->settings)
			: sizeof link->mapped->state);
	link->has_turn = true;
	link->wants_report = wants_report;
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	static const struct tapbooth_panel_v1_listener listener = {
		.share = handle_share, .touch = handle_touch, .call = handle_call, .update = handle_update};
	struct link *link = data;
	struct stage *stage = &link->stage;
	if (strcmp(interface, wl_compositor_interface.name) == 0) {
		stage->compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
	} else if (strcmp(interface, wl_subcompositor_interface.name) == 0) {
		stage->subcompositor = wl_registry_bind(registry, name, &wl_subcompositor_interface, 1);
	} else if (strcmp(interface, wl_shm_interface.name) == 0) {
		stage->shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
	} else if (strcmp(interface, wp_viewporter_interface.name) == 0) {
		stage->viewporter = wl_registry_bind(registry, name, &wp_viewporter_interface, 1);
	} else if (strcmp(interface, tapbooth_panel_v1_interface.name) == 0) {
		link->panel = wl_registry_bind(registry, name, &tapbooth_panel_v1_interface, 1);
		tapbooth_panel_v1_add_listener(link->panel, &listener, link);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

void link_open(struct link *link) {
	static const struct wl_registry_listener listener = {
		.global = handle_global, .global_remove = handle_global_remove};
	*link = (struct link){.display = wl_display_connect_to_fd(PROCESS_SOCKET_FD),
		.shared = g_new0(struct panel_shared, 1)};
	if (link->display) {
		wl_registry_add_listener(wl_display_get_registry(link->display), &listener, link);
		wl_display_roundtrip(link->display);
	}
	if (!link->panel) {
		fail("only tapbooth starts this program");
	}
	struct root *roots = link->stage.roots;
	roots[0].surface = wl_compositor_create_surface(link->stage.compositor);
	roots[1].surface = wl_compositor_create_surface(link->stage.compositor);
	tapbooth_panel_v1_show(link->panel, roots[0].surface, roots[1].surface);
}

void link_flush(const struct link *link) {
	while (wl_display_flush(link->display) < 0 && errno == EAGAIN) {
		poll(&(struct pollfd){.fd = PROCESS_SOCKET_FD, .events = POLLOUT}, 1, -1);
	}
}

void link_wait(struct link *link, uint64_t deadline_us) {
	link_flush(link);
	if (poll(&(struct pollfd){.fd = PROCESS_SOCKET_FD, .events = POLLIN}, 1,
			clock_timeout_ms(deadline_us)) > 0 &&
		wl_display_dispatch(link->display) < 0) {
		_exit(wl_display_get_error(link->display) == EPROTO ? EXIT_FAILURE : EXIT_SUCCESS);
	}
}

/* Requests */

static void switch_key(void *data, uint16_t code, bool pressed) {
	const struct link *link = data;
	tapbooth_panel_v1_key(link->panel, code, pressed);
}

/* The message goes first, so that one about the request's failure replaces it. */
static void request(void *data, const struct outcome *outcome) {
	const struct link *link = data;
	if (outcome->title) {
		tapbooth_panel_v1_say(link->panel, outcome->title, outcome->detail);
	}
	for (int i = 0; i < outcome->change_count; i++) {
		tapbooth_panel_v1_assign(link->panel, outcome->changes[i].key, outcome->changes[i].value);
	}
	if (outcome->request) {
		tapbooth_panel_v1_run(link->panel, outcome->request);
	}
	if (outcome->command) {
		tapbooth_panel_v1_choose(link->panel, outcome->command);
	}
	if (outcome->answer) {
		tapbooth_panel_v1_answer(link->panel, link->shared->state.question_serial, outcome->answer);
	}
}

struct open_pages_output link_output(struct link *link) {
	return (struct open_pages_output){.switch_key = switch_key, .request = request, .data = link};
}

void link_report(const struct link *link, json_object *report) {
	int fd = memfd_create("report", MFD_CLOEXEC);
	if (fd < 0 || json_object_to_fd(fd, report, JSON_C_TO_STRING_PLAIN) != 0 ||
		lseek(fd, 0, SEEK_SET) != 0) {
		fail(g_strerror(errno));
	}
	tapbooth_panel_v1_report(link->panel, fd);
	close(fd);
	json_object_put(report);
}

void link_end_turn(struct link *link, const struct panel_view *view) {
	tapbooth_panel_v1_done(
		link->panel, &(struct wl_array){.size = sizeof *view, .data = (void *)view});
	link->has_turn = false;
}
