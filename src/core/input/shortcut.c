#include "core/input/shortcut.h"

enum { MODIFIER_COUNT = 4 };

static const uint16_t MODIFIERS[MODIFIER_COUNT][2] = {
	{KEY_LEFTSHIFT, KEY_RIGHTSHIFT},
	{KEY_LEFTCTRL, KEY_RIGHTCTRL},
	{KEY_LEFTALT, KEY_RIGHTALT},
	{KEY_LEFTMETA, KEY_RIGHTMETA},
};

static unsigned modifier_bit(uint16_t code) {
	for (unsigned i = 0; i < MODIFIER_COUNT; i++) {
		if (code == MODIFIERS[i][0] || code == MODIFIERS[i][1]) {
			return 1U << i;
		}
	}
	return 0;
}

static bool covers(const struct chord *a, const struct chord *b) {
	for (int i = 0; i < b->count; i++) {
		bool found = false;
		for (int j = 0; j < a->count; j++) {
			found |= a->codes[j] == b->codes[i] ||
				(modifier_bit(a->codes[j]) & modifier_bit(b->codes[i])) != 0;
		}
		if (!found) {
			return false;
		}
	}
	return true;
}

bool chord_equivalent(const struct chord *a, const struct chord *b) {
	return a->count > 0 && covers(a, b) && covers(b, a);
}

static bool completes(const struct chord *chord, const bool down[KEY_CNT], uint16_t code) {
	if (chord_last(chord) != code) {
		return false;
	}
	unsigned wanted = 0;
	for (int i = 0; i < chord->count - 1; i++) {
		wanted |= modifier_bit(chord->codes[i]);
		if (!modifier_bit(chord->codes[i]) && !down[chord->codes[i]]) {
			return false;
		}
	}
	unsigned held = 0;
	for (unsigned i = 0; i < MODIFIER_COUNT; i++) {
		if (down[MODIFIERS[i][0]] || down[MODIFIERS[i][1]]) {
			held |= 1U << i;
		}
	}
	return held == wanted;
}

uint16_t shortcut_match(const struct settings *settings, const bool down[KEY_CNT], uint16_t code) {
	for (int i = 0; i < SHORTCUT_COUNT; i++) {
		if (completes(&settings->shortcuts[i][0].chord, down, code) ||
			completes(&settings->shortcuts[i][1].chord, down, code)) {
			return (uint16_t)(CODE_LEGEND + i);
		}
	}
	return 0;
}
