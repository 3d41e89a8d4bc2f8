/* Panels that drop, bounce and invent contacts. */
#include "rig.h"

static void drop(int id, double ms, double x, double y) {
	up(id);
	wait_ms(ms);
	down(id, x, y);
}

static void phantom(void) {
	down(7, 1200, 60);
	wait_ms(8);
	up(7);
}

static void a_drag_survives_a_dropout(void **state) {
	drag(1, 300, 400, 600, 400);
	up(1);
	wait_ms(26);
	down(2, 615, 400);
	wait_ms(8);
	move(2, 628, 400);
	up(2);
	expect_switches("L+@300,400 L-@628,400");
	assert_int_equal(filter_stats(rig.filter)->mended_dropouts, 1);
}

static void a_fast_finger_is_found_further_on(void **state) {
	struct point at_px[] = {{100, 400}};
	down(1, 100, 400);
	slide(1, at_px, (struct point){480, 0}, 160);
	drop(1, 26, 680, 400);
	up(1);
	expect_switches("L+@100,400 L-@680,400");
}

static void a_new_id_in_the_same_frame_is_the_same_finger(void **state) {
	drag(1, 300, 400, 600, 400);
	touch(TOUCH_UP, 1, 0, 0);
	down(2, 605, 400);
	up(2);
	expect_switches("L+@300,400 L-@605,400");
}

static void a_late_reader_goes_by_the_panels_time(void **state) {
	drag(1, 300, 400, 600, 400);
	struct touch lift = {.phase = TOUCH_UP, .source = &rig, .id = 1, .age_us = 20000};
	filter_touch(rig.filter, &lift, rig.now_us);
	touch(TOUCH_FRAME, 0, 0, 0);
	down(1, 610, 400);
	wait_ms(50);
	up(1);
	expect_switches("L+@300,400 L-@610,400");
}

static void a_clean_tap_presses_at_its_lift_and_a_release_waits_under_40_ms(void **state) {
	tap(300, 300);
	expect_now("@300,300 L+");
	settle();
	drag(1, 500, 500, 700, 500);
	forget();
	move(1, 710, 500);
	expect_now("@710,500");
	wait_ms(100);
	up(1);
	wait_ms(39);
	expect_now("L-");
}

static void a_bounce_adds_no_click(void **state) {
	const double gaps_ms[] = {12, 26, 60};
	for (int i = 0; i < 3; i++) {
		tap(300, 300);
		wait_ms(gaps_ms[i]);
		down(1, 322, 300);
		wait_ms(10);
		up(1);
		expect_switches("L+@300,300 L-@300,300");
		wait_ms(600);
	}
}

static void a_drag_takes_over_the_press_of_a_finger_dropped_early(void **state) {
	tap(300, 300);
	wait_ms(20);
	drag(1, 305, 300, 500, 300);
	up(1);
	expect_switches("L+@300,300 L-@500,300");
}

static void a_bounce_on_landing_is_taken_back(void **state) {
	down(1, 300, 300);
	wait_ms(10);
	drop(1, 15, 300, 300);
	wait_ms(700);
	up(1);
	expect_switches("R+@300,300 R-@300,300");
}

static void a_panel_that_drops_fingers_earns_caution_and_loses_it_again(void **state) {
	drag(1, 300, 400, 600, 400);
	drop(1, 20, 600, 400);
	wait_ms(50);
	drop(1, 20, 600, 400);
	wait_ms(50);
	up(1);
	expect_switches("L+@300,400 L-@600,400");
	down(1, 300, 300);
	wait_ms(300);
	drop(1, 20, 300, 300);
	wait_ms(400);
	up(1);
	expect_switches("R+@300,300 R-@300,300");
	for (int i = 0; i < 50; i++) {
		tap(300, 300);
		expect_switches("L+@300,300 L-@300,300");
	}
	tap(300, 300);
	expect_now("L+");
}

