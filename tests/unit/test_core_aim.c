/* Small targets: the size of the game's pixels, the fine aim, and the start of a stroke. */
#include <math.h>

#include "core/base/density.h"
#include "rig.h"

static double scale_for(double width, double height, double px_per_mm) {
	return density_scale(
		&(struct density_clues){.setting_px_per_mm = px_per_mm, .output_px = {width, height}},
		false);
}

static void a_games_pixel_is_about_a_fifth_of_a_millimetre(void **state) {
	assert_float_equal(scale_for(2800, 1752, 10.8), 2, 0);
	assert_float_equal(scale_for(1752, 2800, 10.8), 2, 0);
	assert_float_equal(scale_for(3840, 2160, 13), 3, 0);
	assert_float_equal(scale_for(3840, 2160, 6.4), 1, 0);
}

static void a_game_keeps_about_1200_by_720(void **state) {
	assert_float_equal(scale_for(1280, 800, 8.5), 1, 0);
	assert_float_equal(scale_for(800, 480, 20), 1, 0);
	assert_float_equal(scale_for(1800, 1200, 8.5), 1.5, 0);
	assert_float_equal(scale_for(2360, 1640, 10.4), 2, 0);
	struct density_clues clues = {.setting_px_per_mm = 8.5, .output_px = {1800, 1200}};
	assert_float_equal(density_scale(&clues, true), 1, 0);
}

static void with_no_known_size_the_hosts_scale_counts(void **state) {
	struct density_clues clues = {.output_px = {3840, 2160}, .output_scale = 1.5};
	assert_float_equal(density_scale(&clues, false), 1.5, 0);
	clues.output_scale = 1;
	assert_float_equal(density_scale(&clues, false), 1, 0);
}

/* The fine aim */

static bool has_lens(void) {
	return !rect_empty(filter_lens(rig.filter).to_px);
}

/* Finger 1 goes along y = 500, with a report every 10 ms. */
static void go(double from_x, double to_x, int ms) {
	for (int at_ms = 10; at_ms <= ms; at_ms += 10) {
		wait_ms(10);
		sample(1, from_x + (to_x - from_x) * at_ms / ms, 500);
	}
}

static void tap_beside(double ms) {
	down(2, 900, 600);
	wait_ms(ms);
	up(2);
	wait_ms(200);
}

/* Finger 1 hovers quickly to 600,500. */
static void begin_hovering(const char *mode) {
	set("touch.mode", mode);
	down(1, 500, 500);
	if (strcmp(mode, "point") == 0) {
		down(2, 700, 500);
		wait_ms(400);
		up(2);
		wait_ms(200);
	}
	go(500, 600, 100);
}

static void a_slow_finger_gets_the_lens_and_a_finer_aim(void **state) {
	begin_hovering("point");
	assert_false(has_lens());
	assert_point(rig.pointer_px, 600, 500);
	wait_ms(200);
	assert_true(has_lens());
	go(600, 630, 300);
	assert_float_equal(rig.pointer_px.x, 610, 0.9);
	assert_point(rig.pointer_px, 610, 500);
	struct lens lens = filter_lens(rig.filter);
	assert_float_equal(lens.from_px.x + lens.from_px.width / 2, 610, 1e-3);
	assert_true(lens.to_px.y + lens.to_px.height < 500);
	up(1);
	expect_switches("");
	assert_false(has_lens());
}

static void the_speed_from_before_a_rest_does_not_end_the_fine_aim(void **state) {
	begin_hovering("point");
	wait_ms(20);
	sample(1, 610, 500);
	wait_ms(10);
	move(1, 800, 500);
	wait_ms(200);
	assert_true(has_lens());
	sample(1, 803, 500);
	assert_true(has_lens());
	assert_point(rig.pointer_px, 801, 500);
}

static void a_fast_finger_loses_the_lens_and_gets_the_pointer_back(void **state) {
	begin_hovering("point");
	wait_ms(200);
	go(600, 630, 300);
	go(630, 930, 200);
	assert_false(has_lens());
	assert_point(rig.pointer_px, 930, 500);
}

static void another_finger_clicks_at_the_aim_and_aiming_goes_on(void **state) {
	static const char *const modes[] = {"point", "hover", "trackpad"};
	set("touch.trackpad_gain", "1");
	set("touch.trackpad_acceleration", "0");
	for (int i = 0; i < 3; i++) {
		filter_mouse_to(rig.filter, (struct point){500, 500}, rig.now_us);
		begin_hovering(modes[i]);
		wait_ms(250);
		go(600, 630, 300);
		tap_beside(80);
		assert_true(has_lens());
		go(630, 660, 300);
		tap_beside(700);
		up(1);
		expect_switches("L+@610,500 L-@610,500 R+@620,500 R-@620,500");
	}
}

static void a_finger_that_aims_for_long_is_not_taken_for_stuck(void **state) {
	begin_hovering("point");
	wait_ms(10000);
	tap_beside(80);
	expect_switches("L+@600,500 L-@600,500");
}

