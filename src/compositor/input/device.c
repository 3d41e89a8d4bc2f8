#include "compositor/input/device.h"

#include <strings.h>
#include <wlr/backend/wayland.h>

const char *device_name(const struct device *device) {
	return device->wlr->name ? device->wlr->name : "";
}

const struct device_settings *device_settings(const struct device *device) {
	return device_settings_for(device->context->intake->outputs->settings, device_name(device));
}

bool device_has_section(const struct device *device) {
	return device_settings(device)->name[0] != '\0';
}

bool device_is_live(const struct device *device) {
	const struct wlr_output *output = device->context->intake->outputs->chosen;
	const struct device_settings *own = device_settings(device);
	return !own->ignore &&
		(!own->output[0] || (output && strcasecmp(own->output, output->name) == 0));
}

struct point device_to_output(const struct device *device, double x, double y) {
	const struct outputs *outputs = device->context->intake->outputs;
	// wlroots divides a host's logical pixels by the output's real ones.
	double scale = wlr_input_device_is_wl(device->wlr) ? outputs_host_scale(outputs) : 1;
	struct point fraction = touchscreen_calibrate(
		(struct point){x * scale, y * scale}, device_settings(device)->calibration);
	if (outputs->chosen && !device->upright) {
		fraction = transform_to_upright(fraction, (int)outputs->chosen->transform);
	}
	struct size size = outputs_size_px(outputs);
	return rect_clamp((struct rect){0, 0, size.width, size.height},
		(struct point){fraction.x * size.width, fraction.y * size.height});
}

void device_touch(struct device *device, struct touch touch) {
	struct device_context *context = device->context;
	const struct nested *nested = context->intake->outputs->nested;
	if (touch.phase == TOUCH_DOWN &&
		(!device_is_live(device) || (nested && nested->landing_is_on_bar))) {
		return;
	}
	// The density of pixels is that of the touchscreen last touched.
	if (touch.phase == TOUCH_DOWN && (!device->touched || context->devices.next != &device->link)) {
		device->touched = true;
		wl_list_remove(&device->link);
		wl_list_insert(&context->devices, &device->link);
		platform_note_change(context->intake->outputs->platform);
	}
	touch.source = device;
	intake_touch(context->intake, &touch);
}
