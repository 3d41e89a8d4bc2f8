/* The gesture machine: fingers in, named gestures out. docs/architecture.md has its diagram. */
#pragma once

#include "core/input/contact.h"
#include "core/input/creep.h"
#include "core/input/pose.h"
#include "core/input/resampler.h"
#include "core/input/slip.h"
#include "core/input/trajectory.h"
#include "core/input/velocity.h"

enum gesture_kind {
	GESTURE_LAND,    // the first finger is down, meaning nothing yet
	GESTURE_SLIDE,   // it has moved, still meaning nothing
	GESTURE_CLICK,   // a tap, a long press, or one notch of a pinch, twist or tilt
	GESTURE_PRESS,   // the first half of a click; an end completes it, and a drag may take it over
	GESTURE_BEGIN,   // a drag of any number of fingers or of a pen, at its anchor
	GESTURE_RETRACE, // that drag passed this point before it was known to be one
	GESTURE_MOVE,    // that drag moves
	GESTURE_END,     // that drag or click is complete
	GESTURE_SPREAD,  // the fingers of a pinch have moved, whether or not a notch is due
	GESTURE_CANCEL,  // take back whatever can be
	GESTURE_HOVER,   // a pen is over this point
	GESTURE_HOLD,    // something goes down beside a drag, such as a pen's further switch
	GESTURE_UNHOLD,  // and up
};

struct gesture {
	enum gesture_kind kind;
	enum binding binding; // for click, press, begin, hold and unhold
	struct point output_px;
	double speed_mm_per_s; // for move
	double growth;         // for spread: the logarithm of the span over the last one
	bool is_pen;           // so it points at its own place, even in trackpad mode
	uint32_t serial;
};

/* Whoever gives gestures their meaning. */
struct gesture_sink {
	void (*handle)(void *data, const struct gesture *gesture);
	/* Takes back a press that the game has not been sent yet. Returns whether it could. */
	bool (*withdraw)(void *data);
	void *data;
};

enum gesture_state {
	STATE_IDLE,
	STATE_PENDING,
	STATE_DRAGGING,
	STATE_HELD, // rested long enough, but may yet drag
	STATE_LONG_PRESSED,
	STATE_AIMING, // one finger, under the loupe
	STATE_TAPPED, // no finger is down, but one that comes at once drags
	STATE_TWO_PENDING,
	STATE_TAP_LIFTING, // one finger is left of a tap of several
	STATE_ONE_LEFT,    // one finger is left of several, and their tap is not bound
	STATE_PAN,
	STATE_SCROLL,
	STATE_PINCH,
	STATE_TWIST,
	STATE_TILT,
	STATE_PAUSED,  // one finger is left of the five above, and the other may be put back
	STATE_GLIDING, // no finger is down, and a pan runs on
	STATE_DRAINED,
};

struct finger {
	int slot;
	struct point output_px, landing_px;
	uint64_t landed_us;
	uint64_t faded_us; // NEVER while the touchscreen reports it
	bool moved;        // since the last frame
	bool strayed;      // has been further than a tap goes
	bool is_scripted;
	bool is_synthetic; // of a whole gesture that a script has asked for, so it goes exactly there
};

/* A touch of one finger. */
struct single_touch {
	struct point aim_px;              // the landing point, or the tap before that it was snapped to
	struct point anchor_px;           // what the threshold is measured from
	bool crossed;                     // the threshold
	bool pressed;                     // its tap has been pressed, though it may not have lifted
	bool follows_tap;                 // it landed in STATE_TAPPED
	enum creep_verdict creep_verdict; // since its rest was first due
	bool is_inching;                  // on a trackpad, too slowly for that verdict
	uint64_t due_us;                  // of its drag once it has crossed, else of its rest
	struct creep creep;
	struct trajectory trajectory;
	struct slip slip;
};

enum { OWED_TAPS_MAX = 4 };

/* A touch of several. The first two fingers stand for all. */
struct multiple_touch {
	struct evidence evidence;
	struct slip slip;
	struct pose origin;     // in a pinch, twist or tilt: at the last notch
	double span_px;         // when that was last reported
	struct point centre_px; // where its taps and notches go
	struct point offset_px; // from the pair's centroid to the point that is dragged
	struct point left_px;   // where the last finger was when it was left alone
	int most_fingers;
	bool interrupts_hover; // the second finger landed while the first was aiming
	bool acted;            // it has been a pan or the like
	int still_frames[2];   // in a row, while the other finger moved
	bool doubted;          // the last verdict came from one finger alone
	uint64_t stirred_us;   // when a finger passed the threshold, or NEVER
	enum gesture_state paused_state;
	uint64_t paused_us;
	int owed_tap_count; // of later fingers, which wait for the first one's
	struct point owed_taps_px[OWED_TAPS_MAX];
};

struct gesture_machine {
	struct context *context;
	struct gesture_sink sink;

	enum gesture_state state;
	uint64_t deadline_us;
	uint32_t serial; // of the touch, from its first finger to its last
	int finger_count;
	struct finger fingers[CONTACTS_MAX]; // in the order that they landed
	bool expecting;                      // a further finger
	struct point expected_from_px;       // where the first one was when that began
	uint64_t began_us;
	bool may_click; // until the touch drags, and not if it stopped a glide

	struct single_touch single;
	struct multiple_touch multiple;
	struct {
		struct point output_px;
		uint64_t landed_us, snap_until_us;
	} last_tap;
	struct {
		enum binding binding;
		struct velocity velocity;
		struct point glide_px_per_s;
		struct resampler resampler; // of a pan that drags
		bool lags;                  // the resampler has more to hand on
	} drag;
	struct hover {
		bool is_on;               // the drag only moves the pointer
		bool is_fine;             // the finger goes slowly
		struct velocity velocity; // of the finger, as the drag's is of the aim
	} hover;
};

void gesture_init(
	struct gesture_machine *machine, struct context *context, struct gesture_sink sink);
void gesture_change(struct gesture_machine *machine, const struct contact_event *event);
/* Acts on what is due, and brings a pan up to the present. */
void gesture_advance(struct gesture_machine *machine);
uint64_t gesture_deadline(const struct gesture_machine *machine);
/* Ends what outlasts its fingers: a glide, or a tap that waits for a drag. */
void gesture_stop(struct gesture_machine *machine);
/* Whether a pinch is under way, or waits for a finger to be put back. */
bool gesture_is_pinching(const struct gesture_machine *machine);
/* Whether the one finger down will make a long press if it goes on resting. */
bool gesture_awaits_long_press(const struct gesture_machine *machine);
/* Whether a hovering finger has slowed down, and so has the lens. */
bool gesture_aims_finely(const struct gesture_machine *machine);
/* In STATE_AIMING: where a lift would click. */
struct point gesture_aim_px(const struct gesture_machine *machine);

extern const char *const gesture_state_names[];
/* Hands on the trajectory of a drag that has just begun, unless a straight line to `end` would do.
 */
void gesture_retrace(const struct context *context, struct gesture_sink sink,
	const struct trajectory *trajectory, struct gesture end);
/* Counts a gesture, tells watchers its name, and hands it on. */
void gesture_recognise(struct context *context, struct gesture_sink sink, struct gesture gesture);
