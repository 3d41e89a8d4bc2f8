#include <stdlib.h>

#include "probe.h"

static bool shown;

static const char *up_or_down(bool down) {
	return down ? "down" : "up";
}

void report_shown(const char *window) {
	shown = true;
	log_event("shown window=%s", window);
}

bool report_was_shown(void) {
	return shown;
}

void report_size(int width, int height) {
	log_event("size width=%d height=%d", width, height);
}

void report_motion(const char *window, double x, double y) {
	log_event("motion x=%g y=%g window=%s", x, y, window);
}

void report_button(const char *window, enum button button, bool down, double x, double y) {
	static const char *const names[] = {"left", "right", "middle", "other"};
	log_event("button name=%s state=%s x=%g y=%g window=%s", names[button], up_or_down(down), x, y,
		window);
}

void report_wheel(double notches_up, double x, double y) {
	log_event("wheel up=%g x=%g y=%g", notches_up, x, y);
}

void report_delta(double dx, double dy) {
	log_event("delta dx=%g dy=%g", dx, dy);
}

void report_key(unsigned evdev_code, const char *name, bool down) {
	log_event("key name=%s state=%s code=%u", name, up_or_down(down), evdev_code);
}

void report_focus(const char *window, bool in) {
	log_event("focus state=%s window=%s", in ? "in" : "out", window);
}

void report_poll(struct mouse mouse) {
	static struct mouse last;
	static unsigned frame;
	frame++;
	if (mouse.x != last.x || mouse.y != last.y || mouse.buttons != last.buttons) {
		log_event("poll x=%g y=%g left=%u right=%u frame=%u", mouse.x, mouse.y,
			mouse.buttons >> BUTTON_LEFT & 1, mouse.buttons >> BUTTON_RIGHT & 1, frame);
	}
	last = mouse;
}

void report_disconnected(void) {
	log_event("disconnected");
	exit(1);
}