static void a_phantom_disturbs_no_gesture(void **state) {
	down(1, 300, 300);
	wait_ms(30);
	phantom();
	wait_ms(50);
	up(1);
	expect_switches("L+@300,300 L-@300,300");

	down(1, 500, 500);
	wait_ms(590);
	phantom();
	wait_ms(100);
	up(1);
	expect_switches("R+@500,500 R-@500,500");

	drag(1, 300, 400, 500, 400);
	phantom();
	move(1, 510, 400);
	assert_point(rig.pointer_px, 510, 400);
	wait_ms(100);
	move(1, 600, 400);
	up(1);
	wait_ms(10);
	phantom();
	expect_switches("L+@300,400 L-@600,400");
	assert_int_equal(filter_stats(rig.filter)->mended_phantoms, 4);
}

static void a_phantom_that_lands_with_a_finger_or_before_it_is_taken_back(void **state) {
	for (int lead_ms = 0; lead_ms <= 5; lead_ms += 5) {
		down(7, 1200, 60);
		wait_ms(lead_ms);
		down(1, 300, 300);
		wait_ms(8);
		up(7);
		wait_ms(80);
		up(1);
		expect_switches("L+@300,300 L-@300,300");
	}
}

static void a_lone_brief_contact_clicks_until_the_panel_has_shown_phantoms(void **state) {
	phantom();
	expect_switches("L+@1200,60 L-@1200,60");
	drag(1, 300, 400, 500, 400);
	phantom();
	wait_ms(100);
	phantom();
	wait_ms(100);
	up(1);
	wait_ms(500);
	phantom();
	expect_switches("L+@300,400 L-@500,400");
}

static void a_pan_survives_the_loss_of_either_finger_or_both(void **state) {
	struct point at_px[] = {{400, 400}, {560, 400}};
	down(1, 400, 400);
	down(2, 560, 400);
	for (int lost = 1; lost <= 3; lost++) {
		slide(2, at_px, (struct point){30, 0}, 80);
		touch(lost & 1 ? TOUCH_UP : TOUCH_MOVE, 1, at_px[0].x, 400);
		touch(lost & 2 ? TOUCH_UP : TOUCH_MOVE, 2, at_px[1].x, 400);
		touch(TOUCH_FRAME, 0, 0, 0);
		wait_ms(20);
		touch(lost & 2 ? TOUCH_DOWN : TOUCH_MOVE, 2, at_px[1].x, 400);
		touch(lost & 1 ? TOUCH_DOWN : TOUCH_MOVE, 1, at_px[0].x, 400);
		touch(TOUCH_FRAME, 0, 0, 0);
	}
	slide(2, at_px, (struct point){30, 0}, 80);
	up(1);
	up(2);
	expect_switches("R+@480,400 R-@600,400");
}

static void a_stick_stays_pushed_and_a_phantom_presses_no_button(void **state) {
	use_profile("fps");
	struct point stick_px = control_centre("walk");
	struct point fire_px = control_centre("fire");
	drag(1, stick_px.x, stick_px.y, stick_px.x, stick_px.y - 50);
	drop(1, 26, stick_px.x, stick_px.y - 50);
	wait_ms(100);
	down(2, fire_px.x, fire_px.y);
	wait_ms(8);
	up(2);
	expect_switches("w+");
	up(1);
	expect_switches("w-");
}

static void instant_gestures_are_no_faults(void **state) {
	for (int i = 0; i < 2; i++) {
		down(1, 300, 300);
		up(1);
	}
	down(1, 300, 300);
	move(1, 500, 300);
	up(1);
	down(1, 500, 300);
	up(1);
	expect_switches("L+@300,300 L-@300,300 L+@300,300 L-@300,300 L+@300,300 L-@500,300 "
					"L+@500,300 L-@500,300");
	assert_int_equal(filter_stats(rig.filter)->mended_dropouts, 0);
	assert_int_equal(filter_stats(rig.filter)->mended_phantoms, 0);
}

