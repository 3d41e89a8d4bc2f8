/* Fingers that lead, lag, creep, wobble and overlap, and the gestures made for them. */
#include <math.h>

#include "rig.h"

static struct point at_px[4];

/* Fingers 1 to `count` in a row, 160 px apart. */
static void land_row(int count) {
	for (int i = 0; i < count; i++) {
		at_px[i] = (struct point){400 + 160 * i, 400};
		down(i + 1, at_px[i].x, at_px[i].y);
	}
}

static void lift_all(void) {
	for (int id = 1; id <= 4; id++) {
		touch(TOUCH_UP, id, 0, 0);
	}
	touch(TOUCH_FRAME, 0, 0, 0);
}

static void a_creep_is_a_drag_however_slow(void **state) {
	const double lengths_px[] = {60, 24, 12};
	for (int i = 0; i < 3; i++) {
		char wanted[64];
		land_row(1);
		slide(1, at_px, (struct point){lengths_px[i], 0}, 2400);
		lift_all();
		snprintf(wanted, sizeof wanted, "L+@400,400 L-@%g,400", at_px[0].x);
		expect_switches(wanted);
	}
}

static void a_wobble_is_a_rest(void **state) {
	const double rates_hz[] = {1, 2, 3, 5, 9};
	for (int i = 0; i < 5; i++) {
		land_row(1);
		for (int ms = 8; ms < 1000; ms += 8) {
			double turn_rad = 2 * M_PI * rates_hz[i] * ms / 1000;
			wait_ms(8);
			move(1, 400 + 8 * sin(turn_rad), 404 - 4 * cos(turn_rad));
		}
		lift_all();
		expect_switches("R+@400,400 R-@400,400");
	}
}

static void a_pan_is_a_pan_whichever_finger_leads_in_any_direction(void **state) {
	for (int turn = 0; turn < 32; turn++) {
		int eighth = turn / 4;
		struct point way = {cos(eighth * M_PI / 4), sin(eighth * M_PI / 4)};
		land_row(2);
		wait_ms(turn % 4 < 2 ? 0 : 300);
		at_px[0] = point_add(at_px[0], point_scale(way, turn % 2 ? 2 : 28));
		at_px[1] = point_add(at_px[1], point_scale(way, turn % 2 ? 28 : 2));
		wait_ms(40);
		move_both(at_px[0].x, at_px[0].y, at_px[1].x, at_px[1].y);
		slide(2, at_px, point_scale(way, 300), 400);
		lift_all();
		settle();
		assert_int_equal(count_of(rig.sent, "wheel"), 0);
		assert_int_equal(count_of(rig.switched, "R+@480,400"), 1);
		assert_float_equal(point_distance(rig.pointer_px, (struct point){480, 400}), 315, 1.5);
		forget();
	}
}

static void an_anchored_pinch_is_decided_by_7_mm_and_loses_no_travel(void **state) {
	land_row(2);
	slide(1, at_px, (struct point){-42, 0}, 112);
	assert_string_equal(filter_status(rig.filter).gesture, "pinch");
	lift_all();
	settle();
	assert_int_equal(count_of(rig.sent, "wheel-up"), 7); // 1.03^7 < 202/160 < 1.03^8
	assert_int_equal(count_of(rig.sent, "R+"), 0);
}

static void a_finger_put_back_resumes_a_pan_without_a_jump(void **state) {
	land_row(2);
	slide(2, at_px, (struct point){100, 0}, 200);
	up(2);
	wait_ms(300);
	at_px[1] = (struct point){700, 450};
	down(2, 700, 450);
	slide(2, at_px, (struct point){100, 0}, 200);
	lift_all();
	expect_switches("R+@480,400 R-@680,400");
}

static void a_finger_put_back_much_later_pans_anew(void **state) {
	land_row(2);
	slide(2, at_px, (struct point){100, 0}, 200);
	up(2);
	wait_ms(1000);
	expect_switches("R+@480,400 R-@580,400");
	down(2, 660, 400);
	slide(2, at_px, (struct point){100, 0}, 200);
	lift_all();
	expect_switches("R+@580,400 R-@680,400");
}

static void a_finger_put_back_resumes_a_pinch_at_its_new_span(void **state) {
	land_row(2);
	slide(1, at_px, (struct point){-160, 0}, 200);
	up(1);
	wait_ms(300);
	forget();
	down(1, 460, 400);
	expect_switches("");
	move(1, 450, 400);
	expect_switches("wheel-up wheel-up wheel-up");
}

