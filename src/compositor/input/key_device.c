/* A keyboard. */
#include <wlr/backend/session.h>

#include "compositor/input/device.h"
#include "compositor/seat/seat.h"

bool keys_hold_either(const struct device *device, uint16_t left, uint16_t right) {
	if (device->wlr->type != WLR_INPUT_DEVICE_KEYBOARD) {
		return false;
	}
	const struct wlr_keyboard *keyboard = wlr_keyboard_from_input_device(device->wlr);
	for (size_t i = 0; i < keyboard->num_keycodes; i++) {
		if (keyboard->keycodes[i] == left || keyboard->keycodes[i] == right) {
			return true;
		}
	}
	return false;
}

/* The terminal that Ctrl+Alt and this key ask for, or 0. */
static unsigned wanted_vt(const struct device *device, uint32_t code) {
	if (!keys_hold_either(device, KEY_LEFTCTRL, KEY_RIGHTCTRL) ||
		!keys_hold_either(device, KEY_LEFTALT, KEY_RIGHTALT)) {
		return 0;
	}
	if (code == KEY_F11 || code == KEY_F12) {
		return code - KEY_F11 + 11;
	}
	return code >= KEY_F1 && code <= KEY_F10 ? code - KEY_F1 + 1 : 0;
}

static void handle_keyboard_key(void *owner, void *data) {
	struct device *device = owner;
	struct server *server = device->server;
	struct wlr_keyboard *keyboard = wlr_keyboard_from_input_device(device->wlr);
	const struct wlr_keyboard_key_event *event = data;
	bool pressed = event->state == WL_KEYBOARD_KEY_STATE_PRESSED;
	if (event->keycode >= KEY_CNT || (pressed && !device_is_live(device))) {
		return;
	}
	bool may_switch = server->session &&
		(!server->options->kiosk || server_settings(server)->kiosk.allow_vt_switch);
	unsigned vt = pressed && may_switch ? wanted_vt(device, event->keycode) : 0;
	if (device->is_virtual) {
		keyboard_virtual_key(server->keyboard, keyboard, (uint16_t)event->keycode, pressed);
	} else if (vt) {
		wlr_session_change_vt(server->session, vt);
	} else {
		server_switch(server, (uint16_t)event->keycode, pressed);
	}
}

static void handle_keyboard_modifiers(void *owner, void *data) {
	struct device *device = owner;
	keyboard_virtual_modifiers(device->server->keyboard, data);
}

void keys_attach(struct device *device) {
	struct wlr_keyboard *keyboard = wlr_keyboard_from_input_device(device->wlr);
	hooks_add(&device->hooks, &keyboard->events.key, handle_keyboard_key, device);
	if (device->is_virtual) {
		hooks_add(&device->hooks, &keyboard->events.modifiers, handle_keyboard_modifiers, device);
	}
}
