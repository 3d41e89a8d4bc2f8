/* Picks the one output that shows the game, and keeps the others dark. */
#pragma once

#include <wlr/types/wlr_output.h>

#include "compositor/output/nested.h"

struct output {
	struct outputs *outputs;
	struct wlr_output *wlr;
	struct wl_list link; // outputs.list
	struct hooks hooks;
	bool configured; // one that the firmware left on is enabled, but in any mode or in none
	struct output_mode applied_mode; // so that a host's resize stands until the setting changes
};

struct outputs {
	struct platform *platform;
	const struct settings *settings;
	struct wl_list list;
	struct wlr_output *chosen;       // NULL if there is none
	struct nested *nested;           // NULL unless in a host's window
	struct wlr_backend *x11_backend; // that window's, on an X11 host
	bool host_has_gone;
	bool fullscreen;
	bool switched_off; // by wlr-randr
	bool blank;
	int sensor_transform; // what `output.transform = sensor` stands for at present
	double auto_scale;    // and `output.scale = auto`
	struct wl_signal changed;
	struct hooks hooks;
};

struct outputs *outputs_create(struct platform *platform, const struct settings *settings);
/* Starts the backend, and on a desktop opens the window. */
bool outputs_start(struct outputs *outputs, bool fullscreen);
/* On an X11 host wlroots closes the window as soon as it is asked to. This opens another. */
bool outputs_keep_window(struct outputs *outputs);
/* Brings every output in line with the settings, `switched_off` and `blank`. */
void outputs_apply(struct outputs *outputs);
/* Applies it, if it is news. */
void outputs_set_auto_scale(struct outputs *outputs, double scale);

/* Of the chosen output, upright. Without one, sizes are 0x0 and the scale is 1. */
struct size outputs_size_px(const struct outputs *outputs);
struct size outputs_logical_size_px(const struct outputs *outputs);
double outputs_scale(const struct outputs *outputs);
/* Of the desktop that the window is on, else 1. */
double outputs_host_scale(const struct outputs *outputs);
