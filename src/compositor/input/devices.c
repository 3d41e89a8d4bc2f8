#include "compositor/input/devices.h"

#include <string.h>
#include <wlr/backend.h>
#include <wlr/backend/drm.h>
#include <wlr/backend/libinput.h>
#include <wlr/backend/x11.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>
#include <wlr/types/wlr_virtual_pointer_v1.h>

#include "compositor/base/strangers.h"
#include "compositor/input/key_device.h"
#include "compositor/input/lid.h"
#include "compositor/input/mouse.h"
#include "compositor/input/pen_device.h"
#include "compositor/input/touchscreen.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"

/* Panels */

/* An X11 host always claims a touchscreen, so there only a finger proves one. */
static bool is_touchscreen(const struct device *device) {
	bool claims = device->wlr->type == WLR_INPUT_DEVICE_TOUCH ||
		(device->wlr->type == WLR_INPUT_DEVICE_POINTER && device_settings(device)->finger);
	return claims && device_is_live(device) &&
		(device->touched || !wlr_input_device_is_x11(device->wlr));
}

static struct device *last_touchscreen(const struct devices *devices) {
	struct device *device;
	wl_list_for_each (device, &devices->context.devices, link) {
		if (is_touchscreen(device)) {
			return device;
		}
	}
	return NULL;
}

bool devices_have_touch(const struct devices *devices) {
	return last_touchscreen(devices) || (devices->had_touchscreen && devices->suspended);
}

static struct size touchscreen_size_mm(const struct device *touchscreen) {
	if (device_settings(touchscreen)->size_mm.width > 0 ||
		touchscreen->wlr->type != WLR_INPUT_DEVICE_TOUCH) {
		return device_settings(touchscreen)->size_mm;
	}
	const struct wlr_touch *touch = wlr_touch_from_input_device(touchscreen->wlr);
	return (struct size){touch->width_mm, touch->height_mm};
}

static void warn_of_size(bool *warned, const char *name, struct size size_mm) {
	if (!*warned) {
		say("\"%s\" reports an implausible size, %.0fx%.0f mm, which is skipped; set touch.px_per_mm",
			name, size_mm.width, size_mm.height);
	}
	*warned = true;
}

static struct density_clues gather_clues(const struct devices *devices) {
	const struct outputs *outputs = devices->context.intake->outputs;
	const struct wlr_output *output = outputs->chosen;
	const struct device *touchscreen = last_touchscreen(devices);
	double set_scale = outputs->settings->output.scale;
	return (struct density_clues){
		.setting_px_per_mm = outputs->settings->touch.px_per_mm,
		.device_mm = touchscreen ? touchscreen_size_mm(touchscreen) : devices->last_touchscreen_mm,
		.output_mm = {output ? output->phys_width : 0, output ? output->phys_height : 0},
		.output_px = outputs_size_px(outputs),
		.output_scale = (set_scale > 0 ? set_scale : 1) * outputs_host_scale(outputs),
	};
}

double devices_auto_scale(const struct devices *devices) {
	const struct settings *settings = devices->context.intake->outputs->settings;
	struct density_clues clues = gather_clues(devices);
	return settings->picture.size_px.width > 0
		? 1
		: density_scale(&clues, settings->picture.scaling == SCALING_INTEGER);
}

struct density devices_density(struct devices *devices) {
	struct wlr_output *output = devices->context.intake->outputs->chosen;
	struct device *touchscreen = last_touchscreen(devices);
	struct density_clues clues = gather_clues(devices);
	struct density density = density_choose(&clues);
	bool trusts_touchscreen = density.source == DENSITY_SETTING || density.source == DENSITY_DEVICE;
	// A host tells no sizes, which is not worth a warning.
	if (output && touchscreen && !trusts_touchscreen &&
		(clues.device_mm.width > 0 || wlr_input_device_is_libinput(touchscreen->wlr))) {
		warn_of_size(&touchscreen->warned_of_size, device_name(touchscreen), clues.device_mm);
	}
	if (output && density.source == DENSITY_DEFAULT && wlr_output_is_drm(output)) {
		warn_of_size(&devices->warned_of_output_size, output->name, clues.output_mm);
	}
	return density;
}

