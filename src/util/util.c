#include "util/util.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wlr/util/log.h>

#include "ipc/target.h"

uint64_t clock_now_us(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void *allocate(size_t size) {
	void *memory = calloc(1, size);
	if (!memory) {
		say("out of memory");
		abort();
	}
	return memory;
}

/* Log */

static struct {
	bool quiet;
	char last_error[512];
} journal;

void make_printable(char *text) {
	for (unsigned char *c = (unsigned char *)text; *c; c++) {
		bool utf8_control = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
		if (utf8_control) {
			c[0] = c[1] = '?';
		} else if (*c < ' ' || *c == 0x7f) {
			*c = '?';
		}
	}
}

void say(const char *format, ...) {
	char line[1024];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	make_printable(line);
	fprintf(stderr, "tapbooth: %s\n", line);
}

__attribute__((format(printf, 2, 0))) static void handle_wlr_log(
	enum wlr_log_importance importance, const char *format, va_list arguments) {
	if (importance > wlr_log_get_verbosity()) {
		return;
	}
	char line[sizeof journal.last_error];
	vsnprintf(line, sizeof line, format, arguments);
	if (importance == WLR_ERROR) {
		snprintf(journal.last_error, sizeof journal.last_error, "%s", line);
	}
	// X11 windows die at any moment, so errors about them are routine.
	bool routine = wlr_log_get_verbosity() == WLR_ERROR &&
		(strstr(line, "xcb error") || strstr(line, "Failed to get window property"));
	if (!journal.quiet && !routine) {
		say("%s", line);
	}
}

void log_init(bool verbose) {
	journal.quiet = !verbose;
	wlr_log_init(verbose ? WLR_INFO : WLR_ERROR, handle_wlr_log);
}

void log_started(void) {
	journal.quiet = false;
}

const char *log_last_error(void) {
	return journal.last_error;
}

/* Hooks */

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