static void where_no_tap_is_bound_that_of_two_fingers_clicks(void **state) {
	set("bind.tap", "none");
	set("bind.two_finger_tap", "button-middle");
	begin_hovering("hover");
	wait_ms(250);
	tap_beside(80);
	expect_switches("M+@600,500 M-@600,500");
}

static void a_finger_that_has_only_rested_aims_on_after_a_tap_beside_it(void **state) {
	set("touch.mode", "hover");
	set("bind.two_finger_tap", "button-left");
	down(1, 500, 500);
	wait_ms(250);
	tap_beside(80);
	go(500, 600, 100);
	expect_switches("L+@500,500 L-@500,500");
	assert_point(rig.pointer_px, 600, 500);
}

static void a_finger_that_joins_to_pan_or_is_cancelled_clicks_nothing(void **state) {
	set("bind.two_finger_drag", "button-middle");
	begin_hovering("hover");
	wait_ms(250);
	down(2, 800, 500);
	wait_ms(100);
	slide(2, (struct point[]){{600, 500}, {800, 500}}, (struct point){0, 100}, 200);
	up(2);
	up(1);
	expect_switches("M+@700,500 M-@700,600");
	begin_hovering("hover");
	wait_ms(250);
	down(2, 800, 500);
	wait_ms(100);
	cancel(2);
	up(1);
	expect_switches("");
}

static void on_a_trackpad_a_finger_that_inches_is_no_long_press(void **state) {
	set("touch.mode", "trackpad");
	down(1, 500, 500);
	for (int px = 1; px <= 3; px++) {
		wait_ms(300);
		sample(1, 500 + px, 500);
	}
	up(1);
	expect_switches("");
	down(1, 500, 500);
	wait_ms(100);
	sample(1, 501, 500);
	wait_ms(800);
	assert_int_equal(count_of(rig.switched, "R+"), 1);
}

/* Strokes */

static void a_circle_keeps_its_first_quarter(void **state) {
	draw_at(60);
	down(1, 530, 500);
	for (int step = 1; step <= 48; step++) {
		wait_ms(10);
		sample(1, round(500 + 30 * cos(step * M_PI / 24)), round(500 + 30 * sin(step * M_PI / 24)));
	}
	up(1);
	settle();
	assert_non_null(strstr(rig.sent, "L+ @530,504 @529,508 @528,511 @526,515 @524,518 @521,521 "));
}

static void pen(double x, double y, bool is_down) {
	struct pen_report report = {
		.source = &rig, .in_range = true, .output_px = {x, y}, .pressed[PEN_TIP] = is_down};
	filter_pen(rig.filter, &report, rig.now_us);
}

static void a_pen_that_slips_double_clicks_on_one_pixel(void **state) {
	pen(400, 300, true);
	wait_ms(40);
	pen(402, 300, true);
	wait_ms(20);
	pen(402, 300, false);
	wait_ms(130);
	pen(405, 304, true);
	wait_ms(60);
	pen(405, 304, false);
	expect("@400,300 L+ L- L+ L-");
}

static void a_pens_stroke_keeps_its_first_millimetres(void **state) {
	static const struct point hook_px[] = {{400, 297}, {400, 293}, {404, 294}, {409, 300}};
	pen(400, 300, true);
	for (int i = 0; i < 4; i++) {
		wait_ms(20);
		pen(hook_px[i].x, hook_px[i].y, true);
	}
	pen(409, 300, false);
	wait_ms(100);
	pen(411, 300, true);
	pen(411, 300, false);
	expect("@400,300 L+ @400,297 @400,293 @404,294 @409,300 L- @411,300 L+ L-");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_games_pixel_is_about_a_fifth_of_a_millimetre),
		RIG_TEST(a_game_keeps_about_1200_by_720),
		RIG_TEST(with_no_known_size_the_hosts_scale_counts),
		RIG_TEST(a_slow_finger_gets_the_lens_and_a_finer_aim),
		RIG_TEST(the_speed_from_before_a_rest_does_not_end_the_fine_aim),
		RIG_TEST(a_fast_finger_loses_the_lens_and_gets_the_pointer_back),
		RIG_TEST(another_finger_clicks_at_the_aim_and_aiming_goes_on),
		RIG_TEST(a_finger_that_aims_for_long_is_not_taken_for_stuck),
		RIG_TEST(where_no_tap_is_bound_that_of_two_fingers_clicks),
		RIG_TEST(a_finger_that_has_only_rested_aims_on_after_a_tap_beside_it),
		RIG_TEST(a_finger_that_joins_to_pan_or_is_cancelled_clicks_nothing),
		TABLET_TEST(on_a_trackpad_a_finger_that_inches_is_no_long_press),
		TABLET_TEST(a_circle_keeps_its_first_quarter),
		TABLET_TEST(a_pen_that_slips_double_clicks_on_one_pixel),
		RIG_TEST(a_pens_stroke_keeps_its_first_millimetres),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
