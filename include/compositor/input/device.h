/* Input devices: real, a host's, or virtual. */
#pragma once

#include <wlr/types/wlr_input_device.h>

#include "app/server.h"
#include "core/base/density.h"
#include "core/input/mouse_history.h"

struct device {
	struct server *server;
	struct wlr_input_device *wlr;
	struct wl_list link; // devices.list, the last touched first
	struct hooks hooks;
	const struct device_settings *settings; // never NULL
	bool upright;                           // its positions need no turning with the output
	bool is_virtual;
	bool touched;
	bool warned_of_size;

	// For a mouse.
	unsigned buttons; // bit n: BTN_MOUSE + n is down
	struct mouse_history history;
	bool finger_down;
	enum { SECOND_NONE, SECOND_MIRRORED, SECOND_PARALLEL } second_finger;
};

struct devices {
	struct server *server;
	struct wl_list list;
	struct hooks hooks, backend_hooks;
	bool warned_of_output_size;

	// After a VT switch wlroots tells of a device only at its next event, too late for controls.
	bool suspended;
	bool had_panel;
	struct size last_panel_mm;
};

struct devices *devices_create(struct server *server);
void devices_destroy(struct devices *devices);
/* Must follow every change of settings, which devices point into. */
void devices_configure(struct devices *devices);
bool devices_have_touch(const struct devices *devices);
/* For the panel last touched. It warns, once, of each size that it cannot believe. */
struct density devices_density(struct devices *devices);

/* The first [device] section whose name is part of this one, else the defaults. */
const struct device_settings *device_settings_for(
	const struct settings *settings, const char *name);
const char *device_name(const struct device *device);
/* False if it is ignored, or belongs to an output that is not in use. */
bool device_is_live(const struct device *device);
/* From a position between 0 and 1 on the device's own axes. */
struct point device_to_output(const struct device *device, double x, double y);
void device_touch(
	struct device *device, enum touch_phase phase, int32_t id, struct point output_px);

void touch_attach(struct device *device);
void mouse_attach(struct device *device);
void mouse_release_buttons(struct device *device);
void keys_attach(struct device *device);
bool keys_hold_either(const struct device *device, uint16_t left, uint16_t right);

/* Prints each panel and output without taking the seat. Returns the exit status. */
int survey_print(const struct settings *settings);
