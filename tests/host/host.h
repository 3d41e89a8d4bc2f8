/* A headless compositor to nest others in, scripted on standard input. See docs/testing.md. */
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
