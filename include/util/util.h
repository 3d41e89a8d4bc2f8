/* The small things that every part of the compositor uses. */
#pragma once

#include <stdint.h>
#include <wayland-server-core.h>

/* One line on standard error. Control bytes in it are made harmless. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
void make_printable(char *text);

/* Until log_started(), wlroots' errors are kept back so that a failure can be told in one line. */
void log_init(bool verbose);
void log_started(void);
const char *log_last_error(void);

/* Zeroed memory. The few small objects here are not worth surviving the lack of. */
void *allocate(size_t size);

/* An object's signal handlers, so that one call can remove them all. */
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
