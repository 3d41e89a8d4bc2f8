/* The keys of the on-screen keyboard, for each page that has one. */
#pragma once

#include "core/input/latch.h"
#include "panel/base/page.h"
#include "panel/pages/key_face.h"
#include "panel/pages/key_layout.h"

struct keys {
	const struct latches *latches; // of the modifiers, by their codes
	bool follows_game;             // the game's modifiers label the keys, and not the latches
	// Each key is a copy of one of these. Its index is its code.
	struct widget key, modifier;
	press_handler *hide, *toggle_floating; // the second may be NULL
};

void keys_list_at(struct sheet *sheet, const struct page_context *context, const struct keys *keys,
	const struct key_layout *layout);
/* Along the foot of the screen, on their plate. Returns the height that is left above. */
double keys_list_docked(struct sheet *sheet, const struct page_context *context, struct keys keys);
/* What a key is under those latches. */
struct key_face keys_face(
	const struct page_context *context, const struct latches *latches, uint16_t code);
/* For a modifier's `touched`. */
void keys_touch_modifier(struct latches *latches, const struct press *press);
