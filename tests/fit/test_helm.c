/* What the helm makes of a pan, given what was sent and what was seen. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "watcher/sight/helm.h"

static struct course course;

static struct helm begin(double wanted_px, double px_per_ms) {
	course =
		(struct course){.serial = 1, .is_timed = true, .wanted_px = {wanted_px, 0}, .frame_ms = 33};
	return (struct helm){.sense = 1,
		.patience_ms = 400,
		.least_frames = 1.3,
		.probes = true,
		.axes = {{.px_per_ms = px_per_ms}, {.px_per_ms = px_per_ms}}};
}

struct seen {
	double sent_ms, answered_ms, in_vain_ms, shift_px;
};

/* Returns how much further the map is to go, or 0 if that is within the slack. */
static double steer(struct helm *helm, struct seen seen) {
	course_add(&course,
		(struct moment){.time_us = 1000000 * (uint64_t)(1 + course.count), .sent.x = seen.sent_ms});
	struct travel travel = {.shift_px.x = seen.shift_px,
		.sent.x = seen.answered_ms,
		.sent_either_way.x = seen.answered_ms,
		.sent_since_it_moved.x = seen.in_vain_ms};
	struct steering steering;
	assert_true(helm_steer(helm, &course, &travel, &steering));
	double owed_px =
		course.wanted_px.x - steering.offset_px.x - steering.px_per_ms.x * seen.sent_ms;
	return fabs(owed_px) > steering.slack_px.x ? owed_px : 0;
}

/* The push the other way may be seen before the helm thinks that the game has had it. */
static void a_map_that_was_pushed_off_its_end_comes_back(void **state) {
	struct helm helm = begin(160, 0.6);
	assert_true(steer(&helm, (struct seen){508, 425, 425, 0}) < 0);
	steer(&helm, (struct seen){490, 464, 464, -20});
	steer(&helm, (struct seen){474, 509, 509, -41});
	assert_true(steer(&helm, (struct seen){474, 474, -35, -41}) >= 41);
}

static void a_way_back_that_does_nothing_is_given_up(void **state) {
	struct helm helm = begin(160, 0.6);
	steer(&helm, (struct seen){508, 425, 425, 0});
	steer(&helm, (struct seen){474, 474, -34, -41});
	assert_true(steer(&helm, (struct seen){600, 520, 46, -41}) > 0);
	assert_float_equal(steer(&helm, (struct seen){880, 800, 326, -41}), 0, 0);
}

static void a_long_pan_pushes_however_fast_the_map_was_before(void **state) {
	struct helm helm = begin(160, 20);
	assert_float_equal(steer(&helm, (struct seen){0}), 160, 1e-9);
}

static struct trail trail;

/* With no shift, it is a leg in which everything changed. */
static void add_leg(double sent_px, double shift_px) {
	struct plane map = {.motion = {.is_known = true, .shift_px.x = shift_px, .scale = 1}};
	trail.key_sent.x += sent_px;
	trail.legs[trail.count++] =
		(struct leg){.flow = {.count = shift_px != 0, .planes = {map}, .changed_share = 0.9},
			.duration_s = 0.05,
			.sent.x = sent_px};
}

static bool runs_on(double early_sent_px, double early_shift_px) {
	trail = (struct trail){.shrink = 1, .sense = 1};
	add_leg(early_sent_px, early_shift_px);
	add_leg(160 - early_sent_px, 160 - early_shift_px);
	return trail_runs_on(&trail);
}

static void a_joystick_is_told_from_a_drag_however_late_the_look_midway(void **state) {
	assert_true(runs_on(80, 40));
	assert_true(runs_on(120, 94));
	assert_false(runs_on(80, 70));
	assert_false(runs_on(150, 135));
}

static void a_leap_that_was_lost_is_not_put_down_to_what_was_seen(void **state) {
	trail = (struct trail){.shrink = 1, .sense = 1};
	add_leg(0, 0);
	assert_true(trail_is_lost(&trail));
	trail_amend(&trail, (struct point){134, 0});
	add_leg(160 - trail.key_sent.x, 78);
	assert_false(trail_is_lost(&trail));
	struct travel travel = trail_travel(&trail);
	assert_float_equal(travel.shift_px.x / travel.sent.x, 3, 1e-6);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_map_that_was_pushed_off_its_end_comes_back),
		cmocka_unit_test(a_way_back_that_does_nothing_is_given_up),
		cmocka_unit_test(a_long_pan_pushes_however_fast_the_map_was_before),
		cmocka_unit_test(a_joystick_is_told_from_a_drag_however_late_the_look_midway),
		cmocka_unit_test(a_leap_that_was_lost_is_not_put_down_to_what_was_seen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
