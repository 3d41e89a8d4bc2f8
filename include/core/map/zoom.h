/* How much the picture is enlarged, and which part shows. The game knows nothing of it. */
#pragma once

#include "core/base/context.h"

struct zoom {
	double factor;      // 1 for none
	struct point focus; // as in struct framing
};

/* Enlarges the picture that many times, and keeps what is at that point of the output there. */
void zoom_scale(struct zoom *zoom, const struct context *context, double times, struct point at_px);
void zoom_move(struct zoom *zoom, const struct context *context, struct point by_px);
/* Moves the picture as little as will bring that point of the game well into view. */
void zoom_reveal(struct zoom *zoom, const struct context *context, struct point game_px);
