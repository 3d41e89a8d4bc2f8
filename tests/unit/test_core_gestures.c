#include "rig.h"

static void two_down(void) {
	down(1, 800, 500);
	down(2, 1000, 500);
	wait_ms(100);
}

static void two_up(void) {
	up(1);
	up(2);
}

static void landing_only_hovers(void **state) {
	down(1, 500, 500);
	wait_ms(590);
	expect_now("@500,500");
}

static void tap_clicks_where_it_landed_despite_a_wobble(void **state) {
	down(1, 500, 500);
	wait_ms(70);
	move(1, 515, 500);
	up(1);
	expect("@500,500 L+ L-");
}

static void drag_presses_at_its_anchor_and_releases_where_it_lifts(void **state) {
	drag(1, 500, 500, 540, 500);
	move(1, 700, 600);
	up(1);
	expect("@500,500 L+ @540,500 @700,600 L-");
}

static void threshold_is_three_millimetres(void **state) {
	drag(1, 500, 500, 530, 500);
	expect_now("@500,500");
	move(1, 531, 500);
	expect("L+ @531,500");
}

static void threshold_is_never_under_eight_pixels(void **state) {
	rig.facts.screen.px_per_mm = 1;
	tell_facts();
	drag(1, 500, 500, 508, 500);
	expect_now("@500,500");
	move(1, 509, 500);
	expect("L+ @509,500");
}

static void long_press_right_clicks_from_a_timer_and_swallows_the_rest(void **state) {
	down(1, 500, 500);
	wait_ms(599);
	expect_now("@500,500");
	wait_ms(1);
	expect_now("R+");
	wait_ms(200);
	move(1, 900, 900);
	down(2, 300, 300);
	move_both(950, 950, 350, 350);
	two_up();
	expect("R-");
}

static void pan_is_a_right_drag_of_the_centroid(void **state) {
	two_down();
	move_both(800, 550, 1000, 550);
	wait_ms(300);
	move_both(900, 600, 1100, 600);
	two_up();
	expect("@800,500 @900,500 R+ @900,501 @900,550 @1000,600 R-");
}

static void pan_with_a_wobbling_span_turns_no_wheel(void **state) {
	two_down();
	for (int y = 510; y <= 800; y += 10) {
		move_both(800, y, y % 20 ? 1020 : 1000, y);
		wait_ms(10);
	}
	two_up();
	expect_switches("R+@900,500 R-@900,800");
}

static void pinch_turns_a_notch_per_three_percent(void **state) {
	two_down();
	move_both(700, 500, 1100, 500);
	settle();
	assert_int_equal(count_of(rig.sent, "wheel-up"), 23); // 1.03^23 < 2 < 1.03^24
	assert_point(rig.pointer_px, 900, 500);
	forget();
	move_both(705, 500, 1095, 500);
	expect_now("");
	move_both(710, 500, 1090, 500);
	expect_now("wheel-down");
}

static void pan_and_pinch_exclude_each_other(void **state) {
	two_down();
	move_both(800, 600, 1000, 600);
	move_both(600, 600, 1200, 600);
	two_up();
	expect_switches("R+@900,500 R-@900,600");
	two_down();
	move_both(780, 500, 1020, 500);
	move_both(780, 900, 1020, 900);
	two_up();
	expect_switches("wheel-up wheel-up wheel-up wheel-up wheel-up wheel-up");
}

static void the_larger_wins_when_both_cross_in_a_frame(void **state) {
	two_down();
	move_both(780, 560, 1020, 560);
	assert_string_equal(filter_status(rig.filter).gesture, "pan");
	two_up();
	two_down();
	move_both(770, 540, 1030, 540);
	assert_string_equal(filter_status(rig.filter).gesture, "pinch");
}

