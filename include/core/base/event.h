/* What goes into the filter, and everything that comes out of it. */
#pragma once

#include "core/base/action.h"
#include "core/base/geometry.h"
#include "core/base/pen.h"
#include "core/base/steering.h"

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
	uint64_t age_us;        // since the touchscreen reported it, if that is known
	bool trusted; // it is exactly as meant: no fault of a touchscreen, and no slip of a finger
};

#define PEN_FINGER_ID INT32_MIN // a pen's tip, where it acts as a finger

/* Where a finger belongs, from its landing to its lift. */
enum route {
	ROUTE_FREE, // no finger
	ROUTE_GESTURE,
	ROUTE_CONTROL,
	ROUTE_OWN_SCREEN,
	ROUTE_EDGE, // calls the menu, or may yet; if it does not, it lands anew
	ROUTE_IGNORED,
	ROUTE_REFUSED, // the game cannot take more input
};

/* Whether a finger on that route does anything. */
static inline bool route_acts(enum route route) {
	return route == ROUTE_GESTURE || route == ROUTE_CONTROL || route == ROUTE_OWN_SCREEN ||
		route == ROUTE_EDGE;
}

/* One wl_pointer frame of motion, in the game's pixels. */
struct pointer_frame {
	struct point at_px; // the surface here gets it
	bool sends_position;
	bool is_repeat; // of the last position, so only a changed surface needs it
	bool sends_delta;
	struct point delta, unaccelerated_delta;
	struct point believed_px; // where the game will then believe the pointer is
};

enum event_kind {
	// For whoever watches.
	EVENT_TOUCH,     // `touch` went by `route`, which `name` spells
	EVENT_PEN,       // `pen` was reported
	EVENT_STATE,     // `name` is the gesture machine's new state
	EVENT_GESTURE,   // `name` was recognised at `at`, in output pixels
	EVENT_PAN,       // `chase` has news
	EVENT_KEYSTROKE, // a keyboard or a script has `pressed` `code`, or has typed the text `name`
	// Positions from here on are in the game's pixels.
	EVENT_MOTION, // the pointer is `at`
	EVENT_DELTA,  // relative motion by `delta`, with no position
	EVENT_STEP,   // the pointer, which the game has put back `at`, moves by `delta`
	// For the game.
	EVENT_POINTER_FRAME,  // `frame`: motion of any kind, in the form that the game takes
	EVENT_BUTTON,         // `code`, `pressed`, with the pointer `at`
	EVENT_KEY,            // `code`, `pressed`
	EVENT_WHEEL,          // one notch of `code`, with the pointer `at`
	EVENT_GAMEPAD_BUTTON, // `code`, `pressed`
	EVENT_AXIS,           // the gamepad's axis `code` is at `value`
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
	const struct pen_report *pen;
	enum route route;
	const struct pointer_frame *frame;
	const struct chase_report *chase;
	struct point at, delta;
	double value;
	uint16_t code;
	bool pressed;
	bool primes_wheel; // a scroll by nothing goes before the notch, so that no list loses it
};

/* Receives events as they happen. It must not call back into the filter, except to read. */
struct sink {
	void (*emit)(void *data, const struct event *event);
	void *data;
};
