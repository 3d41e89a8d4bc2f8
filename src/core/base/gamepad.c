#include "core/base/gamepad.h"

#include <stddef.h>

const char *const gamepad_part_names[] = {"none", "left-stick", "right-stick", "left-trigger",
	"right-trigger", "a", "b", "x", "y", "left-shoulder", "right-shoulder", "left-thumb",
	"right-thumb", "back", "start", "guide", "dpad-up", "dpad-down", "dpad-left", "dpad-right",
	NULL};
const char *const axis_names[] = {
	"left-x", "left-y", "right-x", "right-y", "left-trigger", "right-trigger", NULL};

static const uint16_t CODES[GAMEPAD_PART_COUNT] = {
	[GAMEPAD_LEFT_TRIGGER] = BTN_TL2,
	[GAMEPAD_RIGHT_TRIGGER] = BTN_TR2,
	[GAMEPAD_A] = BTN_A,
	[GAMEPAD_B] = BTN_B,
	[GAMEPAD_X] = BTN_X,
	[GAMEPAD_Y] = BTN_Y,
	[GAMEPAD_LEFT_SHOULDER] = BTN_TL,
	[GAMEPAD_RIGHT_SHOULDER] = BTN_TR,
	[GAMEPAD_LEFT_THUMB] = BTN_THUMBL,
	[GAMEPAD_RIGHT_THUMB] = BTN_THUMBR,
	[GAMEPAD_BACK] = BTN_SELECT,
	[GAMEPAD_START] = BTN_START,
	[GAMEPAD_GUIDE] = BTN_MODE,
	[GAMEPAD_DPAD_UP] = BTN_DPAD_UP,
	[GAMEPAD_DPAD_DOWN] = BTN_DPAD_DOWN,
	[GAMEPAD_DPAD_LEFT] = BTN_DPAD_LEFT,
	[GAMEPAD_DPAD_RIGHT] = BTN_DPAD_RIGHT,
};

uint16_t gamepad_part_code(enum gamepad_part part) {
	return CODES[part];
}

enum gamepad_part gamepad_part_of(uint16_t code) {
	for (enum gamepad_part part = 0; part < GAMEPAD_PART_COUNT; part++) {
		if (CODES[part] == code) {
			return part;
		}
	}
	return GAMEPAD_NONE;
}
