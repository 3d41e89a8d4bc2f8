/* What a gesture, a control or a shortcut stands for. */
#pragma once

#include <linux/input-event-codes.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Keys and mouse buttons are evdev codes. The rest continue that numbering, so chords can mix. */
enum {
	CODE_WHEEL_UP = KEY_CNT,
	CODE_WHEEL_DOWN,
	CODE_WHEEL_LEFT,
	CODE_WHEEL_RIGHT,
	CODE_LEGEND,
	CODE_CONTROLS,
	CODE_RELEASE_POINTER,
	CODE_QUIT,
	CODE_RESTART,
	CODE_MENU,
	CODE_KEYBOARD,
	CODE_MAGNIFIER,
	CODE_ENLARGE,
	CODE_SHRINK,
	// What a drag can do besides holding something.
	CODE_PAN,
	CODE_SCROLL,
	CODE_HOVER,
	CODE_COUNT,
};

enum { XKB_CODE_OFFSET = 8 }; // from an evdev code to xkb's
enum { CHORD_MAX = 4 };

/* Codes pressed in order and released in reverse. An empty chord does nothing. */
struct chord {
	uint16_t codes[CHORD_MAX];
	uint8_t count;
};

static inline bool code_is_button(uint16_t code) {
	return code >= BTN_MOUSE && code < BTN_JOYSTICK;
}

static inline bool code_is_modifier(uint16_t code) {
	return code == KEY_LEFTSHIFT || code == KEY_RIGHTSHIFT || code == KEY_LEFTCTRL ||
		code == KEY_RIGHTCTRL || code == KEY_LEFTALT || code == KEY_RIGHTALT ||
		code == KEY_LEFTMETA || code == KEY_RIGHTMETA;
}

static inline bool code_is_wheel(uint16_t code) {
	return code >= CODE_WHEEL_UP && code <= CODE_WHEEL_RIGHT;
}

/* Built-in actions are tapbooth's own, and never reach the game. */
static inline bool code_is_builtin(uint16_t code) {
	return code >= CODE_LEGEND;
}

static inline unsigned builtin_bit(uint16_t code) {
	return 1U << (code - CODE_LEGEND);
}

static inline bool code_zooms(uint16_t code) {
	return code == CODE_ENLARGE || code == CODE_SHRINK;
}

static inline bool code_needs_drag(uint16_t code) {
	return code == CODE_PAN || code == CODE_SCROLL || code == CODE_HOVER;
}

/* Keys and buttons stay down; wheel notches and built-in actions only happen. */
static inline bool code_is_held(uint16_t code) {
	return code < KEY_CNT;
}

/* The code that gives a chord its meaning, after any modifiers; 0 for an empty chord. */
static inline uint16_t chord_last(const struct chord *chord) {
	return chord->count ? chord->codes[chord->count - 1] : 0;
}

static inline bool chord_equal(const struct chord *a, const struct chord *b) {
	return a->count == b->count && memcmp(a->codes, b->codes, a->count * sizeof *a->codes) == 0;
}

enum { ACTION_TEXT_MAX = 64 };

/* A chord and its spelling. Key names become codes only once the keyboard layout is known. */
struct action {
	struct chord chord;
	char text[ACTION_TEXT_MAX];
};