static void a_pan_of_four_goes_on_with_any_two(void **state) {
	land_row(4);
	slide(4, at_px, (struct point){0, 100}, 200);
	up(1);
	wait_ms(50);
	up(2);
	wait_ms(50);
	slide(4, at_px, (struct point){0, 100}, 200);
	lift_all();
	expect_switches("R+@480,400 R-@480,600");
}

static void overlapping_taps_far_apart_click_in_the_order_they_landed(void **state) {
	for (int nested = 0; nested <= 1; nested++) {
		down(1, 200, 600);
		wait_ms(120);
		down(2, 1080, 600);
		wait_ms(nested ? 60 : 25);
		up(nested ? 2 : 1);
		wait_ms(90);
		up(nested ? 1 : 2);
		expect_switches("L+@200,600 L-@200,600 L+@1080,600 L-@1080,600");
	}
	for (int id = 1; id <= 3; id++) {
		down(id, 400 * id - 200, 300);
		wait_ms(45);
	}
	lift_all();
	expect_switches("L+@200,300 L-@200,300 L+@600,300 L-@600,300 L+@1000,300 L-@1000,300");
}

static void overlapping_taps_are_one_gesture_if_near_or_bound(void **state) {
	land_row(2);
	wait_ms(80);
	lift_all();
	expect_switches("");
	set("bind.two_finger_tap", "button-middle");
	down(1, 200, 600);
	wait_ms(120);
	down(2, 1080, 600);
	wait_ms(25);
	up(1);
	wait_ms(90);
	up(2);
	expect_switches("M+@640,600 M-@640,600");
}

static void time_tells_a_double_tap_from_a_tap_next_door(void **state) {
	tap(445, 223);
	wait_ms(220);
	tap(445, 244);
	expect_switches("L+@445,223 L-@445,223 L+@445,244 L-@445,244");
	tap(700, 223);
	wait_ms(140);
	tap(700, 244);
	wait_ms(300);
	tap(706, 229);
	expect_switches("L+@700,223 L-@700,223 L+@700,223 L-@700,223 L+@700,223 L-@700,223");
}

static void a_long_press_can_hold_and_move(void **state) {
	set("touch.hold_long_press", "true");
	land_row(1);
	wait_ms(2000);
	move(1, 500, 450);
	expect("@400,400 R+ @500,450");
	lift_all();
	expect("R-");
}

static void without_a_long_press_a_long_look_ends_in_no_click(void **state) {
	set("bind.long_press", "none");
	land_row(1);
	wait_ms(1500);
	lift_all();
	expect("@400,400");
}

static void the_finger_left_of_two_looks_around_and_never_clicks(void **state) {
	land_row(2);
	wait_ms(80);
	up(2);
	wait_ms(2000);
	move(1, 450, 400);
	move(1, 600, 10);
	wait_ms(2000);
	lift_all();
	expect("@400,400 @450,400 @600,10 @600,26");
}

static void three_fingers_scroll_where_they_landed(void **state) {
	land_row(3);
	slide(3, at_px, (struct point){10, -95}, 200);
	slide(3, at_px, (struct point){200, 40}, 200);
	lift_all();
	expect("@400,400 @560,400 wheel-down wheel-down wheel-down wheel-up");
}

static void fling(void) {
	land_row(2);
	slide(2, at_px, (struct point){144, 0}, 96);
	lift_all();
}

static void a_pan_glides_only_if_asked_and_fast(void **state) {
	fling();
	wait_ms(2000);
	expect_switches("R+@480,400 R-@624,400");
	set("pan.inertia_ms", "200");
	land_row(2);
	slide(2, at_px, (struct point){144, 0}, 400);
	lift_all();
	wait_ms(2000);
	expect_switches("R+@480,400 R-@624,400");
	fling();
	wait_ms(2000);
	assert_false(rig.down[BTN_RIGHT]);
	assert_in_range(rig.pointer_px.x, 624 + 275, 624 + 300); // 1500 px/s for 200 ms, less the tail
	assert_true(filter_deadline(rig.filter) == NEVER);
}

