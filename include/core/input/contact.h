/* A finger after mending: what the router and the gesture machine are told. */
#pragma once

#include "core/base/event.h"

enum contact_change {
	CONTACT_LAND,
	CONTACT_MOVE,
	CONTACT_FADE,    // the panel has lost it, most likely because it lifted
	CONTACT_FLICKER, // the same, but the panel is not to be believed
	CONTACT_RETURN,  // it had not lifted; a move follows
	CONTACT_LIFT,
	CONTACT_CANCEL,
	CONTACT_RETRACT, // it was a phantom
	// These concern no one finger.
	CONTACT_FRAME,
	CONTACT_EXPECT,      // a further finger may be landing
	CONTACT_EXPECT_NONE, // it has landed, or was a phantom
};

struct contact_event {
	enum contact_change change;
	int slot; // below CONTACTS_MAX; the finger's from its landing to its end
	struct point output_px;
	uint64_t waited_us; // for a landing: how long the edge has kept it back
	const void *source; // these three as in struct touch
	int32_t id;
	bool trusted;
};
