/* wl_keyboard, as the game receives it: one keyboard, fed by the ledger. */
#pragma once

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_keyboard.h>

#include "compositor/base/platform.h"

struct seat_keyboard {
	struct wlr_keyboard wlr;
	struct wlr_seat *seat;
	struct xkb_keymap *configured_keymap;
	// A virtual keyboard brings its own layout, which must go out with its keys.
	struct xkb_keymap *guest_keymap;
	bool pressed_by_guest[KEY_CNT];
	struct wl_signal leds_changed; // with a uint32_t of enum wlr_keyboard_led
	struct hooks hooks;
};

void seat_keyboard_init(
	struct seat_keyboard *keyboard, struct wlr_seat *seat, struct xkb_keymap *keymap);
void seat_keyboard_finish(struct seat_keyboard *keyboard);
/* Goes to that layout, or with NULL back to the one last given. */
void seat_keyboard_use_layout(struct seat_keyboard *keyboard, struct xkb_keymap *keymap);
/* Sends an EVENT_KEY. */
void seat_keyboard_send(struct seat_keyboard *keyboard, const struct event *event);
/* NULL leaves no surface focused. */
void seat_keyboard_focus(struct seat_keyboard *keyboard, struct wlr_surface *surface);

/* The next press of that key comes from a virtual keyboard. */
void seat_keyboard_expect_guest(
	struct seat_keyboard *keyboard, const struct wlr_keyboard *guest, uint16_t code);
void seat_keyboard_send_guest_modifiers(
	struct seat_keyboard *keyboard, const struct wlr_keyboard *guest);
