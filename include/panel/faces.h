/* Draws the on-screen buttons and sticks. A look pad is not drawn. */
#pragma once

#include "panel/sprite.h"

struct control_sprites {
	bool drawn;
	uint32_t revision;
	uint8_t looks[CONTROLS_MAX];
	uint64_t used_us, next_fade_us;
	int count;
	struct control_sprite *items;
};

/* Returns when they next change by themselves. */
uint64_t control_sprites_update(struct control_sprites *sprites, const struct easel *easel);
void control_sprites_clear(struct control_sprites *sprites);
