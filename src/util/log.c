#include "util/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wlr/util/log.h>

#include "util/text.h"

static struct {
	bool quiet;
	char last_error[512];
} journal;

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
