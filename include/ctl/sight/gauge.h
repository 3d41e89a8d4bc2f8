/* From measured pans and zooms to the numbers that make a map follow the fingers. */
#pragma once

#include <stdbool.h>

enum { READINGS_MAX = 5 };

/* Pans along one axis, each meant to move the map `wanted_px`. A zeroed one with that is ready. */
struct gauge {
	double wanted_px;
	int count;
	struct reading {
		double sent; // steps, milliseconds or pixels of the pointer
		double moved_px;
	} readings[READINGS_MAX];
};

void gauge_add(struct gauge *gauge, double sent, double moved_px);
/* The map's pixels for each thing sent. There must be a reading. */
double gauge_rate(const struct gauge *gauge);
/* How far that rate may be off, as a share. */
double gauge_doubt(const struct gauge *gauge);
/* Whether more readings would add nothing, or there is no room for them. */
bool gauge_is_done(const struct gauge *gauge);

/* How long to hold a key for one step, at that speed, so that a few whole steps make the pan. */
int gauge_step_ms(double px_per_ms, double wanted_px, int shortest_ms);
/* The spread, in percent, for each notch of a zoom that grows the picture by that factor. */
double gauge_pinch_percent(double factor);
