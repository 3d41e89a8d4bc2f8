#include "compositor/input/touchscreen.h"

#include <wlr/types/wlr_touch.h>

static const struct point NOWHERE = {0, 0};

static void handle_touch_down(void *owner, void *data) {
	const struct wlr_touch_down_event *event = data;
	device_touch(owner, TOUCH_DOWN, event->touch_id, device_to_output(owner, event->x, event->y));
}

static void handle_touch_motion(void *owner, void *data) {
	const struct wlr_touch_motion_event *event = data;
	device_touch(owner, TOUCH_MOVE, event->touch_id, device_to_output(owner, event->x, event->y));
}

static void handle_touch_up(void *owner, void *data) {
	const struct wlr_touch_up_event *event = data;
	device_touch(owner, TOUCH_UP, event->touch_id, NOWHERE);
}

static void handle_touch_cancel(void *owner, void *data) {
	const struct wlr_touch_cancel_event *event = data;
	device_touch(owner, TOUCH_CANCEL, event->touch_id, NOWHERE);
}

static void handle_touch_frame(void *owner, void *data) {
	device_touch(owner, TOUCH_FRAME, 0, NOWHERE);
}

void touchscreen_attach(struct device *device) {
	struct wlr_touch *touch = wlr_touch_from_input_device(device->wlr);
	hooks_add(&device->hooks, &touch->events.down, handle_touch_down, device);
	hooks_add(&device->hooks, &touch->events.motion, handle_touch_motion, device);
	hooks_add(&device->hooks, &touch->events.up, handle_touch_up, device);
	hooks_add(&device->hooks, &touch->events.cancel, handle_touch_cancel, device);
	hooks_add(&device->hooks, &touch->events.frame, handle_touch_frame, device);
}
