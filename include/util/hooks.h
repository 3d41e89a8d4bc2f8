/* An object's signal handlers, so that one call can remove them all. */
#pragma once

#include <wayland-server-core.h>

typedef void hook_handler(void *owner, void *data);

enum { HOOKS_MAX = 10 };

struct hooks {
	int count;
	struct hook {
		struct wl_listener listener;
		hook_handler *handle;
		void *owner;
	} items[HOOKS_MAX];
};

void hooks_add(struct hooks *hooks, struct wl_signal *signal, hook_handler *handle, void *owner);
void hooks_clear(struct hooks *hooks);
/* Clears them when that signal comes. */
void hooks_clear_at(struct hooks *hooks, struct wl_signal *signal);
