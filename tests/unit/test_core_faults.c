/* Panels whose contacts stick, and whose samples are wild. */
#include "rig.h"

static struct point at_px[2];

static const struct filter_stats *stats(void) {
	return filter_stats(rig.filter);
}

static void land_two(void) {
	at_px[0] = (struct point){400, 400};
	at_px[1] = (struct point){560, 400};
	down(1, 400, 400);
	down(2, 560, 400);
}

static void expect_taps_and_pans_to_work(void) {
	forget();
	tap(300, 300);
	expect_switches("L+@300,300 L-@300,300");
	land_two();
	slide(2, at_px, (struct point){100, 0}, 200);
	up(1);
	up(2);
	expect_switches("R+@480,400 R-@580,400");
}

static void taps_and_pans_work_around_a_stuck_contact(void **state) {
	down(7, 1100, 90);
	for (int i = 0; i < 600; i++) {
		wait_ms(10);
		sample(7, 1100 + i % 3, 90);
	}
	expect_taps_and_pans_to_work();
	assert_int_equal(stats()->stuck_contacts, 1);
	assert_int_equal(filter_status(rig.filter).finger_count, 0);
	up(7);
	expect_switches("");
	expect_taps_and_pans_to_work();
	assert_int_equal(filter_status(rig.filter).finger_count, 0);
}

static void so_they_do_around_two_and_with_no_long_press(void **state) {
	set("bind.long_press", "none");
	down(7, 1100, 90);
	wait_ms(6000);
	expect_taps_and_pans_to_work();
	down(6, 900, 90);
	down(5, 700, 700);
	wait_ms(6000);
	expect_taps_and_pans_to_work();
	assert_int_equal(stats()->stuck_contacts, 3);
}

static void a_stuck_contact_does_not_keep_the_kiosk_busy(void **state) {
	down(7, 1100, 90);
	wait_ms(31000);
	assert_true(filter_idle(rig.filter));
	assert_true(filter_deadline(rig.filter) == NEVER);
}

static void a_finger_that_holds_a_button_is_not_stuck(void **state) {
	drag(1, 400, 400, 500, 400);
	wait_ms(60000);
	assert_true(rig.down[BTN_LEFT]);
	up(1);
	land_two();
	slide(2, at_px, (struct point){100, 0}, 200);
	wait_ms(60000);
	tap(200, 700);
	assert_true(rig.down[BTN_RIGHT]);
	assert_int_equal(stats()->stuck_contacts, 0);
}

static void nor_is_one_on_a_stick(void **state) {
	use_profile("fps");
	struct point stick_px = control_centre("walk");
	down(1, stick_px.x, stick_px.y);
	move(1, stick_px.x, stick_px.y - 60);
	wait_ms(60000);
	tap(700, 300);
	assert_true(rig.down[KEY_W]);
	assert_int_equal(stats()->stuck_contacts, 0);
}

static void a_wild_sample_in_a_tap_is_left_out(void **state) {
	down(1, 500, 400);
	wait_ms(90);
	sample(1, 0, 0);
	wait_ms(10);
	up(1);
	expect("@500,400 L+ L-");
	down(1, 700, 400);
	wait_ms(16);
	sample(1, 700, 0);
	wait_ms(16);
	sample(1, 701, 400);
	wait_ms(50);
	up(1);
	expect("@700,400 L+ L-");
	assert_int_equal(stats()->mended_jumps, 2);
}

static void assert_on_the_row(const struct event *event) {
	assert_true(event->kind != EVENT_MOTION || event->at.y == 400);
}

static void a_wild_sample_in_a_drag_or_a_pan_is_left_out(void **state) {
	rig.watch = assert_on_the_row;
	for (int count = 1; count <= 2; count++) {
		land_two();
		if (count == 1) {
			cancel(2);
			cancel(1);
			down(1, 400, 400);
		}
		for (int part = 0; part < 2; part++) {
			slide(count, at_px, (struct point){100, 0}, 200);
			wait_ms(8);
			sample(1, at_px[0].x, 799);
		}
		wait_ms(8);
		up(1);
		up(2);
		expect_switches(count == 1 ? "L+@400,400 L-@600,400" : "R+@480,400 R-@680,400");
	}
	assert_int_equal(stats()->mended_jumps, 4);
}

/* At 60 Hz, up to 2 m/s: landing at speed, and from rest at 40 m/s2. */
static void a_flick_is_never_doubted(void **state) {
	const double places_px[][4] = {{300, 500, 700, 900}, {133, 233, 400, 600}};
	for (int from_rest = 0; from_rest < 2; from_rest++) {
		down(1, 100, 400);
		wait_ms(300 * from_rest);
		for (int i = 0; i < 4; i++) {
			wait_ms(16.7);
			sample(1, places_px[from_rest][i], 400);
		}
		wait_ms(16.7);
		up(1);
		expect_switches(from_rest ? "L+@100,400 L-@600,400" : "L+@100,400 L-@900,400");
	}
	assert_int_equal(stats()->mended_jumps, 0);
}

static void a_jump_that_stands_or_ends_at_once_is_meant(void **state) {
	for (int stands_ms = 0; stands_ms <= 60; stands_ms += 30) {
		down(1, 500, 400);
		wait_ms(90);
		sample(1, 1000, 700);
		wait_ms(stands_ms);
		up(1);
		expect_switches("L+@500,400 L-@1000,700");
	}
	land_two();
	wait_ms(200);
	touch(TOUCH_MOVE, 1, 400 + 85, 400); // only the other goes far enough to be doubted
	sample(2, 560 + 95, 400);
	wait_ms(100);
	up(1);
	up(2);
	expect_switches("R+@480,400 R-@570,400");
}

static void a_long_press_outlasts_a_dropout_on_a_panel_with_no_fault_so_far(void **state) {
	for (int lost_ms = 210; lost_ms < 600; lost_ms += 75) {
		filter_cancel_source(rig.filter, &rig, rig.now_us);
		down(1, 500, 400);
		wait_ms(lost_ms);
		up(1);
		wait_ms(16);
		down(2, 500, 400);
		wait_ms(600);
		up(2);
		expect_switches("R+@500,400 R-@500,400");
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		TABLET_TEST(taps_and_pans_work_around_a_stuck_contact),
		TABLET_TEST(so_they_do_around_two_and_with_no_long_press),
		TABLET_TEST(a_stuck_contact_does_not_keep_the_kiosk_busy),
		TABLET_TEST(a_finger_that_holds_a_button_is_not_stuck),
		TABLET_TEST(nor_is_one_on_a_stick),
		TABLET_TEST(a_wild_sample_in_a_tap_is_left_out),
		TABLET_TEST(a_wild_sample_in_a_drag_or_a_pan_is_left_out),
		TABLET_TEST(a_flick_is_never_doubted),
		TABLET_TEST(a_jump_that_stands_or_ends_at_once_is_meant),
		TABLET_TEST(a_long_press_outlasts_a_dropout_on_a_panel_with_no_fault_so_far),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
