/* Messages for whoever runs tapbooth. */
#pragma once

#include <stdbool.h>

/* One line on standard error. Control bytes in it are made harmless. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* Until log_started(), wlroots' errors are kept back so that a failure can be told in one line. */
void log_init(bool verbose);
/* From here on a line never waits: if nothing reads them, lines past 64 KiB are dropped. */
void log_started(void);
void log_finish(void);
const char *log_last_error(void);
