/* How a map moved between two pictures of the same size, whatever else in them did or did not. */
#pragma once

#include "watcher/sight/image.h"

/* As seen at the picture's middle, since in perspective each place moves differently. */
struct motion {
	bool is_known; // if not, nothing large moved as one, and only `changed_share` is set
	struct point shift_px;
	double scale;
	double turn_degrees;
	double changed_share; // of the picture's detail
};

enum { PLANES_MAX = 3 };

/* All that moved as one: the map, a far background, clouds. The best supported comes first. */
struct flow {
	int count;
	struct plane {
		struct motion motion;
		int support; // in landmarks
	} planes[PLANES_MAX];
	double changed_share;
};

struct flow motion_flow(const struct image *before, const struct image *after);
/* For a map that has about kept its size. */
struct motion motion_measure(const struct image *before, const struct image *after);
/* For one that may be up to three times as large or as small. It takes several times as long. */
struct motion motion_measure_zoom(const struct image *before, const struct image *after);
