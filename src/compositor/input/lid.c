#include "compositor/input/lid.h"

#include <wlr/types/wlr_switch.h>

static bool is_on_a_cable(const struct wlr_output *output) {
	static const char *const connectors[] = {"HDMI-", "DP-", "DVI-", "VGA-"};
	for (size_t i = 0; i < sizeof connectors / sizeof *connectors; i++) {
		if (strncmp(output->name, connectors[i], strlen(connectors[i])) == 0) {
			return true;
		}
	}
	return false;
}

static void handle_toggle(void *owner, void *data) {
	const struct device *device = owner;
	const struct wlr_switch_toggle_event *event = data;
	const struct intake *intake = device->context->intake;
	const struct wlr_output *output = intake->outputs->chosen;
	bool is_open = event->switch_state == WLR_SWITCH_STATE_OFF;
	if (event->switch_type == WLR_SWITCH_TYPE_LID && device_is_live(device) &&
		(is_open || !output || !is_on_a_cable(output))) {
		idle_switch_screen(intake->idle, is_open);
	}
}

void lid_attach(struct device *device) {
	hooks_add(&device->hooks, &wlr_switch_from_input_device(device->wlr)->events.toggle,
		handle_toggle, device);
}
