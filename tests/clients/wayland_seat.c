/* The native probe's seat, with its keyboard and, under other compositors, its touchscreen. */
#include <sys/mman.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

#include "wayland.h"

static struct xkb_state *keys;
static bool refuses_touch;

static void handle_keyboard_keymap(
	void *data, struct wl_keyboard *keyboard, uint32_t format, int32_t fd, uint32_t size) {
	char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
	struct xkb_keymap *keymap = text == MAP_FAILED
		? NULL
		: xkb_keymap_new_from_string(context, text, XKB_KEYMAP_FORMAT_TEXT_V1, 0);
	xkb_state_unref(keys);
	log_event("keymap");
	keys = keymap ? xkb_state_new(keymap) : NULL;
	xkb_keymap_unref(keymap);
	xkb_context_unref(context);
	munmap(text, size);
}

static void handle_keyboard_enter(void *data, struct wl_keyboard *keyboard, uint32_t serial,
	struct wl_surface *surface, struct wl_array *held) {
	report_focus(window_name(surface), true);
	const uint32_t *code;
	wl_array_for_each (code, held) {
		log_event("held code=%u", *code);
	}
}

static void handle_keyboard_leave(
	void *data, struct wl_keyboard *keyboard, uint32_t serial, struct wl_surface *surface) {
	report_focus(window_name(surface), false);
}

static void handle_keyboard_key(void *data, struct wl_keyboard *keyboard, uint32_t serial,
	uint32_t time_ms, uint32_t code, uint32_t state) {
	char name[64];
	xkb_keysym_t symbol = keys ? xkb_state_key_get_one_sym(keys, code + 8) : XKB_KEY_NoSymbol;
	xkb_keysym_get_name(symbol, name, sizeof(name));
	report_key(code, name, state == WL_KEYBOARD_KEY_STATE_PRESSED);
}

static void handle_keyboard_modifiers(void *data, struct wl_keyboard *keyboard, uint32_t serial,
	uint32_t depressed, uint32_t latched, uint32_t locked, uint32_t group) {
	if (keys) {
		xkb_state_update_mask(keys, depressed, latched, locked, 0, 0, group);
	}
	log_event("modifiers depressed=%u locked=%u", depressed, locked);
}

static void handle_keyboard_repeat_info(
	void *data, struct wl_keyboard *keyboard, int32_t rate_hz, int32_t delay_ms) {
}

static void log_touch_at(const char *phase, int32_t id, wl_fixed_t x, wl_fixed_t y) {
	log_event(
		"touch phase=%s id=%d x=%g y=%g", phase, id, wl_fixed_to_double(x), wl_fixed_to_double(y));
}

static void handle_touch_down(void *data, struct wl_touch *touch, uint32_t serial, uint32_t time_ms,
	struct wl_surface *surface, int32_t id, wl_fixed_t x, wl_fixed_t y) {
	log_touch_at("down", id, x, y);
}

static void handle_touch_up(
	void *data, struct wl_touch *touch, uint32_t serial, uint32_t time_ms, int32_t id) {
	log_event("touch phase=up id=%d", id);
}

static void handle_touch_motion(
	void *data, struct wl_touch *touch, uint32_t time_ms, int32_t id, wl_fixed_t x, wl_fixed_t y) {
	log_touch_at("move", id, x, y);
}

static void handle_touch_frame(void *data, struct wl_touch *touch) {
}

static void handle_touch_cancel(void *data, struct wl_touch *touch) {
	log_event("touch phase=cancel");
}

static void handle_seat_capabilities(void *data, struct wl_seat *seat, uint32_t offered) {
	static const struct wl_keyboard_listener keyboard_listener = {
		.keymap = handle_keyboard_keymap,
		.enter = handle_keyboard_enter,
		.leave = handle_keyboard_leave,
		.key = handle_keyboard_key,
		.modifiers = handle_keyboard_modifiers,
		.repeat_info = handle_keyboard_repeat_info,
	};
	static const struct wl_touch_listener touch_listener = {
		.down = handle_touch_down,
		.up = handle_touch_up,
		.motion = handle_touch_motion,
		.frame = handle_touch_frame,
		.cancel = handle_touch_cancel,
	};
	static uint32_t known;
	uint32_t added = offered & ~known;
	known = offered;
	log_event("seat pointer=%d keyboard=%d touch=%d", !!(offered & WL_SEAT_CAPABILITY_POINTER),
		!!(offered & WL_SEAT_CAPABILITY_KEYBOARD), !!(offered & WL_SEAT_CAPABILITY_TOUCH));
	if (added & WL_SEAT_CAPABILITY_POINTER) {
		pointer_listen(wl_seat_get_pointer(seat));
	}
	if (added & WL_SEAT_CAPABILITY_KEYBOARD) {
		wl_keyboard_add_listener(wl_seat_get_keyboard(seat), &keyboard_listener, NULL);
	}
	if (added & WL_SEAT_CAPABILITY_TOUCH && !refuses_touch) {
		wl_touch_add_listener(wl_seat_get_touch(seat), &touch_listener, NULL);
	}
}

static void handle_seat_name(void *data, struct wl_seat *seat, const char *name) {
}

void seat_listen(struct wl_seat *seat, bool mouse_only) {
	static const struct wl_seat_listener listener = {handle_seat_capabilities, handle_seat_name};
	refuses_touch = mouse_only;
	wl_seat_add_listener(seat, &listener, NULL);
}
