/* wl_keyboard, as the game receives it: one keyboard, fed by the ledger. */
#include <stdlib.h>
#include <wlr/interfaces/wlr_keyboard.h>
#include <wlr/types/wlr_seat.h>

#include "compositor/input/device.h"
#include "compositor/seat/seat.h"

struct keyboard {
	struct wlr_keyboard wlr;
	struct server *server;
	struct hooks hooks;
	struct xkb_keymap *guest_keymap; // while a virtual keyboard's key is on its way
};

static void use_keymap(struct keyboard *keyboard, struct xkb_keymap *keymap) {
	if (keymap && keymap != keyboard->wlr.keymap) {
		wlr_keyboard_set_keymap(&keyboard->wlr, keymap);
		wlr_seat_keyboard_notify_modifiers(keyboard->server->seat, &keyboard->wlr.modifiers);
	}
}

void keyboard_reset_layout(struct keyboard *keyboard) {
	use_keymap(keyboard, keyboard->server->config->keymap);
}

void keyboard_send(struct keyboard *keyboard, const struct event *event) {
	if (event->pressed) {
		struct xkb_keymap *own = keyboard->server->config->keymap;
		use_keymap(keyboard, keyboard->guest_keymap ? keyboard->guest_keymap : own);
	}
	struct wlr_keyboard_key_event key = {
		.time_msec = wire_time_ms(event->time_us),
		.keycode = event->code,
		.update_state = true,
		.state = event->pressed ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED,
	};
	wlr_seat_keyboard_notify_key(keyboard->server->seat, key.time_msec, key.keycode, key.state);
	wlr_keyboard_notify_key(&keyboard->wlr, &key);
}

void keyboard_virtual_key(
	struct keyboard *keyboard, struct wlr_keyboard *source, uint16_t code, bool pressed) {
	keyboard->guest_keymap = source->keymap;
	server_switch(keyboard->server, code, pressed);
	keyboard->guest_keymap = NULL;
}

void keyboard_virtual_modifiers(struct keyboard *keyboard, struct wlr_keyboard *source) {
	const struct wlr_keyboard_modifiers *modifiers = &source->modifiers;
	if (server_notice_input(keyboard->server)) {
		use_keymap(keyboard, source->keymap);
		wlr_keyboard_notify_modifiers(&keyboard->wlr, modifiers->depressed, modifiers->latched,
			modifiers->locked, modifiers->group);
	}
}

void keyboard_focus(struct keyboard *keyboard, struct wlr_surface *surface) {
	struct wlr_seat *seat = keyboard->server->seat;
	const struct wlr_keyboard *wlr = &keyboard->wlr;
	// A popup's grab would swallow the change.
	wlr_seat_keyboard_end_grab(seat);
	if (surface) {
		wlr_seat_keyboard_notify_enter(
			seat, surface, wlr->keycodes, wlr->num_keycodes, &wlr->modifiers);
	} else {
		// Modifiers that a virtual keyboard set are not in the ledger.
		keyboard_reset_layout(keyboard);
		wlr_seat_keyboard_notify_clear_focus(seat);
	}
}

static void handle_modifiers(void *owner, void *data) {
	struct keyboard *keyboard = owner;
	wlr_seat_keyboard_notify_modifiers(keyboard->server->seat, &keyboard->wlr.modifiers);
}

static void update_leds(struct wlr_keyboard *wlr, uint32_t leds) {
	const struct keyboard *keyboard = wl_container_of(wlr, keyboard, wlr);
	struct device *device;
	wl_list_for_each (device, &keyboard->server->devices->list, link) {
		if (device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
			wlr_keyboard_led_update(wlr_keyboard_from_input_device(device->wlr), leds);
		}
	}
}

struct keyboard *keyboard_create(struct server *server) {
	static const struct wlr_keyboard_impl impl = {.name = "tapbooth", .led_update = update_leds};
	struct keyboard *keyboard = allocate(sizeof *keyboard);
	keyboard->server = server;
	wlr_keyboard_init(&keyboard->wlr, &impl, impl.name);
	keyboard_reset_layout(keyboard);
	wlr_seat_set_keyboard(server->seat, &keyboard->wlr);
	hooks_add(&keyboard->hooks, &keyboard->wlr.events.modifiers, handle_modifiers, keyboard);
	return keyboard;
}

void keyboard_destroy(struct keyboard *keyboard) {
	hooks_clear(&keyboard->hooks);
	wlr_keyboard_finish(&keyboard->wlr);
	free(keyboard);
}
