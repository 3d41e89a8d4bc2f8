/* On-screen controls: what each does with the finger that landed on it. */
#pragma once

#include "core/input/latch.h"
#include "core/input/pulses.h"
#include "core/input/swipe.h"
#include "core/output/pacer.h"

/* One finger's hold on a control. */
struct grip {
	const struct control_settings *control; // NULL for a free slot
	struct swipe swipe;                     // from where it landed, which is a stick's base
	unsigned stick_keys;                    // bit per direction, then one for the outer ring
	struct point deflection;                // of a gamepad's stick, up to 1 in length
	int item; // of a radial menu: the one that a lift would choose, or -1
};

enum control_look { LOOK_ABSENT, LOOK_RESTING, LOOK_PRESSED, LOOK_LATCHED, LOOK_LOCKED };

struct controls {
	struct context *context;
	struct pacer *pacer;
	char layer[NAME_MAX_BYTES];
	uint64_t guard_until_us;
	bool toggled; // the "controls" action has turned them the other way
	struct grip grips[CONTACTS_MAX];
	int grip_count;
	struct latches latches;                      // by the index of their control
	const struct control_settings *button_latch; // the one that the context's button is from
	struct pulses pulses;
	uint32_t revision; // changes with anything that is drawn
};

void controls_init(struct controls *controls, struct context *context, struct pacer *pacer);
bool controls_wanted(const struct controls *controls, const struct facts *facts);
bool controls_shown(const struct controls *controls);
/* The control that a finger landing here would take, or NULL. */
const struct control_settings *controls_at(const struct controls *controls, struct point output_px);

void controls_land(struct controls *controls, int slot, const struct control_settings *control,
	struct point output_px);
void controls_move(struct controls *controls, int slot, struct point output_px);
/* Returns the layer that the lift asks for, or NULL. */
const char *controls_lift(struct controls *controls, int slot, bool cancelled);

/* These also end a sequence that is running. */
void controls_unlatch(struct controls *controls, const struct control_settings *control);
void controls_unlatch_all(struct controls *controls);
/* No finger may be on a control. */
void controls_enter_layer(struct controls *controls, const char *name);

enum control_look controls_look(const struct controls *controls, int index);
