/* The parts of a gamepad, as controls name them and as the game is sent them. */
#pragma once

#include <linux/input-event-codes.h>
#include <stdbool.h>
#include <stdint.h>

enum gamepad_part {
	GAMEPAD_NONE,
	GAMEPAD_LEFT_STICK,
	GAMEPAD_RIGHT_STICK,
	GAMEPAD_LEFT_TRIGGER,
	GAMEPAD_RIGHT_TRIGGER,
	GAMEPAD_A,
	GAMEPAD_B,
	GAMEPAD_X,
	GAMEPAD_Y,
	GAMEPAD_LEFT_SHOULDER,
	GAMEPAD_RIGHT_SHOULDER,
	GAMEPAD_LEFT_THUMB,
	GAMEPAD_RIGHT_THUMB,
	GAMEPAD_BACK,
	GAMEPAD_START,
	GAMEPAD_GUIDE,
	GAMEPAD_DPAD_UP,
	GAMEPAD_DPAD_DOWN,
	GAMEPAD_DPAD_LEFT,
	GAMEPAD_DPAD_RIGHT,
	GAMEPAD_PART_COUNT,
};

/* Sticks go from -1 to 1, rightwards and downwards. Triggers go from 0 to 1. */
enum axis {
	AXIS_LEFT_X,
	AXIS_LEFT_Y,
	AXIS_RIGHT_X,
	AXIS_RIGHT_Y,
	AXIS_LEFT_TRIGGER,
	AXIS_RIGHT_TRIGGER,
	AXIS_COUNT,
};

/* Indexed by their enums, and ended by NULL. */
extern const char *const gamepad_part_names[];
extern const char *const axis_names[];

/* The evdev code that a button presses for that part. A trigger's pulls it all the way. */
uint16_t gamepad_part_code(enum gamepad_part part);
/* GAMEPAD_NONE for a key or a mouse button. */
enum gamepad_part gamepad_part_of(uint16_t code);

static inline bool gamepad_part_is_stick(enum gamepad_part part) {
	return part == GAMEPAD_LEFT_STICK || part == GAMEPAD_RIGHT_STICK;
}

static inline bool gamepad_part_is_trigger(enum gamepad_part part) {
	return part == GAMEPAD_LEFT_TRIGGER || part == GAMEPAD_RIGHT_TRIGGER;
}