static void a_frame_per_finger_still_pans(void **state) {
	const int steps[] = {3, 20, 35, 70, 200};
	for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
		two_down();
		move(2, 1000, 501); // so that the fingers are out of step
		for (int x = steps[i]; x <= 400; x += steps[i]) {
			move(1, 800 + x, 500);
			move(2, 1000 + x, 500);
			wait_ms(8);
		}
		two_up();
		settle();
		assert_int_equal(count_of(rig.sent, "wheel"), 0);
		assert_int_equal(count_of(rig.sent, "R+"), 1);
		forget();
	}
}

static void a_pinch_with_one_finger_still_is_a_pinch(void **state) {
	two_down();
	move(2, 1040, 500);
	wait_ms(249);
	assert_string_equal(filter_status(rig.filter).gesture, "two-pending"); // it may only be leading
	wait_ms(1);
	assert_string_equal(filter_status(rig.filter).gesture, "pinch");
}

static void a_missing_frame_loses_nothing(void **state) {
	two_down();
	touch(TOUCH_MOVE, 1, 800, 600);
	touch(TOUCH_MOVE, 2, 1000, 600);
	touch(TOUCH_UP, 1, 0, 0);
	touch(TOUCH_UP, 2, 0, 0);
	expect_switches("R+@900,500 R-@900,600");
}

static void two_fingers_lifted_with_neither_do_nothing(void **state) {
	two_down();
	wait_ms(800);
	two_up();
	expect_switches("");
}

static void a_second_finger_completes_a_drag_first(void **state) {
	drag(1, 500, 500, 800, 500);
	down(2, 1000, 500);
	move_both(800, 600, 1000, 600);
	two_up();
	expect_switches("L+@500,500 L-@800,500 R+@900,500 R-@900,600");
}

static void a_second_finger_can_call_a_drag_off_first(void **state) {
	set("bind.cancel_drag", "Escape");
	drag(1, 500, 500, 800, 500);
	down(2, 1000, 500);
	wait_ms(80);
	two_up();
	expect_switches("L+@500,500 Escape+ Escape- L-@800,500");
	set("bind.cancel_drag", "button-right");
	drag(1, 500, 500, 800, 500);
	down(2, 1000, 500);
	wait_ms(80);
	two_up();
	expect_switches("L+@500,500 R+@800,500 R-@800,500 L-@800,500");
}

static void a_tap_beside_a_resting_finger_clicks_under_the_resting_one(void **state) {
	set("bind.two_finger_tap", "button-right");
	for (int rest_ms = 200; rest_ms <= 800; rest_ms += 300) {
		down(1, 500, 500);
		wait_ms(rest_ms);
		down(2, 800, 500);
		wait_ms(80);
		up(2);
		wait_ms(700);
		up(1);
		expect_switches("R+@500,500 R-@500,500");
	}
}

static void fingers_beyond_two_are_ignored(void **state) {
	two_down();
	down(3, 100, 100);
	move(3, 400, 400);
	move_both(800, 600, 1000, 600);
	cancel(3);
	move_both(800, 700, 1000, 700);
	two_up();
	expect_switches("R+@900,500 R-@900,700");
}

static void what_remains_of_a_pan_does_nothing(void **state) {
	two_down();
	move_both(800, 600, 1000, 600);
	up(1);
	move(2, 1200, 900);
	wait_ms(600);
	expect_switches("R+@900,500 R-@900,600");
	move(2, 1400, 900);
	tap(300, 300);
	wait_ms(1000);
	up(2);
	expect("");
	tap(300, 300);
	expect("@300,300 L+ L-");
}

static void a_late_second_finger_pans_without_a_left_click(void **state) {
	down(1, 760, 500);
	wait_ms(20);
	move(1, 800, 500);
	wait_ms(30);
	down(2, 1000, 500);
	move_both(800, 600, 1000, 600);
	two_up();
	expect_switches("R+@900,500 R-@900,600");
}

static void a_drag_commits_at_sixty_milliseconds_without_more_motion(void **state) {
	down(1, 500, 500);
	move(1, 600, 500);
	wait_ms(59);
	expect_now("@500,500");
	wait_ms(1);
	expect_now("L+");
}

