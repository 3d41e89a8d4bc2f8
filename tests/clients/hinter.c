/* Gives hints as standard input says, as a cooperating game would. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <wayland-client.h>

#include "log.h"
#include "script.h"
#include "tapbooth-hints-v1-client-protocol.h"

enum { OBJECTS_MAX = 128 };

static struct wl_display *display;
static struct tapbooth_hints_v1 *hints;

/* In the order made. `destroy N` counts from 0. */
static struct {
	struct tapbooth_hold_v1 *hold;
	struct tapbooth_region_v1 *region;
} objects[OBJECTS_MAX];
static int object_count;

static void hold_cursor(const double *numbers) {
	objects[object_count++].hold = tapbooth_hints_v1_hold_cursor(hints);
}

static void hold_edge_scroll(const double *numbers) {
	objects[object_count++].hold = tapbooth_hints_v1_hold_edge_scroll(hints);
}

static void exempt(const double *numbers) {
	objects[object_count++].region = tapbooth_hints_v1_exempt_region(
		hints, (int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]);
}

static void set_mode(const double *numbers) {
	tapbooth_hints_v1_set_mode(hints, (uint32_t)numbers[0]);
}

static void destroy(const double *numbers) {
	int index = (int)numbers[0];
	if (objects[index].hold) {
		tapbooth_hold_v1_destroy(objects[index].hold);
	} else {
		tapbooth_region_v1_destroy(objects[index].region);
	}
}

static void unbind(const double *numbers) {
	tapbooth_hints_v1_destroy(hints);
}

static void handle_line(const char *line) {
	static const struct command commands[] = {
		{"hold-cursor", 0, hold_cursor},
		{"hold-edge-scroll", 0, hold_edge_scroll},
		{"exempt", 4, exempt},
		{"mode", 1, set_mode},
		{"destroy", 1, destroy},
		{"unbind", 0, unbind},
		{0},
	};
	if (object_count == OBJECTS_MAX) {
		die("too many objects");
	}
	script_run((const struct command *const[]){commands, NULL}, line);
	if (wl_display_roundtrip(display) < 0) {
		log_event("error code=%u", wl_display_get_protocol_error(display, NULL, NULL));
	}
	log_event("done");
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	if (strcmp(interface, tapbooth_hints_v1_interface.name) == 0) {
		hints = wl_registry_bind(registry, name, &tapbooth_hints_v1_interface, 1);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

int main(void) {
	static const struct wl_registry_listener listener = {handle_global, handle_global_remove};
	display = wl_display_connect(NULL);
	if (!display) {
		die("no Wayland display");
	}
	wl_registry_add_listener(wl_display_get_registry(display), &listener, NULL);
	wl_display_roundtrip(display);
	if (!hints) {
		die("the compositor lacks tapbooth_hints_v1");
	}
	while (script_read(STDIN_FILENO, handle_line)) {
	}
	return 0;
}
