/* What the watcher has seen of a pan that is made of time. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

/* On each axis the map has gone, or is about to, `offset_px + px_per_ms * the time sent`. */
struct steering {
	uint32_t serial; // of the pan's touch
	struct point offset_px, px_per_ms;
	struct point slack_px; // the map is left alone while it is this near to the fingers
	int least_ms;          // the shortest push that the game sees
};
