/* One input device: real, a host's, or virtual. Each kind adds its handlers in a file of its own.
 */
#pragma once

#include <wlr/types/wlr_input_device.h>

#include "compositor/input/intake.h"
#include "compositor/seat/cursor.h"
#include "compositor/seat/keyboard.h"
#include "compositor/seat/pointer.h"
#include "core/input/mouse_history.h"

/* What all devices are handed. */
struct device_context {
	const struct intake *intake;
	struct seat_pointer *pointer; // for a wheel, which does not pass the filter
	struct seat_keyboard *keyboard;
	struct cursor *cursor;
	bool is_kiosk;
	bool mice_are_fingers;
	struct wl_signal side_button; // with a struct side_button
	struct wl_list devices;       // device.link, the last touched first
};

struct device {
	struct device_context *context;
	struct wlr_input_device *wlr;
	struct wl_list link;
	struct hooks hooks;
	bool upright; // its positions need no turning with the output
	bool is_virtual;
	bool touched;
	bool warned_of_size;
	bool is_down[KEY_CNT]; // its keys and buttons

	// For a mouse.
	struct mouse_history history;
	bool finger_down;
	enum { SECOND_NONE, SECOND_MIRRORED, SECOND_PARALLEL } second_finger;

	// For a pen.
	struct pen_report pen;
	struct point pen_fraction; // on the device's own axes
	bool pen_was_reported;     // to the filter, as in range
};

const struct device_settings *device_settings(const struct device *device);
bool device_has_section(const struct device *device);
const char *device_name(const struct device *device);
/* False if it is ignored, or belongs to an output that is not in use. */
bool device_is_live(const struct device *device);
/* From a position between 0 and 1 on the device's own axes. */
struct point device_to_output(const struct device *device, double x, double y);
/* The touch's source is filled in. */
void device_touch(struct device *device, struct touch touch);