static void a_flick_is_a_whole_drag(void **state) {
	down(1, 500, 500);
	wait_ms(20);
	move(1, 600, 500);
	wait_ms(20);
	up(1);
	expect("@500,500 L+ @600,500 L-");
}

static void a_second_tap_snaps_to_the_first(void **state) {
	tap(500, 500);
	wait_ms(150);
	tap(512, 507);
	expect("@500,500 L+ L- L+ L-");
	tap(700, 500);
	expect("@700,500 L+ L-");
	wait_ms(500);
	tap(712, 507);
	expect("@712,507 L+ L-");
}

static void snapping_leaves_a_drag_and_a_long_press_where_they_landed(void **state) {
	tap(500, 500);
	drag(1, 512, 507, 700, 507);
	up(1);
	expect_switches("L+@500,500 L-@500,500 L+@512,507 L-@700,507");
	tap(500, 500);
	down(1, 512, 507);
	wait_ms(700);
	expect_switches("L+@500,500 L-@500,500 R+@512,507 R-@512,507");
}

static void a_short_pan_holds_its_button_a_quarter_second(void **state) {
	two_down();
	move_both(800, 540, 1000, 540);
	wait_ms(100);
	uint64_t pressed_us = rig.changed_us[BTN_RIGHT];
	two_up();
	expect_switches("R+@900,500 R-@900,540");
	assert_int_equal(rig.changed_us[BTN_RIGHT] - pressed_us, 250000);
}

static void reach_state(const char *name) {
	down(1, 800, 500);
	if (strcmp(name, "dragging") == 0) {
		wait_ms(100);
		move(1, 900, 500);
	} else if (strcmp(name, "long-pressed") == 0) {
		wait_ms(600);
	} else if (strcmp(name, "pending") != 0) {
		down(2, 1000, 500);
	}
	if (strcmp(name, "pan") == 0) {
		move_both(800, 600, 1000, 600);
	} else if (strcmp(name, "pinch") == 0) {
		move_both(700, 500, 1100, 500);
	} else if (strcmp(name, "one-left") == 0) {
		up(2);
	} else if (strcmp(name, "paused") == 0) {
		move_both(800, 600, 1000, 600);
		up(2);
	} else if (strcmp(name, "drained") == 0) {
		cancel(2);
	}
	wait_ms(300);
	assert_string_equal(filter_status(rig.filter).gesture, name);
	forget();
}

static void cancel_unplug_and_focus_loss_never_click_in_any_state(void **state) {
	const char *const cases[][2] = {{"pending", ""}, {"dragging", "L-@900,500"},
		{"long-pressed", ""}, {"two-pending", ""}, {"pan", "R-@900,600"}, {"pinch", ""},
		{"one-left", ""}, {"paused", "R-@900,600"}, {"drained", ""}};
	for (size_t i = 0; i < 3 * sizeof cases / sizeof *cases; i++) {
		reach_state(cases[i / 3][0]);
		if (i % 3 == 0) {
			cancel(1);
		} else if (i % 3 == 1) {
			filter_cancel_source(rig.filter, &rig, rig.now_us);
		} else {
			lose_focus(true);
			lose_focus(false);
		}
		wait_ms(1000);
		two_up();
		expect_switches(cases[i / 3][1]);
		tap(300, 300);
		expect_switches("L+@300,300 L-@300,300");
	}
}

static void a_cancel_takes_back_a_press_not_yet_sent(void **state) {
	draw_at(5);
	tap(300, 300);
	drag(1, 500, 500, 700, 500);
	cancel(1);
	expect_switches("L+@300,300 L-@300,300");
}

static void a_contact_in_the_grip_border_is_no_part_of_a_gesture(void **state) {
	set("touch.grip_border_mm", "5");
	down(1, 4, 700);
	tap(900, 500);
	wait_ms(1000);
	up(1);
	expect("@900,500 L+ L-");
}

