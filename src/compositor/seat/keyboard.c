#include "compositor/seat/keyboard.h"

#include <wlr/interfaces/wlr_keyboard.h>
#include <wlr/types/wlr_seat.h>

#include "util/clock.h"

static void keep_keymap(struct xkb_keymap **kept, struct xkb_keymap *keymap) {
	struct xkb_keymap *old = *kept;
	*kept = keymap ? xkb_keymap_ref(keymap) : NULL;
	xkb_keymap_unref(old);
}

static void send_keymap(struct seat_keyboard *keyboard, struct xkb_keymap *keymap) {
	if (keymap && keymap != keyboard->wlr.keymap) {
		wlr_keyboard_set_keymap(&keyboard->wlr, keymap);
		wlr_seat_keyboard_notify_modifiers(keyboard->seat, &keyboard->wlr.modifiers);
	}
}

void seat_keyboard_use_layout(struct seat_keyboard *keyboard, struct xkb_keymap *keymap) {
	if (keymap) {
		keep_keymap(&keyboard->configured_keymap, keymap);
	}
	send_keymap(keyboard, keyboard->configured_keymap);
}

void seat_keyboard_send(struct seat_keyboard *keyboard, const struct event *event) {
	if (event->pressed) {
		bool by_guest = keyboard->pressed_by_guest[event->code];
		send_keymap(keyboard, by_guest ? keyboard->guest_keymap : keyboard->configured_keymap);
	}
	keyboard->pressed_by_guest[event->code] = false;
	struct wlr_keyboard_key_event key = {
		.time_msec = wire_time_ms(event->time_us),
		.keycode = event->code,
		.update_state = true,
		.state = event->pressed ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED,
	};
	wlr_seat_keyboard_notify_key(keyboard->seat, key.time_msec, key.keycode, key.state);
	wlr_keyboard_notify_key(&keyboard->wlr, &key);
}

void seat_keyboard_expect_guest(
	struct seat_keyboard *keyboard, const struct wlr_keyboard *guest, uint16_t code) {
	keep_keymap(&keyboard->guest_keymap, guest->keymap);
	keyboard->pressed_by_guest[code] = true;
}

void seat_keyboard_send_guest_modifiers(
	struct seat_keyboard *keyboard, const struct wlr_keyboard *guest) {
	const struct wlr_keyboard_modifiers *modifiers = &guest->modifiers;
	send_keymap(keyboard, guest->keymap);
	wlr_keyboard_notify_modifiers(&keyboard->wlr, modifiers->depressed, modifiers->latched,
		modifiers->locked, modifiers->group);
}

void seat_keyboard_focus(struct seat_keyboard *keyboard, struct wlr_surface *surface) {
	struct wlr_seat *seat = keyboard->seat;
	const struct wlr_keyboard *wlr = &keyboard->wlr;
	// A popup's grab would swallow the change.
	wlr_seat_keyboard_end_grab(seat);
	if (surface) {
		wlr_seat_keyboard_notify_enter(
			seat, surface, wlr->keycodes, wlr->num_keycodes, &wlr->modifiers);
	} else {
		// Modifiers that a virtual keyboard set are not in the ledger.
		seat_keyboard_use_layout(keyboard, NULL);
		wlr_seat_keyboard_notify_clear_focus(seat);
	}
}

static void handle_modifiers(void *owner, void *data) {
	struct seat_keyboard *keyboard = owner;
	wlr_seat_keyboard_notify_modifiers(keyboard->seat, &keyboard->wlr.modifiers);
}

static void update_leds(struct wlr_keyboard *wlr, uint32_t leds) {
	struct seat_keyboard *keyboard = wl_container_of(wlr, keyboard, wlr);
	wl_signal_emit_mutable(&keyboard->leds_changed, &leds);
}

void seat_keyboard_init(
	struct seat_keyboard *keyboard, struct wlr_seat *seat, struct xkb_keymap *keymap) {
	static const struct wlr_keyboard_impl impl = {.name = "tapbooth", .led_update = update_leds};
	*keyboard = (struct seat_keyboard){.seat = seat};
	wl_signal_init(&keyboard->leds_changed);
	wlr_keyboard_init(&keyboard->wlr, &impl, impl.name);
	seat_keyboard_use_layout(keyboard, keymap);
	wlr_seat_set_keyboard(seat, &keyboard->wlr);
	hooks_add(&keyboard->hooks, &keyboard->wlr.events.modifiers, handle_modifiers, keyboard);
}

void seat_keyboard_finish(struct seat_keyboard *keyboard) {
	hooks_clear(&keyboard->hooks);
	wlr_keyboard_finish(&keyboard->wlr);
	xkb_keymap_unref(keyboard->configured_keymap);
	xkb_keymap_unref(keyboard->guest_keymap);
}
