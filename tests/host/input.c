#include <wlr/interfaces/wlr_keyboard.h>
#include <wlr/types/wlr_relative_pointer_v1.h>

#include "host.h"

static struct wlr_keyboard keyboard;
static struct wlr_relative_pointer_manager_v1 *relative_pointers;
static struct wl_listener request_set_cursor;

static uint32_t now_ms(void) {
	return (uint32_t)(monotonic_us() / 1000);
}

static void run_down(const double *numbers) {
	wlr_seat_touch_notify_down(
		host.seat, window_aimed_at(), now_ms(), (int32_t)numbers[0], numbers[1], numbers[2]);
}

static void run_move(const double *numbers) {
	wlr_seat_touch_notify_motion(host.seat, now_ms(), (int32_t)numbers[0], numbers[1], numbers[2]);
}

static void run_up(const double *numbers) {
	wlr_seat_touch_notify_up(host.seat, now_ms(), (int32_t)numbers[0]);
}

static void run_frame(const double *numbers) {
	wlr_seat_touch_notify_frame(host.seat);
}

static void run_cancel(const double *numbers) {
	struct wl_client *client = wl_resource_get_client(window_surface()->resource);
	wlr_seat_touch_notify_cancel(host.seat, wlr_seat_client_for_wl_client(host.seat, client));
}

static void run_mouse_by(const double *numbers) {
	double dx = numbers[0], dy = numbers[1];
	wlr_relative_pointer_manager_v1_send_relative_motion(
		relative_pointers, host.seat, monotonic_us(), dx, dy, dx, dy);
	if (!constraint_locked()) {
		const struct wlr_seat_pointer_state *pointer = &host.seat->pointer_state;
		wlr_seat_pointer_notify_motion(host.seat, now_ms(), pointer->sx + dx, pointer->sy + dy);
	}
	wlr_seat_pointer_notify_frame(host.seat);
}

static void run_mouse(const double *numbers) {
	const struct wlr_seat_pointer_state *pointer = &host.seat->pointer_state;
	if (!pointer->focused_surface) {
		// A mouse comes in from somewhere.
		wlr_seat_pointer_notify_enter(host.seat, window_aimed_at(), numbers[0] - 1, numbers[1]);
	}
	run_mouse_by((double[]){numbers[0] - pointer->sx, numbers[1] - pointer->sy});
}

static void run_enter(const double *numbers) {
	wlr_seat_pointer_notify_clear_focus(host.seat);
	wlr_seat_pointer_notify_enter(host.seat, window_aimed_at(), numbers[0], numbers[1]);
}

static void run_button(const double *numbers) {
	wlr_seat_pointer_notify_button(host.seat, now_ms(), (uint32_t)numbers[0],
		numbers[1] != 0 ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED);
	wlr_seat_pointer_notify_frame(host.seat);
}

static void run_wheel(const double *numbers) {
	wlr_seat_pointer_notify_axis(host.seat, now_ms(), WL_POINTER_AXIS_VERTICAL_SCROLL,
		-15 * numbers[0], (int32_t)(-120 * numbers[0]), WL_POINTER_AXIS_SOURCE_WHEEL,
		WL_POINTER_AXIS_RELATIVE_DIRECTION_IDENTICAL);
	wlr_seat_pointer_notify_frame(host.seat);
}

static void run_key(const double *numbers) {
	struct wlr_keyboard_key_event event = {
		.time_msec = now_ms(),
		.keycode = (uint32_t)numbers[0],
		.update_state = true,
		.state = numbers[1] != 0 ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED,
	};
	wlr_keyboard_notify_key(&keyboard, &event);
	wlr_seat_keyboard_notify_key(host.seat, event.time_msec, event.keycode, event.state);
	wlr_seat_keyboard_notify_modifiers(host.seat, &keyboard.modifiers);
}

static void run_devices(const double *numbers) {
	wlr_seat_set_capabilities(host.seat,
		(numbers[0] != 0 ? WL_SEAT_CAPABILITY_POINTER : 0) |
			(numbers[1] != 0 ? WL_SEAT_CAPABILITY_KEYBOARD : 0) |
			(numbers[2] != 0 ? WL_SEAT_CAPABILITY_TOUCH : 0));
}

const struct command input_commands[] = {
	{"down", 3, run_down},
	{"move", 3, run_move},
	{"up", 1, run_up},
	{"frame", 0, run_frame},
	{"cancel", 0, run_cancel},
	{"mouse", 2, run_mouse},
	{"enter", 2, run_enter},
	{"mouse-by", 2, run_mouse_by},
	{"button", 2, run_button},
	{"wheel", 1, run_wheel},
	{"key", 2, run_key},
	{"devices", 3, run_devices},
	{0},
};

void input_focus(bool on) {
	struct wlr_surface *surface = window_surface();
	if (on) {
		wlr_seat_keyboard_notify_enter(
			host.seat, surface, keyboard.keycodes, keyboard.num_keycodes, &keyboard.modifiers);
	} else {
		wlr_seat_keyboard_notify_clear_focus(host.seat);
		wlr_seat_pointer_notify_clear_focus(host.seat);
	}
}

static void handle_seat_request_set_cursor(struct wl_listener *listener, void *data) {
	const struct wlr_seat_pointer_request_set_cursor_event *event = data;
	log_event("cursor state=%s", event->surface ? "shown" : "hidden");
}

void input_init(void) {
	static const struct wlr_keyboard_impl implementation = {.name = "test-host"};
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
	struct xkb_keymap *keymap = xkb_keymap_new_from_names(context, NULL, 0);
	wlr_keyboard_init(&keyboard, &implementation, implementation.name);
	wlr_keyboard_set_keymap(&keyboard, keymap);
	xkb_keymap_unref(keymap);
	xkb_context_unref(context);

	relative_pointers = wlr_relative_pointer_manager_v1_create(host.display);
	host.seat = wlr_seat_create(host.display, "seat0");
	wlr_seat_set_keyboard(host.seat, &keyboard);
	run_devices((double[]){1, 1, 1});
	add_listener(
		&host.seat->events.request_set_cursor, &request_set_cursor, handle_seat_request_set_cursor);
}

void input_finish(void) {
	wl_list_remove(&request_set_cursor.link);
	wlr_keyboard_finish(&keyboard);
}
