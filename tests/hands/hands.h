/*
 * Simulated hands on simulated panels. docs/gestures.md lists the parameters and where each is
 * from. Lengths are millimetres and times are seconds, unless a name says otherwise.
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

/* hand.c */

enum intent {
	MEANS_TAP,
	MEANS_DOUBLE_TAP,
	MEANS_OVERLAPPING_TAPS,
	MEANS_LONG_PRESS,
	MEANS_DRAG,
	MEANS_CREEP,
	MEANS_PAN,
	MEANS_PAN_PUT_BACK,
	MEANS_PINCH,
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
};

struct hand {
	enum intent intent;
	int finger_count;
	struct hand_finger fingers[HAND_FINGERS_MAX];
	double end_s;
	int wheel_sign; // that a pinch or scroll means: 1 for up
};

struct hand hand_make(enum intent intent);
struct point hand_position_mm(const struct hand_finger *finger, double time_s);

/* panel.c */

struct fault_rates {
	double dropouts_per_s; // of each finger
	double bounces_per_lift;
	double phantoms_per_s; // while any finger is down
};

struct panel {
	double report_s, jitter_mm;
	double hidden_mm; // a landed finger is reported as still until it has gone this far
	struct fault_rates faults;
};

typedef void touch_reader(const struct touch *touch, double time_s);

struct panel panel_make(bool faulty);
void panel_play(const struct panel *panel, const struct hand *hand, touch_reader *read);
