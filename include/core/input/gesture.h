/* The gesture machine: fingers in, named gestures out. docs/gestures.md has its diagram. */
#pragma once

#include "core/base/context.h"
#include "core/input/pose.h"

enum gesture_kind {
	GESTURE_LAND,   // the first finger is down, meaning nothing yet
	GESTURE_SLIDE,  // it has moved, still meaning nothing
	GESTURE_CLICK,  // a tap, a long press, or one notch of a pinch, twist or tilt
	GESTURE_BEGIN,  // a drag of one or two fingers, at its anchor
	GESTURE_MOVE,   // that drag moves
	GESTURE_END,    // that drag is complete
	GESTURE_CANCEL, // take back whatever can be
};

struct gesture {
	enum gesture_kind kind;
	enum binding binding; // for click and begin
	struct point output_px;
	uint32_t serial;
};

typedef void gesture_handler(void *data, const struct gesture *gesture);

enum gesture_state {
	STATE_IDLE,
	STATE_PENDING,
	STATE_DRAGGING,
	STATE_HELD, // rested long enough, but may yet drag
	STATE_LONG_PRESSED,
	STATE_TWO_PENDING,
	STATE_TAP_LIFTING, // a tap of several fingers, some still down
	STATE_PAN,
	STATE_PINCH,
	STATE_TWIST,
	STATE_TILT,
	STATE_DRAINED,
};

enum { TRACKED_MAX = 3 };

struct gesture_machine {
	struct context *context;
	gesture_handler *handle;
	void *data;

	enum gesture_state state;
	uint32_t serial;  // of the touch, from its first finger to its last
	int finger_count; // tracked or not
	int tracked_count;
	struct {
		int slot;
		struct point output_px;
		bool moved; // since the last frame
	} tracked[TRACKED_MAX];
	uint64_t deadline_us;

	uint64_t landed_us;
	struct point landing_px;
	struct point aim_px; // the landing point, or the tap before that it was snapped to
	bool crossed;        // has been past the threshold
	uint64_t snap_until_us;

	struct pose origin; // where two fingers started; in a pinch, twist or tilt, the last notch
	bool doubted;       // the last frame's verdict came from one finger alone
};

void gesture_init(
	struct gesture_machine *machine, struct context *context, gesture_handler *handle, void *data);
/* `slot` tells fingers apart, and is ignored for a frame. */
void gesture_touch(
	struct gesture_machine *machine, enum touch_phase phase, int slot, struct point output_px);
/* Acts on deadline_us if it has come. */
void gesture_advance(struct gesture_machine *machine);
/* Whether the one finger down will make a long press if it goes on resting. */
bool gesture_awaits_long_press(const struct gesture_machine *machine);

extern const char *const gesture_state_names[];
extern const char *const binding_names[];
