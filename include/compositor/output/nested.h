/* What wlroots does not pass on from a host: focus, and holding the host's pointer. */
#pragma once

#include "app/server.h"

struct wlr_output;

enum restraint { RESTRAINT_NONE, RESTRAINT_CONFINED, RESTRAINT_LOCKED };

struct nested {
	void (*restrain)(struct nested *nested, enum restraint restraint); // NULL if it cannot
	void (*destroy)(struct nested *nested);
	bool pointer_locked; // the host has agreed, and now sends relative motion only
};

/* Destroy these with their output. */
struct nested *nested_wayland_create(struct server *server, struct wlr_output *output);
struct nested *nested_x11_create(struct server *server, struct wlr_output *output);
