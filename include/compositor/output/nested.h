/* What wlroots does not pass on from a host: focus, scale, and holding the host's pointer. */
#pragma once

#include <wlr/types/wlr_output.h>

#include "compositor/base/platform.h"

enum { LABEL_MAX_BYTES = 200 };

/* What the host is told of our window. */
struct window_label {
	char title[LABEL_MAX_BYTES], app_id[LABEL_MAX_BYTES];
	bool stays_awake;
};

struct nested {
	struct platform *platform;
	void (*restrain)(struct nested *nested, enum restraint restraint); // NULL if it cannot
	void (*label)(struct nested *nested, const struct window_label *label);
	void (*toggle_fullscreen)(struct nested *nested);
	void (*minimise)(struct nested *nested);
	void (*destroy)(struct nested *nested);
	bool is_labelled;
	bool pointer_locked; // the host has agreed, and now sends relative motion only
	double scale;        // the output's pixels for each that the host's input counts
	bool unfocused, is_hidden;
	bool was_unfocused;     // since the last step: even a loss that ends at once must free all keys
	bool landing_is_on_bar; // the finger that is being reported is not the game's
	bool loses_key_releases; // of the keys that are down when focus goes

	// wlroots drops the place where the host's pointer comes in, and no motion need follow.
	struct point entry_px; // as the host's input counts
	bool rests_at_entry;
	uint32_t moved_ms; // by the host's clock
};

static inline void nested_set_focus(struct nested *nested, bool focused) {
	if (nested->unfocused == focused) {
		nested->unfocused = !focused;
		nested->was_unfocused |= !focused;
		platform_note_change(nested->platform);
	}
}

static inline void nested_set_hidden(
	struct nested *nested, struct wlr_output *output, bool hidden) {
	if (nested->is_hidden && !hidden && output) {
		wlr_output_schedule_frame(output);
	}
	nested->is_hidden = hidden;
}

/* Destroy these with their output. A Wayland one makes that itself, or returns NULL. */
struct nested *nested_wayland_create(struct platform *platform, struct wlr_backend *backend,
	const struct settings *settings, bool fullscreen);
struct nested *nested_x11_create(
	struct platform *platform, struct wlr_output *output, bool fullscreen);
