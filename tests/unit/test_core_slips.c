/* Taps that slip past the threshold, and the drags and pinches that they must not be taken for. */
#include <math.h>

#include "rig.h"

static struct point at_px[2];

static void land(void) {
	at_px[0] = (struct point){400, 400};
	down(1, 400, 400);
}

static void roll_3_5_mm_at_the_lift(int rest_ms) {
	land();
	wait_ms(rest_ms);
	sample(1, 421, 400);
	wait_ms(10);
	up(1);
}

static void a_tap_that_rolls_as_it_lifts_clicks_where_it_landed(void **state) {
	for (int rest_ms = 30; rest_ms < 600; rest_ms += 60) {
		roll_3_5_mm_at_the_lift(rest_ms);
		expect_switches("L+@400,400 L-@400,400");
		wait_ms(1000);
	}
}

static void a_tap_that_slips_and_stops_is_pressed_at_its_lift(void **state) {
	land();
	slide(1, at_px, (struct point){27, 0}, 80);
	wait_ms(150);
	expect_now("@400,400");
	up(1);
	expect_now("L+");
	expect("L-");
}

static void a_finger_that_slips_and_stays_drags(void **state) {
	land();
	slide(1, at_px, (struct point){24, 0}, 80);
	wait_ms(420);
	assert_true(rig.down[BTN_LEFT]);
	up(1);
	expect_switches("L+@400,400 L-@424,400");
}

static void a_slow_drag_of_4_mm_drags(void **state) {
	for (int ms = 360; ms < 2000; ms += 120) {
		land();
		slide(1, at_px, (struct point){24, 0}, ms);
		up(1);
		expect_switches("L+@400,400 L-@424,400");
	}
}

static void a_threshold_that_is_set_is_obeyed_even_if_it_is_the_default(void **state) {
	set("touch.threshold_mm", "3");
	roll_3_5_mm_at_the_lift(80);
	expect_switches("L+@400,400 L-@421,400");
	set("touch.threshold_mm", "8");
	land();
	slide(1, at_px, (struct point){45, 0}, 160);
	up(1);
	expect_switches("L+@400,400 L-@400,400");
}

static void a_scripts_short_drag_drags(void **state) {
	land();
	move(1, 421, 400);
	up(1);
	expect_switches("L+@400,400 L-@421,400");
}

static double drag_start_ms(double mm_per_s, int pause_ms) {
	uint64_t landed_us = rig.now_us;
	land();
	wait_ms(pause_ms);
	slide(1, at_px, (struct point){mm_per_s * 6 * 0.32, 0}, 320);
	assert_true(rig.down[BTN_LEFT]);
	double start_ms = (double)(rig.changed_us[BTN_LEFT] - landed_us) / 1000;
	up(1);
	wait_ms(1000);
	return start_ms;
}

static void a_drag_starts_at_most_30_ms_later_than_by_the_threshold_alone(void **state) {
	double start_ms[5][8];
	for (int is_plain = 0; is_plain < 2; is_plain++) {
		for (int speed = 0; speed < 5; speed++) {
			for (int pause = 0; pause < 8; pause++) {
				double ms = drag_start_ms(40 * pow(1.7, speed), 50 * pause);
				assert_true(!is_plain || start_ms[speed][pause] <= ms + 30);
				start_ms[speed][pause] = ms;
			}
		}
		set("touch.threshold_mm", "3");
	}
}

static void a_pinchs_second_finger_may_be_190_ms_late(void **state) {
	for (int led_px = 0; led_px <= 30; led_px += 6) {
		land();
		slide(1, at_px, (struct point){-led_px, 0}, 190);
		down(2, 560, 400);
		slide(1, at_px, (struct point){-100, 0}, 300);
		up(1);
		up(2);
		settle();
		assert_int_equal(count_of(rig.sent, "+"), 0);
		assert_true(count_of(rig.sent, "wheel-up") > 10);
		forget();
	}
}

static void tap_with_two(double span_px, double slip_px) {
	land();
	wait_ms(15);
	at_px[1] = (struct point){400 + span_px, 400};
	down(2, at_px[1].x, at_px[1].y);
	slide(2, at_px, (struct point){0, slip_px}, 64);
	wait_ms(120);
	up(1);
	up(2);
}

static void a_tap_of_two_may_slip_or_be_wide(void **state) {
	tap_with_two(200, 27);
	expect_switches("");
	tap_with_two(420, 0);
	expect_switches("");
	set("bind.two_finger_tap", "button-middle");
	tap_with_two(200, 27);
	settle();
	assert_int_equal(count_of(rig.switched, "M+@500,40"), 1);
	assert_int_equal(count_of(rig.switched, "+"), 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		TABLET_TEST(a_tap_that_rolls_as_it_lifts_clicks_where_it_landed),
		TABLET_TEST(a_tap_that_slips_and_stops_is_pressed_at_its_lift),
		TABLET_TEST(a_finger_that_slips_and_stays_drags),
		TABLET_TEST(a_slow_drag_of_4_mm_drags),
		TABLET_TEST(a_threshold_that_is_set_is_obeyed_even_if_it_is_the_default),
		TABLET_TEST(a_scripts_short_drag_drags),
		TABLET_TEST(a_drag_starts_at_most_30_ms_later_than_by_the_threshold_alone),
		TABLET_TEST(a_pinchs_second_finger_may_be_190_ms_late),
		TABLET_TEST(a_tap_of_two_may_slip_or_be_wide),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
