/* What is written on a key, by the xkb layout and the modifiers in force. */
#pragma once

#include <stdint.h>
#include <xkbcommon/xkbcommon.h>

#include "core/base/action.h"
#include "panel/base/icon.h"

struct key_face {
	char name[64];   // xkb's, of the key alone, so that modifiers do not change it
	char label[64];  // what it would type now, or its legend
	char shifted[8]; // what Shift would make of it, unless that is just a capital
	enum icon icon;
	bool types;     // a character
	bool is_locked; // Caps Lock, while on
};

/* Returns false if the layout has nothing on that key. */
bool key_face_read(struct key_face *face, struct xkb_state *state, uint16_t code);
/* The legend of a key that types no character, or NULL. */
const char *key_legend(xkb_keysym_t symbol);
