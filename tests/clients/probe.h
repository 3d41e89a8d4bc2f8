/* A probe is a stand-in game: probe.c and report.c, linked with one window system. */
#pragma once

#include "log.h"
#include "picture.h"
#include "script.h"

enum button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE, BUTTON_OTHER };

struct mouse {
	double x, y;
	unsigned buttons; // bit n is enum button n
};

struct window_options {
	const char *title;
	int width_px, height_px; // 0: whatever the compositor asks for
	bool reopens;            // the window opens at that size, and anew at each resize
	bool mouse_only;         // takes no touchscreen, even where one is offered
};

/* The window system's part. Any failure is fatal. */

/* Opens the window. Returns the descriptor to wait on, or -1 to be asked once a frame. */
int system_open(const struct window_options *wanted);
/* Handles what has arrived and sends what is pending, without blocking. */
void system_dispatch(void);
/* Returns once the server has seen all that was sent, and its answers are handled. */
void system_sync(void);
void system_draw(void);
struct mouse system_mouse(void);
struct area system_window(void);
void system_warp(double x, double y);
extern const struct command system_commands[];

/* What window systems tell, so that their logs read alike. `window` is main, popup or dialog. */

void report_shown(const char *window);
bool report_was_shown(void);
void report_size(int width, int height);
void report_motion(const char *window, double x, double y);
void report_button(const char *window, enum button button, bool down, double x, double y);
void report_wheel(double notches_up, double x, double y);
void report_delta(double dx, double dy);
void report_key(unsigned evdev_code, const char *name, bool down);
void report_focus(const char *window, bool in);
/* Logs only a mouse that differs from the last frame's. */
void report_poll(struct mouse mouse);
_Noreturn void report_disconnected(void);
