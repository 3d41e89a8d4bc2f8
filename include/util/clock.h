#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t clock_us_of(struct timespec time) {
	return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

static inline struct timespec clock_timespec(uint64_t time_us) {
	return (struct timespec){
		.tv_sec = (time_t)(time_us / 1000000), .tv_nsec = (long)(time_us % 1000000 * 1000)};
}

/* CLOCK_MONOTONIC, the time that the filter runs on. */
static inline uint64_t clock_now_us(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return clock_us_of(now);
}

/* For poll() and its like. UINT64_MAX, the core's NEVER, waits for ever. */
static inline int clock_timeout_ms(uint64_t deadline_us) {
	if (deadline_us == UINT64_MAX) {
		return -1;
	}
	uint64_t now_us = clock_now_us();
	uint64_t left_us = deadline_us > now_us ? deadline_us - now_us : 0;
	return (int)((left_us + 999) / 1000);
}

/* The same time as Wayland's events carry it. */
static inline uint32_t wire_time_ms(uint64_t time_us) {
	return (uint32_t)(time_us / 1000);
}
