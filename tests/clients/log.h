/* One line an event: "MICROSECONDS KIND NAME=VALUE...", stamped by CLOCK_MONOTONIC. */
#pragma once

#include <stdint.h>

uint64_t monotonic_us(void);

/* Lines go to standard output, each in one write. */
__attribute__((format(printf, 1, 2))) void log_event(const char *format, ...);
/* Says why on standard error, and exits with status 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void die(const char *format, ...);
