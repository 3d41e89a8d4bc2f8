/* The input devices as they come and go, and what their touchscreens say of the screen. */
#pragma once

#include "compositor/input/device.h"
#include "core/base/density.h"

struct devices {
	struct device_context context;
	struct hooks hooks, backend_hooks;
	bool warned_of_output_size;
	int sensed_transform; // the accelerometer's last word, or TRANSFORM_AUTO

	// After a VT switch wlroots tells of a device only at its next event, too late for controls.
	bool suspended;
	bool had_touchscreen;
	struct size last_touchscreen_mm;
};

void devices_init(struct devices *devices, struct device_context context);
void devices_apply_settings(const struct devices *devices);
bool devices_have_touch(const struct devices *devices);
bool devices_have_keyboard(const struct devices *devices);
/* What `output.scale = auto` stands for on this screen. */
double devices_auto_scale(const struct devices *devices);
/* For the touchscreen last touched. It warns, once, of each size that it cannot believe. */
struct density devices_density(struct devices *devices);
/* wlroots drops the press of a key that it believes is down, though its release went elsewhere. */
void devices_forget_held_keys(const struct devices *devices);
