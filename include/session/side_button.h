/* The buttons on a tablet's side. They are offered by a wl_signal before the game may have them. */
#pragma once

#include <linux/input-event-codes.h>
#include <wayland-server-core.h>

struct side_button {
	const char *name;
	bool pressed;
	bool is_taken; // by a listener
};

/* NULL for any other key. */
static inline const char *side_button_name(uint16_t code) {
	switch (code) {
	case KEY_POWER:
		return "power";
	case KEY_VOLUMEUP:
		return "volume-up";
	case KEY_VOLUMEDOWN:
		return "volume-down";
	case KEY_MUTE:
		return "mute";
	case KEY_BRIGHTNESSUP:
		return "brightness-up";
	case KEY_BRIGHTNESSDOWN:
		return "brightness-down";
	default:
		return NULL;
	}
}

/* Returns whether it was taken. */
static inline bool side_button_offer(struct wl_signal *signal, uint16_t code, bool pressed) {
	struct side_button button = {.name = side_button_name(code), .pressed = pressed};
	if (button.name) {
		wl_signal_emit_mutable(signal, &button);
	}
	return button.is_taken;
}
