/* The debug view: fingers, the gesture's state, the edge band and the exempt regions. */
#pragma once

#include "panel/sprite.h"

struct debug_view {
	struct sprite map, caption, fingers[CONTACTS_MAX];
	struct hints drawn_hints;
	struct rect drawn_picture_px;
	char drawn_caption[160];
};

void debug_view_update(struct debug_view *debug, const struct easel *easel);
void debug_view_clear(struct debug_view *debug);
