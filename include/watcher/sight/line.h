/* On one axis, where a game's cursor is for each count of the mouse from its corner. */
#pragma once

#include <stdbool.h>

struct line {
	double gain, offset_px;
};

struct sighting {
	double counts, seen_px;
};

/*
 * The simplest line that passes within `slack_px` of them all: games use round gains and mostly no
 * offset, and a sighting is rough. Returns false if they lie on no rising line.
 */
bool line_through(const struct sighting *sightings, int count, double slack_px, struct line *line);
