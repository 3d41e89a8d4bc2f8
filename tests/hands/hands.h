/*
 * Simulated hands on simulated touchscreens. Lengths are millimetres and times are seconds, unless
 * a name says otherwise. docs/gestures.md credits the two sets of recordings.
 *
 * People
 * - Measured: how far taps travel and how long they last, the time from 3 mm to the lift, a second
 *   finger's delay, and the span of two.
 * - Fitted: when a tap passes 3 mm, and a pinch's speed. The fit makes a plain 3 mm threshold read
 *   as it does on the recordings: 97% of taps, 65% for the person whose taps slide, 96% of spreads
 *   and 84% of two-finger taps. Those recordings have no licence, so they are not kept, and
 *   today's gesture machine has not been tried on them.
 * - Assumed: that a slip dies away smoothly, every drag, pan and scroll, the child (1.3 times
 *   slower, and slipping in 15% of taps), and the tremor (0.45 to 1.5 mm at 4 to 8 Hz).
 *
 * Touchscreens
 * - Measured on an Atmel maXTouch and an EP0430M09, taken to have 160 dpi: 72 to 135 reports a
 *   second, jitter of 0.04 to 0.07 mm, up to 2.2 mm of motion hidden after a landing, up to 55 ms
 *   between landings, and a resting finger's roll of 0.5 to 2 mm.
 * - Assumed: dropouts, bounces and phantoms, since the recordings hold none.
 * - Creeping drags are played without hidden motion, which would hide all of a slow one.
 */
#pragma once

#include <stddef.h>

#include "core/filter.h"

enum { SCREEN_WIDTH_PX = 1280, SCREEN_HEIGHT_PX = 800, PX_PER_MM = 6, HAND_FINGERS_MAX = 4 };

/* chance.c: one seeded stream. */

void chance_seed(uint64_t seed);
double between(double low, double high);
/* Each doubling is as likely as the next. */
double log_between(double low, double high);
bool happens(double probability);
double gaussian(double deviation);
struct point towards(double angle_rad, double length);
struct point any_way(double length);

/* A distribution is a table of these, from 0 to 100, with straight lines between them. */
struct percentile {
	double percent, value;
};

double draw(const struct percentile *table);

/* people.c */

enum { PERSON_STEADY, PERSON_SLIDING, PERSON_CHILD, PERSON_TREMBLING, PERSON_COUNT };

struct person {
	const char *name;
	const struct percentile *tap_travel_mm;
	double slowness;  // multiplies how long taps last, and how late a second finger is
	double tremor_mm; // the greatest amplitude
};

extern const struct person people[PERSON_COUNT];
extern const struct percentile tap_ms[], pinch_skew_ms[];
/* Of a tap that slides: until it passes 3 mm, and from then on. */
extern const struct percentile landing_to_slid_ms[], slid_to_lift_ms[];
/* Of a tap of two fingers. */
extern const struct percentile pair_skew_ms[], pair_span_mm[], pair_travel_mm[], pair_tap_ms[];

/* hand.c */

enum intent {
	MEANS_TAP,
	MEANS_DOUBLE_TAP,
	MEANS_OVERLAPPING_TAPS,
	MEANS_TWO_FINGER_TAP,
	MEANS_LONG_PRESS,
	MEANS_DRAG, // from here on the fingers mean to move
	MEANS_SHORT_DRAG,
	MEANS_CREEP,
	MEANS_PAN,
	MEANS_PAN_PUT_BACK,
	MEANS_SPREAD,
	MEANS_CLOSE,
	MEANS_ANCHORED_PINCH,
	MEANS_SCROLL,
	INTENT_COUNT,
};

/* One finger, from its landing to its lift. */
struct hand_finger {
	double land_s, lift_s;
	struct point start_mm;
	struct point travel_mm; // made between these two times
	double set_off_s, arrive_s;
	bool steady; // else it speeds up and slows down
	struct point landing_roll_mm, lifting_roll_mm, wobble_mm;
	double roll_s, wobble_hz, wobble_rad;
	struct point slide_mm; // of a tap, in place of its rolls
	double slid_s;         // its age as it passes 3 mm, if it does
	double slide_power;    // until then it goes with this power of its age
};

struct hand {
	const struct person *person;
	enum intent intent;
	int finger_count;
	struct hand_finger fingers[HAND_FINGERS_MAX];
	double end_s;
	int wheel_sign; // that a pinch or scroll means: 1 for up
};

struct hand hand_make(const struct person *person, enum intent intent);
struct point hand_position_mm(const struct hand_finger *finger, double time_s);

/* touchscreen.c */

struct fault_rates {
	double dropouts_per_s; // of each finger
	double bounces_per_lift;
	double phantoms_per_s; // while any finger is down
};

struct touchscreen {
	double report_s, jitter_mm;
	double hidden_mm; // a landed finger is reported as still until it has gone this far
	struct fault_rates faults;
};

typedef void touch_reader(const struct touch *touch, double time_s);

struct touchscreen touchscreen_make(bool faulty);
void touchscreen_play(
	const struct touchscreen *touchscreen, const struct hand *hand, touch_reader *read);
