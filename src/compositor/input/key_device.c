#include "compositor/input/key_device.h"

#include <wlr/backend/session.h>

#include "session/side_button.h"

bool key_device_holds_either(const struct device *device, uint16_t left, uint16_t right) {
	return device->is_down[left] || device->is_down[right];
}

/* The terminal that Ctrl+Alt and this key ask for, or 0. */
static unsigned wanted_vt(const struct device *device, uint32_t code) {
	if (!key_device_holds_either(device, KEY_LEFTCTRL, KEY_RIGHTCTRL) ||
		!key_device_holds_either(device, KEY_LEFTALT, KEY_RIGHTALT)) {
		return 0;
	}
	if (code == KEY_F11 || code == KEY_F12) {
		return code - KEY_F11 + 11;
	}
	return code >= KEY_F1 && code <= KEY_F10 ? code - KEY_F1 + 1 : 0;
}

static void handle_keyboard_key(void *owner, void *data) {
	struct device *device = owner;
	const struct device_context *context = device->context;
	struct wlr_keyboard *keyboard = wlr_keyboard_from_input_device(device->wlr);
	const struct wlr_keyboard_key_event *event = data;
	bool pressed = event->state == WL_KEYBOARD_KEY_STATE_PRESSED;
	// From 0.19, wlroots passes on a second press of a key that is down. It gets one release.
	if (event->keycode >= KEY_CNT || pressed == device->is_down[event->keycode] ||
		(pressed && !device_is_live(device))) {
		return;
	}
	device->is_down[event->keycode] = pressed;
	// A virtual keyboard's codes mean what its own layout says. What the game holds, it must let
	// go.
	uint16_t code = (uint16_t)event->keycode;
	if (!device->is_virtual && side_button_offer(&device->context->side_button, code, pressed) &&
		!filter_is_down(context->intake->filter, code)) {
		return;
	}
	const struct outputs *outputs = context->intake->outputs;
	struct wlr_session *session = outputs->platform->session;
	bool may_switch = session && !device->is_virtual && !outputs->settings->kiosk.is_public &&
		(!context->is_kiosk || outputs->settings->kiosk.allow_vt_switch);
	unsigned vt = pressed && may_switch ? wanted_vt(device, event->keycode) : 0;
	if (vt) {
		wlr_session_change_vt(session, vt);
		return;
	}
	if (device->is_virtual && pressed) {
		seat_keyboard_expect_guest(context->keyboard, keyboard, code);
	}
	intake_switch(context->intake, code, pressed);
}

static void handle_keyboard_modifiers(void *owner, void *data) {
	const struct device *device = owner;
	if (intake_admit(device->context->intake)) {
		seat_keyboard_send_guest_modifiers(device->context->keyboard, data);
	}
}

static void handle_leds_changed(void *owner, void *data) {
	wlr_keyboard_led_update(owner, *(const uint32_t *)data);
}

void key_device_attach(struct device *device) {
	struct wlr_keyboard *keyboard = wlr_keyboard_from_input_device(device->wlr);
	hooks_add(&device->hooks, &keyboard->events.key, handle_keyboard_key, device);
	hooks_add(
		&device->hooks, &device->context->keyboard->leds_changed, handle_leds_changed, keyboard);
	if (device->is_virtual) {
		hooks_add(&device->hooks, &keyboard->events.modifiers, handle_keyboard_modifiers, device);
	}
}
