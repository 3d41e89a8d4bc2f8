/* Pans whose steps have a known length, and pans for a map that does not move one to one. */
#include "rig.h"

static struct point fingers_px[2];

static void land_pair(void) {
	fingers_px[0] = (struct point){800, 500};
	fingers_px[1] = (struct point){1000, 500};
	down(1, 800, 500);
	down(2, 1000, 500);
	wait_ms(60);
}

static void lift_pair(void) {
	up(1);
	up(2);
}

static void pan_by(double x, double y, double ms) {
	land_pair();
	if (ms > 0) {
		slide(2, fingers_px, (struct point){x, y}, ms);
	} else {
		move_both(800 + x, 500 + y, 1000 + x, 500 + y);
	}
	lift_pair();
}

static void use_steps(const char *style, const char *across_px, const char *down_px) {
	set("pan.style", style);
	set("pan.step_x_px", across_px);
	set("pan.step_y_px", down_px);
}

static void the_wheel_turns_on_both_axes_against_the_fingers(void **state) {
	use_steps("wheel", "60", "20");
	pan_by(-200, 0, 200);
	expect_switches("wheel-right wheel-right wheel-right");
	pan_by(0, 75, 200);
	expect_switches("wheel-up wheel-up wheel-up wheel-up");
	set("pan.invert", "true");
	pan_by(-60, 20, 200);
	expect_switches("wheel-left wheel-down");
}

static void without_a_length_a_step_is_in_millimetres(void **state) {
	set("pan.style", "wheel");
	set("speed.pan", "0.5");
	pan_by(230, 0, 200);
	expect_switches("wheel-left wheel-left");
}

static void a_trembling_finger_takes_no_step_back(void **state) {
	use_steps("wheel", "100", "100");
	land_pair();
	slide(2, fingers_px, (struct point){52, 0}, 100);
	for (int i = 0; i < 10; i++) {
		slide(2, fingers_px, (struct point){i % 2 ? 10 : -10, 0}, 32);
	}
	lift_pair();
	expect_switches("wheel-left");
}

static void a_click_brings_what_the_fingers_pull_to_the_centre(void **state) {
	use_steps("recentre", "96", "48");
	pan_by(200, -100, 0);
	expect_switches("R+@768,636 R-@768,636");
	set("pan.button", "button-middle");
	set("pan.centre_x_px", "-100");
	pan_by(-100, 0, 0);
	expect_switches("M+@956,540 M-@956,540");
}

static struct point recentred_px;

static void recentre_on_press(const struct event *event) {
	if (event->kind == EVENT_BUTTON && event->pressed) {
		recentred_px = point_add(recentred_px, point_sub((struct point){960, 540}, event->at));
	}
}

static void a_slow_game_gets_fewer_clicks_that_add_up_to_the_same(void **state) {
	use_steps("recentre", "40", "40");
	draw_at(5);
	rig.watch = recentre_on_press;
	recentred_px = (struct point){0, 0};
	pan_by(600, 400, 400);
	settle();
	assert_point(recentred_px, 600, 400);
	assert_in_range(count_of(rig.sent, "R+"), 2, 4);
	assert_false(rig.down[BTN_RIGHT]);
}

static void a_cancelled_pan_clicks_no_more(void **state) {
	use_steps("recentre", "40", "40");
	draw_at(5);
	land_pair();
	slide(2, fingers_px, (struct point){200, 0}, 64);
	cancel(1);
	cancel(2);
	expect_switches("");
}

static void a_landing_finger_and_lost_focus_drop_the_steps_still_owed(void **state) {
	use_steps("taps", "20", "20");
	pan_by(400, 0, 0);
	tap(300, 300);
	expect_switches("Left+ Left- L+@300,300 L-@300,300");
	pan_by(400, 0, 0);
	wait_ms(60);
	assert_true(rig.down[KEY_LEFT]);
	lose_focus(true);
	lose_focus(false);
	expect_switches("Left+ Left-");
}

static void taps_press_the_key_anew_for_each_step(void **state) {
	use_steps("taps", "70", "70");
	set("pan.key_step_ms", "120");
	land_pair();
	move_both(600, 570, 800, 570);
	wait_ms(110);
	assert_true(rig.down[KEY_RIGHT]);
	lift_pair();
	expect_switches("Right+ Right- Right+ Right- Right+ Right- Up+ Up-");
}

static void a_tapped_key_stands_as_long_whenever_in_a_frame_the_fingers_moved(void **state) {
	use_steps("taps", "70", "70");
	draw_at(10);
	for (int phase_ms = 7; phase_ms < 100; phase_ms += 20) {
		wait_ms((double)(rig.next_frame_us - rig.now_us) / 1000 + phase_ms);
		pan_by(70, 0, 0);
		while (!rig.down[KEY_LEFT]) {
			wait_ms(1);
		}
		uint64_t pressed_us = rig.changed_us[KEY_LEFT];
		expect_switches("Left+ Left-");
		assert_int_equal(rig.changed_us[KEY_LEFT] - pressed_us, 2 * rig.frame_us);
	}
}

