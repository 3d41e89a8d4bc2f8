#include <math.h>

#include "rig.h"

static void land_fingers(int count) {
	for (int id = 1; id <= count; id++) {
		down(id, 600 + 200 * id, 500);
	}
	wait_ms(60);
}

static void lift_fingers(void) {
	for (int id = 1; id <= 3; id++) {
		up(id);
	}
}

static void direct_holds_as_long_as_the_finger(void **state) {
	set("touch.mode", "direct");
	down(1, 500, 500);
	wait_ms(50);
	expect_now("@500,500 L+");
	tap(900, 900);
	wait_ms(1900);
	expect_now("");
	up(1);
	expect("L-");
}

static void hover_only_moves(void **state) {
	set("touch.mode", "hover");
	down(1, 500, 500);
	move(1, 505, 500);
	wait_ms(700);
	move(1, 700, 500);
	up(1);
	tap(300, 300);
	expect("@500,500 @505,500 @700,500 @300,300");
}

static void trackpad_moves_from_the_pointer_and_clicks_there(void **state) {
	use_profile("trackpad");
	set("touch.trackpad_gain", "2");
	set("touch.trackpad_acceleration", "0");
	drag(1, 100, 100, 150, 120);
	up(1);
	tap(1500, 900);
	wait_ms(200);
	expect("@1060,580 L+ L-");
	down(1, 100, 100);
	wait_ms(400);
	move(1, 200, 100);
	up(1);
	expect("L+ @1260,580 L-");
	land_fingers(2);
	lift_fingers();
	expect("R+ R-");
}

static void trackpad_carries_on_from_a_real_mouse(void **state) {
	set("touch.mode", "trackpad");
	filter_mouse_to(rig.filter, (struct point){200, 200}, rig.now_us);
	drag(1, 900, 900, 950, 900);
	expect("@250,200");
}

static void look_gives_only_swipe_deltas(void **state) {
	set("touch.mode", "look");
	down(1, 1500, 500);
	expect_now("");
	move(1, 1510, 500);
	move(1, 1540, 540);
	expect_now("~10,0 ~30,30");
	wait_ms(2000);
	up(1);
	expect("");
}

static void a_hint_overrides_the_mode(void **state) {
	drag(1, 500, 500, 700, 500);
	filter_set_hints(rig.filter, &(struct hints){.has_mode = true, .mode = MODE_HOVER}, rig.now_us);
	up(1);
	tap(300, 300);
	expect("@500,500 L+ @700,500 L- @300,300");
}

static void a_tap_can_be_any_action(void **state) {
	const char *const cases[][2] = {{"button-middle", "M+ M-"}, {"wheel-left", "wheel-left"},
		{"ctrl+S", "Ctrl+ s+ s- Ctrl-"}, {"Shift+button-left", "Shift+ L+ L- Shift-"},
		{"Ctrl+wheel-up", "Ctrl+ wheel-up Ctrl-"}, {"exclam", "Shift+ 1+ 1- Shift-"},
		{"legend", "legend"}, {"none", ""}};
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		set("bind.tap", cases[i][0]);
		tap(960, 540);
		expect(cases[i][1]);
	}
}

static void without_a_long_press_a_slow_tap_is_a_tap(void **state) {
	set("bind.long_press", "none");
	down(1, 500, 500);
	wait_ms(1100);
	up(1);
	expect("@500,500 L+ L-");
}

static void one_finger_can_pan_with_hold_then_drag_to_select(void **state) {
	set("bind.drag", "pan");
	set("bind.hold_drag", "button-left");
	drag(1, 500, 500, 700, 500);
	up(1);
	expect("@500,500 R+ @501,500 @700,500 R-");
	down(1, 300, 300);
	wait_ms(700);
	move(1, 400, 400);
	up(1);
	expect("@300,300 L+ @400,400 L-");
	down(1, 600, 600);
	wait_ms(700);
	up(1);
	expect("@600,600 R+ R-");
}

static void taps_of_two_and_three_fingers(void **state) {
	land_fingers(2);
	lift_fingers();
	land_fingers(3);
	lift_fingers();
	expect_switches("");
	set("bind.two_finger_tap", "button-middle");
	set("bind.three_finger_tap", "Escape");
	land_fingers(2);
	lift_fingers();
	land_fingers(3);
	lift_fingers();
	expect_switches("M+@900,500 M-@900,500 Escape+ Escape-");
	land_fingers(2);
	wait_ms(400);
	lift_fingers();
	land_fingers(2);
	up(1);
	cancel(2);
	expect_switches("");
}

static void twist_clicks_once_per_step(void **state) {
	set("bind.twist_right", "e");
	set("bind.twist_left", "q");
	land_fingers(2);
	for (int degrees = 2; degrees <= 32; degrees += 2) {
		struct point arm = {100 * cos(degrees * M_PI / 180), 100 * sin(degrees * M_PI / 180)};
		move_both(900 - arm.x, 500 - arm.y, 900 + arm.x, 500 + arm.y);
	}
	move_both(800, 490, 1000, 510);
	lift_fingers();
	expect_switches("e+ e- e+ e- q+ q-");
}