static void equal_ids_from_two_sources_are_two_fingers(void **state) {
	drag(1, 500, 500, 700, 500);
	filter_touch(
		rig.filter, &(struct touch){.phase = TOUCH_UP, .source = &state, .id = 1}, rig.now_us);
	filter_cancel_source(rig.filter, &state, rig.now_us);
	expect_switches("L+@500,500");
}

static void a_finger_that_lands_twice_is_cancelled_first(void **state) {
	drag(1, 500, 500, 700, 500);
	down(1, 300, 300);
	up(1);
	expect_switches("L+@500,500 L-@700,500 L+@300,300 L-@300,300");
}

static void contacts_past_the_limit_are_ignored(void **state) {
	for (int id = 0; id < 40; id++) {
		down(id, 100 + 40 * id, 500);
	}
	assert_int_equal(filter_status(rig.filter).finger_count, CONTACTS_MAX);
	for (int id = 0; id < 40; id++) {
		up(id);
	}
	tap(300, 300);
	expect_switches("L+@300,300 L-@300,300");
}

static void gestures_work_across_the_millisecond_wrap(void **state) {
	const uint64_t wrap_us = (1ULL << 32) * 1000;
	for (uint64_t i = 1; i <= 8; i++) {
		rig.now_us = i * wrap_us - i * 150000;
		tap(500, 500);
		tap(510, 500);
		down(1, 900, 900);
		wait_ms(599);
		expect_switches("L+@500,500 L-@500,500 L+@500,500 L-@500,500");
		wait_ms(1);
		up(1);
		expect_switches("R+@900,900 R-@900,900");
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(landing_only_hovers),
		RIG_TEST(tap_clicks_where_it_landed_despite_a_wobble),
		RIG_TEST(drag_presses_at_its_anchor_and_releases_where_it_lifts),
		RIG_TEST(threshold_is_three_millimetres),
		RIG_TEST(threshold_is_never_under_eight_pixels),
		RIG_TEST(long_press_right_clicks_from_a_timer_and_swallows_the_rest),
		RIG_TEST(pan_is_a_right_drag_of_the_centroid),
		RIG_TEST(pan_with_a_wobbling_span_turns_no_wheel),
		RIG_TEST(pinch_turns_a_notch_per_three_percent),
		RIG_TEST(pan_and_pinch_exclude_each_other),
		RIG_TEST(the_larger_wins_when_both_cross_in_a_frame),
		RIG_TEST(a_frame_per_finger_still_pans),
		RIG_TEST(a_pinch_with_one_finger_still_is_a_pinch),
		RIG_TEST(a_missing_frame_loses_nothing),
		RIG_TEST(two_fingers_lifted_with_neither_do_nothing),
		RIG_TEST(a_second_finger_completes_a_drag_first),
		RIG_TEST(a_second_finger_can_call_a_drag_off_first),
		RIG_TEST(a_tap_beside_a_resting_finger_clicks_under_the_resting_one),
		RIG_TEST(fingers_beyond_two_are_ignored),
		RIG_TEST(what_remains_of_a_pan_does_nothing),
		RIG_TEST(a_late_second_finger_pans_without_a_left_click),
		RIG_TEST(a_drag_commits_at_sixty_milliseconds_without_more_motion),
		RIG_TEST(a_flick_is_a_whole_drag),
		RIG_TEST(a_second_tap_snaps_to_the_first),
		RIG_TEST(snapping_leaves_a_drag_and_a_long_press_where_they_landed),
		RIG_TEST(a_short_pan_holds_its_button_a_quarter_second),
		RIG_TEST(cancel_unplug_and_focus_loss_never_click_in_any_state),
		RIG_TEST(a_cancel_takes_back_a_press_not_yet_sent),
		RIG_TEST(a_contact_in_the_grip_border_is_no_part_of_a_gesture),
		RIG_TEST(equal_ids_from_two_sources_are_two_fingers),
		RIG_TEST(a_finger_that_lands_twice_is_cancelled_first),
		RIG_TEST(contacts_past_the_limit_are_ignored),
		RIG_TEST(gestures_work_across_the_millisecond_wrap),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
