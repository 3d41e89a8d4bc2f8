/*
 * The on-screen keyboard, which types in the game or, for the editor, chooses a button's key or
 * writes its label. A key is down for as long as its finger is, so it repeats as a real one does:
 * in the game, at the seat's rate.
 */
#pragma once

#include "core/input/controls.h"

struct menu;

enum { MODIFIERS_MAX = 8 };

struct keyboard {
	struct modifier {
		uint16_t code; // 0 for a free place
		enum latch latch;
		int finger_count;
	} modifiers[MODIFIERS_MAX];
	uint64_t latched_us;
	bool latches_spent; // they have modified something, and end when its finger lifts
};

struct rect keyboard_area_px(const struct screen *screen);
/* A gesture uses up a latch as a key does. This one may be called from inside the filter. */
void keyboard_note_gesture(struct keyboard *keyboard);
/* Ends spent latches, and all else once the game has stopped listening. */
void keyboard_follow_game(struct menu *menu);
/* Ends every latch. No finger may be on a key. */
void keyboard_let_go(struct menu *menu);
