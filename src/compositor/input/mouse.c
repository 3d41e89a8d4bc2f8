#include "compositor/input/mouse.h"

#include <wlr/backend/libinput.h>
#include <wlr/backend/wayland.h>
#include <wlr/types/wlr_pointer.h>

#include "compositor/input/key_device.h"

static const double PARALLEL_GAP_MM = 15;

/* As a finger */

static bool is_finger(const struct device *device) {
	return device_settings(device)->finger || device->context->mice_are_fingers;
}

static void send_fingers(struct device *device, enum touch_phase phase, struct point first_px) {
	const struct screen *screen = &filter_facts(device->context->intake->filter)->screen;
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	struct point second_px = device->second_finger == SECOND_MIRRORED
		? point_sub(point_scale(rect_centre(output), 2), first_px)
		: point_add(first_px, (struct point){PARALLEL_GAP_MM * screen->px_per_mm, 0});
	// A real mouse's button is not dropped, but a touchscreen that claims to be one may lose a
	// finger.
	struct touch touch = {.phase = phase,
		.output_px = first_px,
		.trusted = phase != TOUCH_DOWN && !device_settings(device)->finger};
	device_touch(device, touch);
	if (device->second_finger != SECOND_NONE) {
		touch.id = 1;
		touch.output_px = rect_clamp(output, second_px);
		device_touch(device, touch);
	}
	device_touch(device, (struct touch){.phase = TOUCH_FRAME});
}

static void move_finger(struct device *device, uint32_t time_ms, struct point wanted_px) {
	struct size size = outputs_size_px(device->context->intake->outputs);
	struct point output_px = rect_clamp((struct rect){0, 0, size.width, size.height}, wanted_px);
	mouse_history_add(&device->history, time_ms, output_px);
	if (!device_settings(device)->finger) {
		cursor_show_fingertip(device->context->cursor, output_px);
	}
	if (device->finger_down) {
		send_fingers(device, TOUCH_MOVE, output_px);
	}
}

/* The modifier has done its work here, so the game must not combine it with the gesture. */
static bool take_modifier(struct device *device, uint16_t left, uint16_t right) {
	const struct device *other;
	wl_list_for_each (other, &device->context->devices, link) {
		if (!device_settings(device)->finger && key_device_holds_either(other, left, right)) {
			intake_switch(device->context->intake, left, false);
			intake_switch(device->context->intake, right, false);
			return true;
		}
	}
	return false;
}

static void land_finger(struct device *device, uint32_t time_ms) {
	device->second_finger = SECOND_NONE;
	if (take_modifier(device, KEY_LEFTCTRL, KEY_RIGHTCTRL)) {
		device->second_finger = SECOND_MIRRORED;
	} else if (take_modifier(device, KEY_LEFTSHIFT, KEY_RIGHTSHIFT)) {
		device->second_finger = SECOND_PARALLEL;
	}
	// On a device with two buttons libinput holds a press back, in case the other button joins it.
	struct point now_px = mouse_history_end(&device->history);
	struct point landed_px = wlr_input_device_is_libinput(device->wlr)
		? mouse_history_at(&device->history, time_ms)
		: now_px;
	device->finger_down = true;
	send_fingers(device, TOUCH_DOWN, landed_px);
	if (!point_equal(landed_px, now_px)) {
		send_fingers(device, TOUCH_MOVE, now_px);
	}
}

static void lift_finger(struct device *device) {
	device->finger_down = false;
	send_fingers(device, TOUCH_UP, mouse_history_end(&device->history));
}

/* Events */

static void handle_mouse_motion(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_pointer_motion_event *event = data;
	const struct outputs *outputs = device->context->intake->outputs;
	const struct nested *nested = outputs->nested;
	// A Wayland host reports each move both ways, unless it has locked the pointer.
	bool repeated = wlr_input_device_is_wl(device->wlr) && !(nested && nested->pointer_locked);
	if (repeated || !device_is_live(device)) {
		return;
	}
	if (is_finger(device)) {
		struct point delta_px = {event->delta_x, event->delta_y};
		move_finger(
			device, event->time_msec, point_add(mouse_history_end(&device->history), delta_px));
	} else {
		intake_mouse_by(device->context->intake,
			&(struct mouse_motion){.delta = {event->delta_x, event->delta_y},
				.unaccelerated_delta = {event->unaccel_dx, event->unaccel_dy},
				.output_scale = outputs_scale(outputs)});
	}
}

