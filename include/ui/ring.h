/* The ring that fills under a resting finger. */
#pragma once

#include "ui/sprite.h"

struct ring {
	struct sprite sprite;
	int drawn_step;
};

/* Returns when it next changes. */
uint64_t ring_update(struct ring *ring, const struct easel *easel);