/* Keyboards */

/* libinput counts a power button and volume keys as keyboards too. */
bool devices_have_keyboard(const struct devices *devices) {
	const struct device *device;
	wl_list_for_each (device, &devices->context.devices, link) {
		if (device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD &&
			(!wlr_input_device_is_libinput(device->wlr) ||
				libinput_device_keyboard_has_key(
					wlr_libinput_get_device_handle(device->wlr), KEY_A) == 1)) {
			return true;
		}
	}
	return false;
}

void devices_forget_held_keys(const struct devices *devices) {
	struct device *device;
	wl_list_for_each (device, &devices->context.devices, link) {
		if (device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD && !device->is_virtual) {
			wlr_keyboard_from_input_device(device->wlr)->num_keycodes = 0;
			memset(device->is_down, 0, sizeof device->is_down);
		}
	}
}

void devices_apply_settings(const struct devices *devices) {
	const struct device *device;
	wl_list_for_each (device, &devices->context.devices, link) {
		if (device->wlr->type == WLR_INPUT_DEVICE_POINTER) {
			mouse_apply_settings(device);
		}
	}
}

/* Coming and going */

/* wlroots releases a keyboard's keys itself, but cancels no finger. */
static void handle_device_destroy(void *owner, void *data) {
	struct device *device = owner;
	struct devices *devices = wl_container_of(device->context, devices, context);
	const struct intake *intake = devices->context.intake;
	if (is_touchscreen(device)) {
		devices->had_touchscreen = true;
		devices->last_touchscreen_mm = touchscreen_size_mm(device);
	}
	hooks_clear(&device->hooks);
	wl_list_remove(&device->link);
	filter_cancel_source(intake->filter, device, clock_now_us());
	mouse_release_buttons(device);
	if (device->is_virtual && device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
		seat_keyboard_use_layout(devices->context.keyboard, NULL);
	}
	free(device);
	platform_note_change(intake->outputs->platform);
}

static void add(struct devices *devices, struct device template) {
	static void (*const attach[])(struct device *) = {
		[WLR_INPUT_DEVICE_KEYBOARD] = key_device_attach,
		[WLR_INPUT_DEVICE_POINTER] = mouse_attach,
		[WLR_INPUT_DEVICE_TOUCH] = touchscreen_attach,
		[WLR_INPUT_DEVICE_TABLET] = pen_device_attach,
		[WLR_INPUT_DEVICE_SWITCH] = lid_attach,
	};
	if (template.wlr->type >= sizeof attach / sizeof *attach || !attach[template.wlr->type]) {
		return;
	}
	struct device *device = allocate(sizeof *device);
	*device = template;
	device->context = &devices->context;
	wl_list_insert(devices->context.devices.prev, &device->link);
	hooks_add(&device->hooks, &device->wlr->events.destroy, handle_device_destroy, device);
	attach[device->wlr->type](device);
	platform_note_change(devices->context.intake->outputs->platform);
}

static void handle_new_input(void *owner, void *data) {
	struct devices *devices = owner;
	devices->suspended = false;
	strangers_guard_devices(devices->context.intake->outputs->platform);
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

void devices_init(struct devices *devices, struct device_context context) {
	const struct platform *platform = context.intake->outputs->platform;
	*devices = (struct devices){.context = context, .sensed_transform = TRANSFORM_AUTO};
	wl_signal_init(&devices->context.side_button);
	wl_list_init(&devices->context.devices);
	hooks_add(
		&devices->backend_hooks, &platform->backend->events.new_input, handle_new_input, devices);
	hooks_clear_at(&devices->backend_hooks, &platform->backend->events.destroy);
	hooks_add(&devices->hooks,
		&wlr_virtual_pointer_manager_v1_create(platform->display)->events.new_virtual_pointer,
		handle_new_virtual_pointer, devices);
	hooks_add(&devices->hooks,
		&wlr_virtual_keyboard_manager_v1_create(platform->display)->events.new_virtual_keyboard,
		handle_new_virtual_keyboard, devices);
}
