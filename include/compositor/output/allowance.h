/* How long to allow for work that is done once a frame, judged by what it has lately taken. */
#pragma once

#include <stdint.h>

enum { ALLOWANCE_FRAMES = 256 };

struct allowance {
	uint32_t costs_us[ALLOWANCE_FRAMES]; // a ring
	unsigned next;
};

void allowance_add(struct allowance *allowance, uint64_t cost_us);
/* Covers a high cost at once. One that has come at most twice in four seconds is soon forgotten. */
uint64_t allowance_us(const struct allowance *allowance);
/* The lowest of the last few costs. */
uint64_t allowance_least_us(const struct allowance *allowance);