static void a_fling_glides_on_by_wheel_and_by_clicks(void **state) {
	set("pan.inertia_ms", "250");
	use_steps("wheel", "50", "50");
	pan_by(200, 0, 96);
	wait_ms(2000);
	assert_in_range(count_of(rig.sent, "wheel-left"), 12, 15);
	set("pan.style", "recentre");
	rig.watch = recentre_on_press;
	recentred_px = (struct point){0, 0};
	pan_by(200, 0, 96);
	wait_ms(2000);
	assert_in_range((int)recentred_px.x, 600, 750);
}

static int held_ms_after_a_quick_pan(void) {
	pan_by(200, 0, 0);
	int held_ms = 0;
	for (int ms = 0; ms < 2000; ms++) {
		held_ms += rig.down[KEY_LEFT];
		wait_ms(1);
	}
	return held_ms;
}

static void a_slow_camera_may_be_given_time_to_catch_up(void **state) {
	use_steps("keys", "10", "10");
	assert_in_range(held_ms_after_a_quick_pan(), 240, 260);
	set("pan.catch_up_ms", "1500");
	assert_in_range(held_ms_after_a_quick_pan(), 990, 1010);
}

static void a_drag_makes_up_for_the_games_own_speed_on_each_axis(void **state) {
	set("pan.ratio_x", "4");
	set("pan.ratio_y", "0.5");
	pan_by(200, 100, 200);
	expect_switches("R+@900,500 R-@950,700");
	set("pan.style", "steps");
	rig.delta_total = (struct point){0, 0};
	pan_by(200, 100, 200);
	settle();
	assert_point(rig.delta_total, 50, 200);
}

static void a_joystick_holds_its_button_through_the_pan_and_rests_where_it_began(void **state) {
	use_steps("joystick", "100", "100");
	land_pair();
	forget();
	move_both(1200, 500, 1400, 500);
	wait_ms(150);
	assert_point(rig.pointer_px, 792, 500);
	wait_ms(300);
	assert_true(rig.down[BTN_RIGHT]);
	lift_pair();
	expect_switches("R+@900,500 R-@900,500");
	pan_by(40, 0, 100); // too short for a step, and a press alone would be an order
	expect_switches("");
}

static uint32_t pan_serial;
static double sent_ms;

static void note_pan(const struct event *event) {
	if (event->kind == EVENT_PAN) {
		pan_serial = event->serial;
		sent_ms = event->chase->sent.x;
	}
}

static void steer(uint32_t serial, double offset_px, double px_per_ms) {
	filter_steer(rig.filter,
		&(struct steering){serial, {offset_px, 0}, {px_per_ms, 1}, {10, 10}, 40}, rig.now_us);
}

static void a_steered_pan_goes_by_what_was_seen_and_ends_in_time(void **state) {
	use_steps("keys", "100", "100");
	rig.watch = note_pan;
	pan_by(200, 0, 0);
	steer(pan_serial + 1, -5000, 1);
	wait_ms(200);
	assert_float_equal(sent_ms, 100, 2);
	steer(pan_serial, 0, 0.5);
	wait_ms(400);
	assert_float_equal(sent_ms, 400, 2);
	steer(pan_serial, 50, 0.5);
	wait_ms(200);
	assert_float_equal(sent_ms, 300, 2);
	steer(pan_serial, -5000, 0.5);
	wait_ms(650);
	assert_true(rig.down[KEY_LEFT]);
	wait_ms(100);
	steer(pan_serial, -5000, 0.5);
	expect_switches("Left+ Left- Left+ Left- Right+ Right- Left+ Left-");
}

static void nothing_is_steered_once_another_finger_has_landed(void **state) {
	use_steps("keys", "100", "100");
	rig.watch = note_pan;
	pan_by(200, 0, 0);
	wait_ms(200);
	tap(300, 300);
	steer(pan_serial, -5000, 1);
	expect_switches("Left+ Left- L+@300,300 L-@300,300");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_wheel_turns_on_both_axes_against_the_fingers),
		RIG_TEST(without_a_length_a_step_is_in_millimetres),
		RIG_TEST(a_trembling_finger_takes_no_step_back),
		RIG_TEST(a_click_brings_what_the_fingers_pull_to_the_centre),
		RIG_TEST(a_slow_game_gets_fewer_clicks_that_add_up_to_the_same),
		RIG_TEST(a_cancelled_pan_clicks_no_more),
		RIG_TEST(a_landing_finger_and_lost_focus_drop_the_steps_still_owed),
		RIG_TEST(taps_press_the_key_anew_for_each_step),
		RIG_TEST(a_tapped_key_stands_as_long_whenever_in_a_frame_the_fingers_moved),
		RIG_TEST(a_fling_glides_on_by_wheel_and_by_clicks),
		RIG_TEST(a_slow_camera_may_be_given_time_to_catch_up),
		RIG_TEST(a_drag_makes_up_for_the_games_own_speed_on_each_axis),
		RIG_TEST(a_joystick_holds_its_button_through_the_pan_and_rests_where_it_began),
		RIG_TEST(a_steered_pan_goes_by_what_was_seen_and_ends_in_time),
		RIG_TEST(nothing_is_steered_once_another_finger_has_landed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
