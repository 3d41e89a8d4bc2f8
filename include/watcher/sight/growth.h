/* What the notches of a pinch did to the picture. */
#pragma once

#include "watcher/sight/image.h"

struct pinch_picture {
	struct image image;
	int notches; // sent before it was taken; those of a spread count up
};

struct growth {
	enum {
		GROWTH_NONE,
		GROWTH_ZOOM,
		GROWTH_SCROLL,
		GROWTH_LOST, // the picture changed too much at once to be followed
	} kind;
	double factor;   // of a zoom, for each notch of a spread
	bool is_partial; // the map was lost for a part of the pinch
};

struct growth growth_measure(const struct pinch_picture pictures[], int count);
/* The spread, in percent, for each notch of a zoom that grows the picture by that factor. */
double growth_pinch_percent(double factor);
