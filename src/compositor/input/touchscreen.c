#include "compositor/input/touchscreen.h"

#include <wlr/backend/libinput.h>
#include <wlr/types/wlr_touch.h>

#include "util/clock.h"

enum { PLAUSIBLE_AGE_MS = 10000 };

/* Only libinput's timestamps are on our clock. They wrap, and so does this subtraction. */
static struct touch touch_of(
	const struct device *device, enum touch_phase phase, int32_t id, uint32_t time_ms) {
	uint64_t now_us = clock_now_us();
	uint32_t age_ms = (uint32_t)(now_us / 1000) - time_ms;
	bool is_known = wlr_input_device_is_libinput(device->wlr) && age_ms < PLAUSIBLE_AGE_MS;
	return (struct touch){
		.phase = phase, .id = id, .age_us = is_known ? ms_to_us((int)age_ms) + now_us % 1000 : 0};
}

static void handle_touch_down(void *owner, void *data) {
	const struct wlr_touch_down_event *event = data;
	struct touch touch = touch_of(owner, TOUCH_DOWN, event->touch_id, event->time_msec);
	touch.output_px = device_to_output(owner, event->x, event->y);
	device_touch(owner, touch);
}

static void handle_touch_motion(void *owner, void *data) {
	const struct wlr_touch_motion_event *event = data;
	struct touch touch = touch_of(owner, TOUCH_MOVE, event->touch_id, event->time_msec);
	touch.output_px = device_to_output(owner, event->x, event->y);
	device_touch(owner, touch);
}

static void handle_touch_up(void *owner, void *data) {
	const struct wlr_touch_up_event *event = data;
	device_touch(owner, touch_of(owner, TOUCH_UP, event->touch_id, event->time_msec));
}

static void handle_touch_cancel(void *owner, void *data) {
	const struct wlr_touch_cancel_event *event = data;
	device_touch(owner, touch_of(owner, TOUCH_CANCEL, event->touch_id, event->time_msec));
}

static void handle_touch_frame(void *owner, void *data) {
	device_touch(owner, (struct touch){.phase = TOUCH_FRAME});
}

void touchscreen_attach(struct device *device) {
	struct wlr_touch *touch = wlr_touch_from_input_device(device->wlr);
	hooks_add(&device->hooks, &touch->events.down, handle_touch_down, device);
	hooks_add(&device->hooks, &touch->events.motion, handle_touch_motion, device);
	hooks_add(&device->hooks, &touch->events.up, handle_touch_up, device);
	hooks_add(&device->hooks, &touch->events.cancel, handle_touch_cancel, device);
	hooks_add(&device->hooks, &touch->events.frame, handle_touch_frame, device);
}
