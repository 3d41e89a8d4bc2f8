/* A finger after mending: what the router and the gesture machine are told. */
#pragma once

#include "core/base/event.h"

enum contact_change {
	CONTACT_LAND,
	CONTACT_MOVE,
	CONTACT_FADE,    // the touchscreen has lost it, most likely because it lifted
	CONTACT_FLICKER, // the same, but the touchscreen is not to be believed
	CONTACT_RETURN,  // it had not lifted; a move follows
	CONTACT_LIFT,
	CONTACT_CANCEL,
	CONTACT_RETRACT, // it was a phantom
	// These concern no one finger.
	CONTACT_REPORT, // a touch as the touchscreen reported it, for watchers; its slot may be
	                // CONTACTS_MAX
	CONTACT_FRAME,
	CONTACT_EXPECT,      // a further finger may be landing
	CONTACT_EXPECT_NONE, // it has landed, or was a phantom
};

struct contact_event {
	enum contact_change change;
	int slot; // below CONTACTS_MAX; the finger's from its landing to its end
	struct point output_px;
	uint64_t waited_us; // for a landing: how long it has been kept back
	const void *source; // these three as in struct touch
	int32_t id;
	bool trusted;
	const struct touch *touch; // for a report
};

/* The stage that mended contacts are handed on to. */
struct contact_sink {
	void (*handle)(void *data, const struct contact_event *event);
	void *data;
};

/* Facts that come with a touch. A finger that does nothing gives no cause to doubt another. */
struct idle_fingers {
	bool in_slot[CONTACTS_MAX];
	bool landing; // the touch lands one
};