static void a_brief_pinch_is_real_though_its_lifts_are_read_far_apart(void **state) {
	down(1, 400, 400);
	down(2, 560, 400);
	wait_ms(5);
	move_both(380, 400, 580, 400);
	touch(TOUCH_UP, 1, 0, 0);
	wait_ms(40);
	up(2);
	settle();
	assert_int_equal(count_of(rig.sent, "wheel-up"), 7);
}

static void brief_contacts_read_in_one_batch_leave_no_finger_behind(void **state) {
	const struct touch batch[] = {
		{.phase = TOUCH_DOWN, .id = 1, .output_px = {400, 400}, .age_us = 30000},
		{.phase = TOUCH_DOWN, .id = 2, .output_px = {560, 400}, .age_us = 20000},
		{.phase = TOUCH_UP, .id = 2, .age_us = 15000},
		{.phase = TOUCH_UP, .id = 1, .age_us = 12000},
	};
	for (int i = 0; i < 4; i++) {
		filter_touch(rig.filter, &batch[i], rig.now_us);
	}
	expect_switches("");
	assert_int_equal(filter_status(rig.filter).finger_count, 0);
}

static void a_two_finger_tap_of_32_ms_is_real(void **state) {
	set("bind.two_finger_tap", "button-middle");
	down(1, 400, 400);
	wait_ms(8);
	down(2, 560, 400);
	wait_ms(32);
	up(2);
	up(1);
	expect_switches("M+@480,400 M-@480,400");
}

static void a_tap_outlives_its_device_but_not_focus(void **state) {
	down(1, 300, 300);
	up(1);
	filter_cancel_source(rig.filter, &rig, rig.now_us);
	expect_switches("L+@300,300 L-@300,300");
	down(1, 600, 600);
	up(1);
	lose_focus(true);
	lose_focus(false);
	expect_switches("");
}

static void mending_can_be_turned_off(void **state) {
	set("touch.mend_ms", "0");
	drag(1, 300, 400, 600, 400);
	drop(1, 26, 615, 400);
	wait_ms(50);
	up(1);
	expect_switches("L+@300,400 L-@600,400 L+@615,400 L-@615,400");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		TABLET_TEST(a_drag_survives_a_dropout),
		TABLET_TEST(a_fast_finger_is_found_further_on),
		TABLET_TEST(a_new_id_in_the_same_frame_is_the_same_finger),
		TABLET_TEST(a_late_reader_goes_by_the_panels_time),
		TABLET_TEST(a_clean_tap_presses_at_its_lift_and_a_release_waits_under_40_ms),
		TABLET_TEST(a_bounce_adds_no_click),
		TABLET_TEST(a_drag_takes_over_the_press_of_a_finger_dropped_early),
		TABLET_TEST(a_bounce_on_landing_is_taken_back),
		TABLET_TEST(a_panel_that_drops_fingers_earns_caution_and_loses_it_again),
		TABLET_TEST(a_phantom_disturbs_no_gesture),
		TABLET_TEST(a_phantom_that_lands_with_a_finger_or_before_it_is_taken_back),
		TABLET_TEST(a_lone_brief_contact_clicks_until_the_panel_has_shown_phantoms),
		TABLET_TEST(a_pan_survives_the_loss_of_either_finger_or_both),
		TABLET_TEST(a_stick_stays_pushed_and_a_phantom_presses_no_button),
		TABLET_TEST(instant_gestures_are_no_faults),
		TABLET_TEST(a_brief_pinch_is_real_though_its_lifts_are_read_far_apart),
		TABLET_TEST(brief_contacts_read_in_one_batch_leave_no_finger_behind),
		TABLET_TEST(a_two_finger_tap_of_32_ms_is_real),
		TABLET_TEST(a_tap_outlives_its_device_but_not_focus),
		TABLET_TEST(mending_can_be_turned_off),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
