#include "compositor/input/pen_device.h"

#include <wlr/types/wlr_tablet_tool.h>

/* A pen without a [device] section of its own lies over a touchscreen, and is calibrated like it.
 */
static const struct device *calibrated_like(const struct device *pen) {
	const struct device *other;
	wl_list_for_each (other, &pen->context->devices, link) {
		if (!device_has_section(pen) && other->wlr->type == WLR_INPUT_DEVICE_TOUCH &&
			device_is_live(other)) {
			return other;
		}
	}
	return pen;
}

static void send_report(struct device *device) {
	struct pen_report report = device->pen;
	report.source = device;
	report.in_range = report.in_range && device_is_live(device);
	report.output_px =
		device_to_output(calibrated_like(device), device->pen_fraction.x, device->pen_fraction.y);
	if (report.in_range || device->pen_was_reported) {
		intake_pen(device->context->intake, &report);
	}
	device->pen_was_reported = report.in_range;
}

static void handle_pen_proximity(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_tablet_tool_proximity_event *event = data;
	device->pen = (struct pen_report){.in_range = event->state == WLR_TABLET_TOOL_PROXIMITY_IN};
	device->pen_fraction = (struct point){event->x, event->y};
	send_report(device);
}

static void handle_pen_axis(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_tablet_tool_axis_event *event = data;
	if (event->updated_axes & WLR_TABLET_TOOL_AXIS_X) {
		device->pen_fraction.x = event->x;
	}
	if (event->updated_axes & WLR_TABLET_TOOL_AXIS_Y) {
		device->pen_fraction.y = event->y;
	}
	if (event->updated_axes & (WLR_TABLET_TOOL_AXIS_X | WLR_TABLET_TOOL_AXIS_Y)) {
		send_report(device);
	}
}

static void handle_pen_tip(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_tablet_tool_tip_event *event = data;
	enum pen_switch end = event->tool->type == WLR_TABLET_TOOL_TYPE_ERASER ? PEN_ERASER : PEN_TIP;
	device->pen.pressed[end] = event->state == WLR_TABLET_TOOL_TIP_DOWN;
	device->pen_fraction = (struct point){event->x, event->y};
	send_report(device);
}

static void handle_pen_button(void *owner, void *data) {
	struct device *device = owner;
	const struct wlr_tablet_tool_button_event *event = data;
	if (event->button == BTN_STYLUS || event->button == BTN_STYLUS2) {
		enum pen_switch button = event->button == BTN_STYLUS ? PEN_BUTTON1 : PEN_BUTTON2;
		device->pen.pressed[button] = event->state == WLR_BUTTON_PRESSED;
		send_report(device);
	}
}

void pen_device_attach(struct device *device) {
	struct wlr_tablet *tablet = wlr_tablet_from_input_device(device->wlr);
	hooks_add(&device->hooks, &tablet->events.proximity, handle_pen_proximity, device);
	hooks_add(&device->hooks, &tablet->events.axis, handle_pen_axis, device);
	hooks_add(&device->hooks, &tablet->events.tip, handle_pen_tip, device);
	hooks_add(&device->hooks, &tablet->events.button, handle_pen_button, device);
}
