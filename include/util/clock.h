#pragma once

#include <stdint.h>
#include <time.h>

/* CLOCK_MONOTONIC, the time that the filter runs on. */
static inline uint64_t clock_now_us(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

/* The same time as Wayland's events carry it. */
static inline uint32_t wire_time_ms(uint64_t time_us) {
	return (uint32_t)(time_us / 1000);
}
