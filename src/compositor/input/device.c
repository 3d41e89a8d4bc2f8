#include "compositor/input/device.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wlr/backend.h>
#include <wlr/backend/drm.h>
#include <wlr/backend/libinput.h>
#include <wlr/backend/x11.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>
#include <wlr/types/wlr_virtual_pointer_v1.h>

#include "compositor/output/output.h"
#include "compositor/seat/seat.h"

/* Settings */

const struct device_settings *device_settings_for(
	const struct settings *settings, const char *name) {
	static const struct device_settings defaults = {.calibration = {1, 0, 0, 0, 1, 0}};
	for (int i = 0; i < settings->device_count; i++) {
		if (strcasestr(name, settings->devices[i].name)) {
			return &settings->devices[i];
		}
	}
	return &defaults;
}

const char *device_name(const struct device *device) {
	return device->wlr->name ? device->wlr->name : "";
}

static void configure(struct device *device) {
	device->settings = device_settings_for(server_settings(device->server), device_name(device));
}

void devices_configure(struct devices *devices) {
	struct device *device;
	wl_list_for_each (device, &devices->list, link) {
		configure(device);
	}
}

bool device_is_live(const struct device *device) {
	const struct wlr_output *output = server_output(device->server);
	const char *wanted = device->settings->output;
	return !device->settings->ignore &&
		(!wanted[0] || (output && strcasecmp(wanted, output->name) == 0));
}

/* Panels */

struct point device_to_output(const struct device *device, double x, double y) {
	const struct wlr_output *output = server_output(device->server);
	struct point fraction = panel_calibrate((struct point){x, y}, device->settings->calibration);
	if (output && !device->upright) {
		fraction = panel_upright(fraction, (int)output->transform);
	}
	struct size size = server_screen(device->server)->output_px;
	return rect_clamp((struct rect){0, 0, size.width, size.height},
		(struct point){fraction.x * size.width, fraction.y * size.height});
}

void device_touch(
	struct device *device, enum touch_phase phase, int32_t id, struct point output_px) {
	struct server *server = device->server;
	if (phase == TOUCH_DOWN) {
		if (!device_is_live(device)) {
			return;
		}
		if (!device->touched || server->devices->list.next != &device->link) {
			device->touched = true;
			wl_list_remove(&device->link);
			wl_list_insert(&server->devices->list, &device->link);
			server_update(server);
		}
	}
	server_touch(server, &(struct touch){phase, device, id, output_px});
}

/* An X11 host always claims a touchscreen, so there only a finger proves one. */
static bool is_panel(const struct device *device) {
	bool claims = device->wlr->type == WLR_INPUT_DEVICE_TOUCH ||
		(device->wlr->type == WLR_INPUT_DEVICE_POINTER && device->settings->finger);
	return claims && device_is_live(device) &&
		(device->touched || !wlr_input_device_is_x11(device->wlr));
}

static struct device *last_panel(const struct devices *devices) {
	struct device *device;
	wl_list_for_each (device, &devices->list, link) {
		if (is_panel(device)) {
			return device;
		}
	}
	return NULL;
}

bool devices_have_touch(const struct devices *devices) {
	return last_panel(devices) || (devices->had_panel && devices->suspended);
}

static struct size panel_size_mm(const struct device *panel) {
	if (panel->settings->size_mm.width > 0 || panel->wlr->type != WLR_INPUT_DEVICE_TOUCH) {
		return panel->settings->size_mm;
	}
	const struct wlr_touch *touch = wlr_touch_from_input_device(panel->wlr);
	return (struct size){touch->width_mm, touch->height_mm};
}

static void warn_of_size(bool *warned, const char *name, struct size size_mm) {
	if (!*warned) {
		say("\"%s\" reports an implausible size, %.0fx%.0f mm, which is skipped; set touch.px_per_mm",
			name, size_mm.width, size_mm.height);
	}
	*warned = true;
}

