/* How the part of a picture around the fingers moved, whatever else in it did or did not. */
#pragma once

#include "watcher/sight/image.h"

struct motion {
	enum {
		MOTION_STILL,
		MOTION_MOVED,
		MOTION_LOST, // most of the picture has changed, and nothing in it moved as one
	} kind;
	struct point shift_px; // of what is under the fingers
	double growth;         // the logarithm of the scale
	double turn_rad;
	double near_share;  // of the detail right under the fingers, that moved and did not stay
	double whole_share; // of all the picture's detail, that moved
};

/* Both pictures have one size. Seeking a zoom of more than a tenth takes ten times as long. */
struct motion motion_measure(
	const struct image *before, const struct image *after, struct point at_px, bool seeks_zoom);