static void three_fingers_tilt_vertically_and_pan_sideways(void **state) {
	set("bind.tilt_up", "Prior");
	set("speed.rotate", "2");
	land_fingers(3);
	move_both(800, 440, 1000, 440);
	lift_fingers();
	expect_switches("Prior+ Prior- Prior+ Prior-");
	land_fingers(3);
	move_both(700, 500, 900, 500);
	up(3);
	move_both(600, 500, 800, 500);
	lift_fingers();
	expect_switches("R+@900,500 R-@700,500");
}

static void zoom_has_a_speed(void **state) {
	set("speed.zoom", "0.25");
	land_fingers(2);
	move_both(700, 500, 1100, 500);
	settle();
	assert_int_equal(count_of(rig.sent, "wheel-up"), 5);
}

static void a_drag_pan_takes_any_button_and_no_speed(void **state) {
	set("pan.button", "button-middle");
	set("speed.pan", "3");
	land_fingers(2);
	move_both(900, 500, 1100, 500);
	lift_fingers();
	expect_switches("M+@900,500 M-@1000,500");
	set("pan.invert", "true");
	land_fingers(2);
	move_both(900, 500, 1100, 500);
	lift_fingers();
	expect_switches("M+@900,500 M-@800,500");
}

static void ten_steps_of_five_pixels_total_fifty(void **state) {
	set("pan.style", "steps");
	draw_at(60);
	land_fingers(2);
	for (int x = 5; x <= 50; x += 5) {
		move_both(800 + x, 500, 1000 + x, 500);
		wait_ms(50);
	}
	lift_fingers();
	settle();
	assert_point(rig.delta_total, 50, 0);
	expect("@800,500 @900,500 R+ ^1,0 ^44,0 ^5,0 R-");
}

static int key_pan_ms(const char *speed) {
	set("speed.pan", speed);
	land_fingers(2);
	int held_ms = 0;
	for (int ms = 0; ms < 3000; ms++) {
		double y = 500 + fmin(ms, 2000) / 5;
		move_both(800, y, 1000, y);
		wait_ms(1);
		held_ms += rig.down[KEY_UP];
	}
	assert_false(rig.down[KEY_UP]);
	lift_fingers();
	return held_ms;
}

static void a_key_pan_moves_the_camera_against_the_fingers_while_they_move(void **state) {
	set("pan.style", "keys");
	assert_in_range(key_pan_ms("1"), 480, 510);
	assert_in_range(key_pan_ms("2"), 970, 1010);
	assert_int_equal(count_of(rig.sent, "R+"), 0);
}

static void a_key_pan_can_turn_a_wheel(void **state) {
	set("pan.style", "keys");
	set("pan.right", "wheel-right");
	land_fingers(2);
	move_both(670, 500, 870, 500);
	lift_fingers();
	expect_switches("wheel-right wheel-right wheel-right");
}

static void a_pan_by_edges_holds_the_pointer_there_for_its_time(void **state) {
	set("pan.style", "edges");
	land_fingers(2);
	forget();
	move_both(710, 545, 910, 545); // two steps left and one down
	expect_now("@1919,0");
	wait_ms(60);
	expect_now("@1919,500");
	wait_ms(50);
	expect_now("@900,500"); // back at the fingers, since the game's band may be wider
	lift_fingers();
	expect("");
}

static void a_landing_finger_stops_a_camera_that_is_catching_up(void **state) {
	set("pan.style", "edges");
	land_fingers(2);
	move_both(400, 500, 600, 500);
	lift_fingers();
	forget();
	tap(300, 300);
	expect("@900,500 @300,300 L+ L-");
}

static void new_settings_end_a_drag_but_lose_no_click(void **state) {
	draw_at(5);
	tap(300, 300);
	set("bind.tap", "none");
	expect_switches("L+@300,300 L-@300,300");
	drag(1, 500, 500, 700, 500);
	settle();
	set("bind.drag", "button-middle");
	up(1);
	expect_switches("L+@500,500 L-@700,500");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(direct_holds_as_long_as_the_finger),
		RIG_TEST(hover_only_moves),
		RIG_TEST(trackpad_moves_from_the_pointer_and_clicks_there),
		RIG_TEST(trackpad_carries_on_from_a_real_mouse),
		RIG_TEST(look_gives_only_swipe_deltas),
		RIG_TEST(a_hint_overrides_the_mode),
		RIG_TEST(a_tap_can_be_any_action),
		RIG_TEST(without_a_long_press_a_slow_tap_is_a_tap),
		RIG_TEST(one_finger_can_pan_with_hold_then_drag_to_select),
		RIG_TEST(taps_of_two_and_three_fingers),
		RIG_TEST(twist_clicks_once_per_step),
		RIG_TEST(three_fingers_tilt_vertically_and_pan_sideways),
		RIG_TEST(zoom_has_a_speed),
		RIG_TEST(a_drag_pan_takes_any_button_and_no_speed),
		RIG_TEST(ten_steps_of_five_pixels_total_fifty),
		RIG_TEST(a_key_pan_moves_the_camera_against_the_fingers_while_they_move),
		RIG_TEST(a_key_pan_can_turn_a_wheel),
		RIG_TEST(a_pan_by_edges_holds_the_pointer_there_for_its_time),
		RIG_TEST(a_landing_finger_stops_a_camera_that_is_catching_up),
		RIG_TEST(new_settings_end_a_drag_but_lose_no_click),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