static void a_glide_of_any_style_is_stopped_dead_by_a_touch_that_does_not_click(void **state) {
	const char *styles[] = {"drag", "steps", "keys", "edges"};
	set("pan.inertia_ms", "400");
	for (int i = 0; i < 4; i++) {
		set("pan.style", styles[i]);
		fling();
		wait_ms(400);
		forget();
		wait_ms(100);
		assert_true(*rig.sent || rig.down[KEY_LEFT] || rig.pointer_px.x == 0);
		tap(300, 300);
		settle();
		assert_int_equal(count_of(rig.sent, "L+"), 0);
		assert_point(rig.pointer_px, 300, 300);
		assert_false(rig.down[BTN_RIGHT] || rig.down[KEY_LEFT]);
		forget();
		wait_ms(2000);
		tap(300, 300);
		expect("L+ L-");
	}
}

static void losing_focus_ends_a_glide(void **state) {
	set("pan.inertia_ms", "400");
	fling();
	wait_ms(100);
	lose_focus(true);
	lose_focus(false);
	forget();
	wait_ms(1000);
	expect("");
}

static void on_a_trackpad_a_tap_then_a_drag_holds_the_button(void **state) {
	set("touch.mode", "trackpad");
	filter_mouse_to(rig.filter, (struct point){640, 400}, rig.now_us);
	tap(300, 300);
	wait_ms(100);
	drag(1, 300, 300, 450, 300);
	up(1);
	expect_switches("L+@640,400 L-@790,400");
	tap(300, 300);
	wait_ms(100);
	tap(300, 300);
	wait_ms(300);
	drag(1, 300, 300, 200, 300);
	up(1);
	expect_switches("L+@790,400 L-@790,400 L+@790,400 L-@790,400");
}

static void a_trackpad_scrolls_with_two_fingers_and_pans_with_three(void **state) {
	use_profile("trackpad");
	land_row(2);
	slide(2, at_px, (struct point){0, 70}, 200);
	lift_all();
	expect("wheel-up wheel-up");
	land_row(2);
	slide(2, at_px, (struct point){-70, 0}, 200);
	lift_all();
	expect("wheel-right wheel-right");
	land_row(3);
	slide(3, at_px, (struct point){0, 70}, 200);
	lift_all();
	expect_switches("R+@640,400 R-@640,470");
}

static double trackpad_travel_px(double ms) {
	double from_px = filter_pointer(rig.filter).x;
	land_row(1);
	slide(1, at_px, (struct point){150, 0}, ms);
	lift_all();
	settle();
	return rig.pointer_px.x - from_px;
}

static void a_trackpad_is_finer_when_slow_and_goes_further_when_fast(void **state) {
	use_profile("trackpad");
	assert_in_range(trackpad_travel_px(1500), 50, 75);
	assert_float_equal(trackpad_travel_px(700), 150, 1);
	assert_in_range(trackpad_travel_px(100), 330, 375);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		TABLET_TEST(a_creep_is_a_drag_however_slow),
		TABLET_TEST(a_wobble_is_a_rest),
		TABLET_TEST(a_pan_is_a_pan_whichever_finger_leads_in_any_direction),
		TABLET_TEST(an_anchored_pinch_is_decided_by_7_mm_and_loses_no_travel),
		TABLET_TEST(a_finger_put_back_resumes_a_pan_without_a_jump),
		TABLET_TEST(a_finger_put_back_much_later_pans_anew),
		TABLET_TEST(a_finger_put_back_resumes_a_pinch_at_its_new_span),
		TABLET_TEST(a_pan_of_four_goes_on_with_any_two),
		TABLET_TEST(overlapping_taps_far_apart_click_in_the_order_they_landed),
		TABLET_TEST(overlapping_taps_are_one_gesture_if_near_or_bound),
		TABLET_TEST(time_tells_a_double_tap_from_a_tap_next_door),
		TABLET_TEST(a_long_press_can_hold_and_move),
		TABLET_TEST(without_a_long_press_a_long_look_ends_in_no_click),
		TABLET_TEST(the_finger_left_of_two_looks_around_and_never_clicks),
		TABLET_TEST(three_fingers_scroll_where_they_landed),
		TABLET_TEST(a_pan_glides_only_if_asked_and_fast),
		TABLET_TEST(a_glide_of_any_style_is_stopped_dead_by_a_touch_that_does_not_click),
		TABLET_TEST(losing_focus_ends_a_glide),
		TABLET_TEST(on_a_trackpad_a_tap_then_a_drag_holds_the_button),
		TABLET_TEST(a_trackpad_scrolls_with_two_fingers_and_pans_with_three),
		TABLET_TEST(a_trackpad_is_finer_when_slow_and_goes_further_when_fast),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
