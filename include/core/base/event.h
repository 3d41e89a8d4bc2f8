/* What goes into the filter, and everything that comes out of it. */
#pragma once

#include "core/base/action.h"
#include "core/base/geometry.h"

#define NEVER UINT64_MAX // a deadline that does not come

enum { CONTACTS_MAX = 32 };

static inline uint64_t ms_to_us(int ms) {
	return (uint64_t)ms * 1000;
}

static inline uint64_t earlier(uint64_t a_us, uint64_t b_us) {
	return a_us < b_us ? a_us : b_us;
}

static inline uint64_t later(uint64_t a_us, uint64_t b_us) {
	return a_us > b_us ? a_us : b_us;
}

enum touch_phase { TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP, TOUCH_CANCEL, TOUCH_FRAME };

struct touch {
	enum touch_phase phase;
	const void *source; // the device or connection; ids are unique only within one
	int32_t id;
	struct point output_px; // for down and move
};

enum event_kind {
	// For whoever watches.
	EVENT_TOUCH, // touch; `name` is its route: gesture, control, legend, restart, ignored, refused
	EVENT_STATE, // `name` is the gesture machine's new state
	EVENT_GESTURE, // `name` was recognised at `at`, in output pixels
	// For the game. Positions are in the game's pixels.
	EVENT_MOTION, // the pointer is `at`
	EVENT_DELTA,  // relative motion by `delta`, with no position
	EVENT_STEP,   // the pointer, which the game has put back `at`, moves by `delta`
	EVENT_BUTTON, // `code`, `pressed`, with the pointer `at`
	EVENT_KEY,    // `code`, `pressed`
	EVENT_WHEEL,  // one notch of `code`, with the pointer `at`
	// For the compositor.
	EVENT_BUILTIN, // `code`
};

struct event {
	enum event_kind kind;
	uint64_t time_us;
	uint32_t serial;    // shared by all that one touch causes; 0 for other causes
	uint64_t waited_us; // how long pacing held it back
	const char *name;
	const struct touch *touch;
	struct point at, delta;
	uint16_t code;
	bool pressed;
};

/* Receives events as they happen. It must not call back into the filter, except to read. */
struct sink {
	void (*emit)(void *data, const struct event *event);
	void *data;
};
