#include "util/hooks.h"

#include <assert.h>

static void run_hook(struct wl_listener *listener, void *data) {
	struct hook *hook = wl_container_of(listener, hook, listener);
	hook->handle(hook->owner, data);
}

void hooks_add(struct hooks *hooks, struct wl_signal *signal, hook_handler *handle, void *owner) {
	assert(hooks->count < HOOKS_MAX);
	struct hook *hook = &hooks->items[hooks->count++];
	*hook = (struct hook){.listener.notify = run_hook, .handle = handle, .owner = owner};
	wl_signal_add(signal, &hook->listener);
}

void hooks_clear(struct hooks *hooks) {
	while (hooks->count > 0) {
		wl_list_remove(&hooks->items[--hooks->count].listener.link);
	}
}

static void handle_end(void *owner, void *data) {
	hooks_clear(owner);
}

void hooks_clear_at(struct hooks *hooks, struct wl_signal *signal) {
	hooks_add(hooks, signal, handle_end, hooks);
}