/* NULL unless it is a host's mouse. */
static struct nested *host_of(const struct device *device) {
	return device->is_virtual ? NULL : device->context->intake->outputs->nested;
}

static void move_to(struct device *device, uint32_t time_ms, struct point fraction) {
	struct nested *host = host_of(device);
	if (host) {
		host->rests_at_entry = false;
		host->moved_ms = time_ms;
	}
	if (!device_is_live(device)) {
		return;
	}
	struct point output_px = device_to_output(device, fraction.x, fraction.y);
	if (is_finger(device)) {
		move_finger(device, time_ms, output_px);
	} else {
		intake_mouse_to(device->context->intake, output_px);
	}
}

static void move_to_entry(struct device *device, uint32_t time_ms) {
	const struct nested *host = host_of(device);
	const struct wlr_output *output = device->context->intake->outputs->chosen;
	if (host && output && host->rests_at_entry && !host->pointer_locked) {
		move_to(device, time_ms,
			(struct point){host->entry_px.x / output->width, host->entry_px.y / output->height});
	}
}

static void handle_mouse_motion_absolute(void *owner, void *data) {
	const struct wlr_pointer_motion_absolute_event *event = data;
	move_to(owner, event->time_msec, (struct point){event->x, event->y});
}

static void switch_button(struct device *device, uint16_t code, bool pressed) {
	if (pressed != device->is_down[code]) {
		device->is_down[code] = pressed;
		intake_switch(device->context->intake, code, pressed);
	}
}

static void handle_mouse_button(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_pointer_button_event *event = data;
	bool pressed = event->state == WL_POINTER_BUTTON_STATE_PRESSED;
	if (event->button >= KEY_CNT || !code_is_button((uint16_t)event->button) ||
		(pressed && !device_is_live(device))) {
		return;
	}
	move_to_entry(device, event->time_msec);
	// A release goes the way its press went, even if the settings have changed between them.
	if (event->button == BTN_LEFT && pressed && is_finger(device)) {
		land_finger(device, event->time_msec);
	} else if (event->button == BTN_LEFT && !pressed && device->finger_down) {
		lift_finger(device);
	} else {
		// Its last release may have gone to another window of the host's.
		if (pressed) {
			switch_button(device, (uint16_t)event->button, false);
		}
		switch_button(device, (uint16_t)event->button, pressed);
	}
}

static void handle_mouse_axis(void *owner, void *data) {
	struct device *device = owner;
	struct wlr_pointer_axis_event *event = data;
	move_to_entry(device, event->time_msec);
	if (device_is_live(device) && intake_admit(device->context->intake)) {
		seat_pointer_send_axis(device->context->pointer, event);
	}
}

void mouse_apply_settings(const struct device *device) {
	const struct settings *settings = device->context->intake->outputs->settings;
	struct libinput_device *handle = wlr_input_device_is_libinput(device->wlr)
		? wlr_libinput_get_device_handle(device->wlr)
		: NULL;
	if (handle && libinput_device_config_tap_get_finger_count(handle) > 0) {
		libinput_device_config_tap_set_enabled(handle,
			settings->touchpad.tap ? LIBINPUT_CONFIG_TAP_ENABLED : LIBINPUT_CONFIG_TAP_DISABLED);
		libinput_device_config_scroll_set_natural_scroll_enabled(
			handle, settings->touchpad.natural_scroll);
	}
}

void mouse_attach(struct device *device) {
	mouse_apply_settings(device);
	struct wlr_pointer *mouse = wlr_pointer_from_input_device(device->wlr);
	hooks_add(&device->hooks, &mouse->events.motion, handle_mouse_motion, device);
	hooks_add(&device->hooks, &mouse->events.motion_absolute, handle_mouse_motion_absolute, device);
	hooks_add(&device->hooks, &mouse->events.button, handle_mouse_button, device);
	hooks_add(&device->hooks, &mouse->events.axis, handle_mouse_axis, device);
}

void mouse_release_buttons(struct device *device) {
	for (uint16_t code = BTN_MOUSE; code_is_button(code); code++) {
		switch_button(device, code, false);
	}
}
