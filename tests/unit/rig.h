/*
 * A filter with a pretend clock and a pretend game: 1920x1080 at 10 px/mm, with the real defaults.
 *
 * What the game is sent reads as words: "@500,500" is motion, "L+" and "L-" a button, "w+" a key,
 * "wheel-up" a notch, "~4,0" a delta, "^5,0" a step, "left-x=0.5" an axis and "legend" a built-in
 * action.
 */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "config/chord.h"
#include "core/view.h"
#include "storage/load.h"

enum { RIG_TEXT_MAX = 1 << 18 };

struct rig {
	struct config *config;
	struct filter *filter;
	struct facts facts;
	uint64_t now_us;
	uint64_t frame_us, next_frame_us; // 0 for a game that does not draw
	void (*watch)(const struct event *event);

	struct point pointer_px, delta_total;
	double axes[AXIS_COUNT];
	bool down[KEY_CNT];
	uint64_t changed_us[KEY_CNT];
	char sent[RIG_TEXT_MAX];     // everything
	char switched[RIG_TEXT_MAX]; // without motion; each button with its place, as in "L+@500,500"
	char polled[RIG_TEXT_MAX];   // each new state that the game read, as in "500,500L"
};

extern struct rig rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
/* The same on a small tablet: 1280x800 at 6 px/mm. */
int rig_setup_tablet(void **state);
#define TABLET_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup_tablet, rig_teardown)

void set(const char *key, const char *value);
/* What the command line says of where settings come from. */
struct config_sources {
	const char *file, *profile, *game;
	const char *const *overrides;
	int override_count;
};

/* rig.config with one more value, or NULL. */
struct config *config_setting(const char *key, const char *value, struct config_error *error);
/* As --check-config loads it. */
struct config *load_config(const struct config_sources *sources, struct config_error *error);
/* A profile from data/profiles, with its controls showing. */
void use_profile(const char *name);
void use_screen(double width, double height);
void draw_at(double fps);
/* Tells the filter of changes to rig.facts. */
void tell_facts(void);
void lose_focus(bool lost);

void wait_ms(double ms);
/* Waits until the game has been sent everything, and a little more. */
void settle(void);
void forget(void);

/* One event with no frame after it. */
void touch(enum touch_phase phase, int id, double x, double y);
/* Each of these is one frame. A sample is a panel's; a move is a script's, and is never doubted. */
void sample(int id, double x, double y);
void down(int id, double x, double y);
void move(int id, double x, double y);
void up(int id);
void cancel(int id);
void move_both(double x1, double y1, double x2, double y2);
/* Lands, rests 80 ms and lifts. */
void tap(double x, double y);
/* Lands, waits out the drag delay, and moves. */
void drag(int id, double from_x, double from_y, double to_x, double to_y);
/* Moves fingers 1 to `count` together, evenly, with a frame every 8 ms. Updates `at_px`. */
void slide(int count, struct point at_px[], struct point by_px, double ms);
void real_key(uint16_t code, bool pressed);
struct point control_centre(const char *name);

int count_of(const char *text, const char *word);

/* Each settles, compares all since the last time, and forgets it. */
#define expect_in(record, words)                                                                   \
	do {                                                                                           \
		settle();                                                                                  \
		assert_string_equal(record, words);                                                        \
		forget();                                                                                  \
	} while (0)
#define expect(words) expect_in(rig.sent, words)
#define expect_switches(words) expect_in(rig.switched, words)
#define expect_polls(words) expect_in(rig.polled, words)
/* The same at this very moment. */
#define expect_now(words) (assert_string_equal(rig.sent, words), forget())

#define assert_point(point, want_x, want_y)                                                        \
	(assert_float_equal((point).x, want_x, 1e-4), assert_float_equal((point).y, want_y, 1e-4))
