/*
 * `test-host WIDTH HEIGHT [HZ]` is a headless compositor to nest others in. It logs its socket's
 * name, the window's locks and cursor, and `done` for each command on its standard input. With HZ
 * it plays the display of hardware.h, and logs two colours of each picture that it shows.
 *
 * - down ID X Y, move ID X Y, up ID, frame, cancel: wl_touch
 * - mouse X Y, mouse-by DX DY, button CODE 0|1, wheel NOTCHES: the pointer, with relative motion
 * - enter X Y: the pointer's entry, with no motion
 * - key CODE 0|1: a key; codes are evdev's
 * - focus 0|1, resize W H, close: what a desktop does to a window
 * - devices POINTER KEYBOARD TOUCH: the seat's capabilities, each 0 or 1
 * - scale FACTOR, millimetres W H: the monitor; its size must be set before the window opens
 * - no-decorations, aim-at-bar 0|1: offers no title bar; sends input to the one that the window
 *   draws
 * - gpu MS NOISE_PERCENT GOVERNOR, spike MS DURATION_MS, late MS, variable 0|1: the display
 */
#pragma once

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_keyboard.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_scene.h>
#include <wlr/types/wlr_seat.h>

#include "log.h"
#include "script.h"

extern struct host {
	struct wl_display *display;
	struct wlr_output *output;
	struct wlr_scene *scene;
	struct wlr_seat *seat;
} host;

static inline void add_listener(
	struct wl_signal *signal, struct wl_listener *listener, wl_notify_func_t notify) {
	listener->notify = notify;
	wl_signal_add(signal, listener);
}

/* main.c */

void output_resize(int width, int height);

/* window.c: the one window, which fills the output. */

void window_init(void);
void window_finish(void);
/* Fatal while there is no window. */
struct wlr_surface *window_surface(void);
/* What the mouse and fingers are on: the window, or the bar that it draws above itself. */
struct wlr_surface *window_aimed_at(void);
void window_send_frame_done(const struct timespec *time);
extern const struct command window_commands[];

/* input.c */

void input_init(void);
void input_finish(void);
void input_focus(bool on);
extern const struct command input_commands[];

/* constraint.c: reports what the window asks of the mouse, and grants it. */

void constraint_init(void);
void constraint_finish(void);
bool constraint_locked(void);

/* display.c: with a refresh rate, the host is a display. */

void display_init(double refresh_hz);
void display_finish(void);
void display_take(struct wlr_surface *surface);
extern const struct command display_commands[];
