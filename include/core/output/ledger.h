/* Who holds each key and button. The game sees the first press and the last release. */
#pragma once

#include "core/base/action.h"
#include "core/base/gamepad.h"

enum holder {
	HOLDER_GESTURE,
	HOLDER_CAMERA,
	HOLDER_CONTROL,
	HOLDER_STICK,
	HOLDER_DEVICE,
	HOLDER_SCRIPT,
	HOLDER_COUNT,
};

struct ledger {
	uint16_t holds[KEY_CNT][HOLDER_COUNT];
	double axes[AXIS_COUNT]; // where the game has the gamepad's
};

/* Returns whether the game must be told. Letting go of what one does not hold changes nothing. */
bool ledger_switch(struct ledger *ledger, enum holder holder, uint16_t code, bool pressed);
/* Drops every hold on a code, and returns whether there was one. */
bool ledger_clear(struct ledger *ledger, uint16_t code);
int ledger_count(const struct ledger *ledger, uint16_t code);
