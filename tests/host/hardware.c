#include "hardware.h"

#include <math.h>

static const double SLOWING_US = 2e6;    // from full speed to half
static const double BUSIEST_SHARE = 0.8; // of a refresh, that a governor lets the GPU work for

/* From 0 to 1. */
static double roll(struct hardware *hardware) {
	uint64_t mixed = ++hardware->dice * 0x9e3779b97f4a7c15U;
	return (double)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 32) / 0x1p32;
}

static uint64_t gpu_time_us(struct hardware *hardware, uint64_t sent_us) {
	if (sent_us < hardware->spike_until_us) {
		return hardware->spike_us;
	}
	double usual_us = (double)hardware->gpu_us;
	double slowest_us = fmax(usual_us, BUSIEST_SHARE * (double)hardware->period_us);
	double slowed_us = fmin(slowest_us, usual_us * (1 + hardware->slowdown));
	return (uint64_t)(slowed_us + usual_us * hardware->noise_share * (2 * roll(hardware) - 1));
}

uint64_t hardware_flip(struct hardware *hardware, uint64_t sent_us) {
	uint64_t period_us = hardware->period_us;
	uint64_t drawn_us = sent_us + gpu_time_us(hardware, sent_us);
	uint64_t soonest_us = hardware->shown_us + period_us;
	if (hardware->is_variable) {
		hardware->shown_us = drawn_us > soonest_us ? drawn_us : soonest_us;
	} else {
		hardware->shown_us = (drawn_us / period_us + 1) * period_us;
	}
	if (hardware->has_governor && drawn_us / period_us == sent_us / period_us) {
		hardware->slowdown = fmin(1, hardware->slowdown + (double)period_us / SLOWING_US);
	} else {
		hardware->slowdown = 0;
	}
	return hardware->shown_us;
}

uint64_t hardware_lateness_us(struct hardware *hardware) {
	return roll(hardware) < 0.01 ? (uint64_t)(roll(hardware) * (double)hardware->late_us) : 0;
}
