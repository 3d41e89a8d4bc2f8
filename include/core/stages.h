/* The filter's insides, shared by the files that drive it and that report on it. */
#pragma once

#include "core/filter.h"
#include "core/input/mender.h"
#include "core/input/pen.h"
#include "core/input/router.h"
#include "core/map/bindings.h"

struct filter {
	struct context context;
	struct sink sink; // the caller's; the context's own passes through the filter first

	// In the order that a finger meets them.
	struct pen pen;
	struct mender mender;
	struct router router;
	struct controls controls;
	struct gesture_machine machine;
	struct bindings bindings;
	struct pointer pointer;

	int holds[HOLD_COUNT];
	enum presence forced_cursor;
	enum pointing_device last_device;
	bool pointer_released;
	bool controls_toggle_due;
	bool held_on_device[KEY_CNT]; // for shortcuts, which work even while the game hears nothing

	// Last, since most of these two is memory that is never touched.
	struct pacer pacer;
	struct settings settings;
};

unsigned filter_suppression(const struct filter *filter);