struct density devices_density(struct devices *devices) {
	struct wlr_output *output = server_output(devices->server);
	struct device *panel = last_panel(devices);
	struct density_clues clues = {
		.setting_px_per_mm = server_settings(devices->server)->touch.px_per_mm,
		.device_mm = panel ? panel_size_mm(panel) : devices->last_panel_mm,
		.output_mm = {output ? output->phys_width : 0, output ? output->phys_height : 0},
		.output_px = server_output_px(devices->server),
		.output_scale = output ? output->scale : 1,
	};
	struct density density = density_choose(&clues);
	// A host tells no sizes, which is not worth a warning.
	if (output && panel && density.source > DENSITY_DEVICE &&
		(clues.device_mm.width > 0 || wlr_input_device_is_libinput(panel->wlr))) {
		warn_of_size(&panel->warned_of_size, device_name(panel), clues.device_mm);
	}
	if (output && density.source > DENSITY_OUTPUT && wlr_output_is_drm(output)) {
		warn_of_size(&devices->warned_of_output_size, output->name, clues.output_mm);
	}
	return density;
}

/* Coming and going */

/* wlroots releases a keyboard's keys itself, but cancels no finger. */
static void handle_device_destroy(void *owner, void *data) {
	struct device *device = owner;
	struct server *server = device->server;
	if (is_panel(device)) {
		server->devices->had_panel = true;
		server->devices->last_panel_mm = panel_size_mm(device);
	}
	hooks_clear(&device->hooks);
	wl_list_remove(&device->link);
	filter_cancel_source(server->filter, device, clock_now_us());
	mouse_release_buttons(device);
	if (device->is_virtual && device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
		keyboard_reset_layout(server->keyboard);
	}
	free(device);
	server_update(server);
}

static void add(struct devices *devices, struct device template) {
	static void (*const attach[])(struct device *) = {
		[WLR_INPUT_DEVICE_KEYBOARD] = keys_attach,
		[WLR_INPUT_DEVICE_POINTER] = mouse_attach,
		[WLR_INPUT_DEVICE_TOUCH] = touch_attach,
	};
	if (template.wlr->type >= sizeof attach / sizeof *attach) {
		return;
	}
	struct device *device = allocate(sizeof *device);
	*device = template;
	device->server = devices->server;
	configure(device);
	wl_list_insert(devices->list.prev, &device->link);
	hooks_add(&device->hooks, &device->wlr->events.destroy, handle_device_destroy, device);
	attach[device->wlr->type](device);
	server_update(devices->server);
}

static void handle_new_input(void *owner, void *data) {
	struct devices *devices = owner;
	devices->suspended = false;
	add(devices, (struct device){.wlr = data});
}

static void handle_new_virtual_pointer(void *owner, void *data) {
	const struct wlr_virtual_pointer_v1_new_pointer_event *event = data;
	add(owner,
		(struct device){.wlr = &event->new_pointer->pointer.base,
			.is_virtual = true,
			.upright = !event->suggested_output});
}

static void handle_new_virtual_keyboard(void *owner, void *data) {
	struct wlr_virtual_keyboard_v1 *keyboard = data;
	add(owner, (struct device){.wlr = &keyboard->keyboard.base, .is_virtual = true});
}

struct devices *devices_create(struct server *server) {
	struct devices *devices = allocate(sizeof *devices);
	devices->server = server;
	wl_list_init(&devices->list);
	hooks_add(
		&devices->backend_hooks, &server->backend->events.new_input, handle_new_input, devices);
	hooks_add(&devices->hooks,
		&wlr_virtual_pointer_manager_v1_create(server->display)->events.new_virtual_pointer,
		handle_new_virtual_pointer, devices);
	hooks_add(&devices->hooks,
		&wlr_virtual_keyboard_manager_v1_create(server->display)->events.new_virtual_keyboard,
		handle_new_virtual_keyboard, devices);
	return devices;
}

void devices_destroy(struct devices *devices) {
	hooks_clear(&devices->hooks);
	free(devices);
}
