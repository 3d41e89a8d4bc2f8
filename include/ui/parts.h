/* The parts of the overlay. Each remembers just enough to know when it must redraw. */
#pragma once

#include "ui/sprite.h"

struct control_sprites {
	bool drawn;
	uint32_t revision;
	int count;
	struct control_sprite *items;
};

void control_sprites_update(struct control_sprites *sprites, const struct easel *easel);
void control_sprites_clear(struct control_sprites *sprites);

struct ring {
	struct sprite sprite;
	int drawn_step;
};

/* Returns when it next changes. */
uint64_t ring_update(struct ring *ring, const struct easel *easel);

struct debug_view {
	struct sprite map, caption, fingers[CONTACTS_MAX];
	struct hints drawn_hints;
	char drawn_caption[160];
};

void debug_view_update(struct debug_view *debug, const struct easel *easel);
void debug_view_clear(struct debug_view *debug);

struct cards {
	struct sprite legend, notice;
	struct legend *drawn_legend;
	char drawn_notice[320];
};

void cards_update(struct cards *cards, const struct easel *easel);
void cards_clear(struct cards *cards);
