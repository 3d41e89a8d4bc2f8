/* Where the keys of the on-screen keyboard lie. What they type is the xkb layout's business. */
#pragma once

#include "core/base/action.h"
#include "core/base/geometry.h"

// Keys of the keyboard's own, which continue the codes.
enum { KEYBOARD_HIDE = CODE_COUNT, KEYBOARD_MORE, KEYBOARD_FLOAT };
enum { KEYS_MAX = 128 };

struct key_layout {
	struct rect area_px; // along the bottom of the screen, and the same on every leaf
	int count;
	struct key_place {
		uint16_t code;
		struct rect area_px;
	} keys[KEYS_MAX];
};

/* A screen too small for all the keys gets them in leaves, which `leaf` goes round. */
void key_layout_fill(struct key_layout *layout, const struct screen *screen, int leaf);
/* The same keys at their smallest, with their top left corner at the origin. */
void key_layout_fill_small(struct key_layout *layout, const struct screen *screen, int leaf);
