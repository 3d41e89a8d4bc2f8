/* The keys that write a text. A character that the layout lacks is put on a key that it leaves
 * free. */
#pragma once

#include "compositor/seat/keyboard.h"

/* Fills a list that ends with 0. Returns false for what is not UTF-8, or has no keysym. */
bool characters_decode(const char *text, uint32_t *characters);
/*
 * The keys for the first of that list, or none. It may give the keyboard a copy of `layout` with
 * this and the next missing characters added. That stays, since an X11 program reads it late.
 */
struct chord characters_find_keys(
	struct seat_keyboard *keyboard, struct xkb_keymap *layout, const uint32_t *characters);
