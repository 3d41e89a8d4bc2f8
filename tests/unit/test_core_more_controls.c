/* The d-pad, the controls that keep time, the radial menu, and a latched mouse button. */
#include "rig.h"

static void use_control(const char *type, const char *action) {
	set("overlay.show", "show");
	set("control.it.type", type);
	set("control.it.action", action);
	set("control.it.anchor", "left");
	set("control.it.x", "30");
}

static void land_beside_middle(double across_px, double down_px) {
	struct point centre = control_centre("it");
	down(8, centre.x + across_px, centre.y + down_px);
}

static void move_beside_middle(double across_px, double down_px) {
	struct point centre = control_centre("it");
	move(8, centre.x + across_px, centre.y + down_px);
}

static void hold_it(double ms) {
	land_beside_middle(0, 0);
	wait_ms(ms);
	up(8);
	wait_ms(50);
}

static void a_latched_button_is_that_of_the_next_tap_or_drag(void **state) {
	use_control("latch", "button-right");
	hold_it(80);
	expect_switches("");
	tap(900, 300);
	wait_ms(600);
	tap(900, 300);
	expect_switches("R+@900,300 R-@900,300 L+@900,300 L-@900,300");
	hold_it(80);
	drag(1, 700, 500, 900, 500);
	up(1);
	expect_switches("R+@700,500 R-@900,500");
}

static void a_latched_button_ends_with_focus_and_is_held_while_looking(void **state) {
	use_control("latch", "button-right");
	hold_it(80);
	lose_focus(true);
	lose_focus(false);
	tap(900, 300);
	expect_switches("L+@900,300 L-@900,300");
	set("touch.mode", "look");
	hold_it(80);
	settle();
	assert_true(rig.down[BTN_RIGHT]);
}

static void a_wheel_button_gives_one_notch_for_a_tap_and_more_while_held(void **state) {
	use_control("button", "wheel-up");
	hold_it(300);
	expect("wheel-up");
	hold_it(1000);
	settle();
	assert_int_equal(count_of(rig.sent, "wheel-up"), 7);
}

static void a_repeat_presses_until_the_lift(void **state) {
	use_control("repeat", "x");
	hold_it(280);
	wait_ms(500);
	expect("x+ x- x+ x- x+ x- x+ x-");
}

static void a_repeat_does_not_pile_up_for_a_slow_game(void **state) {
	use_control("repeat", "x");
	draw_at(6);
	hold_it(5000);
	forget();
	wait_ms(5000);
	assert_in_range(count_of(rig.sent, "x+"), 0, 2);
	assert_false(rig.down[KEY_X]);
}

static void use_items(const char *type) {
	use_control(type, "none");
	set("control.it.item1", "Ctrl+a");
	set("control.it.item2", "b");
	set("control.it.item4", "d");
	set("control.it.interval_ms", "200");
}

static void a_sequence_keeps_its_time_and_outlasts_the_finger(void **state) {
	use_items("sequence");
	hold_it(20);
	wait_ms(500);
	expect_now("Ctrl+ a+ a- Ctrl- b+ b-");
	hold_it(20); // it is still running
	wait_ms(1000);
	expect("d+ d-");
}

static void loss_of_focus_ends_a_sequence_a_repeat_and_a_radial_menu(void **state) {
	static const char *const types[] = {"sequence", "repeat", "radial"};
	for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
		use_items(types[i]);
		set("control.it.action", "x");
		land_beside_middle(0, 0);
		move_beside_middle(200, 0);
		wait_ms(20);
		lose_focus(true);
		assert_false(rig.down[KEY_A] || rig.down[KEY_LEFTCTRL] || rig.down[KEY_X]);
		lose_focus(false);
		forget();
		up(8);
		wait_ms(2000);
		expect_switches("");
	}
}

static void a_radial_menu_acts_on_lifting_by_the_way_that_the_thumb_went(void **state) {
	use_items("radial");
	land_beside_middle(30, 30);
	move_beside_middle(30, -100);
	move_beside_middle(150, 30);
	wait_ms(500);
	expect_now("");
	up(8);
	expect("b+ b-");
	land_beside_middle(0, 0);
	move_beside_middle(-100, 0);
	move_beside_middle(-20, 0);
	up(8);
	expect("");
}

static void a_dpad_presses_from_the_landing_and_rolls_between_directions(void **state) {
	use_control("dpad", "none");
	set("control.it.width", "30");
	set("control.it.height", "30");
	set("control.it.right", "d");
	set("control.it.up", "w");
	land_beside_middle(100, 0);
	expect("d+");
	move_beside_middle(100, -100);
	expect("w+");
	move_beside_middle(0, -100);
	expect("d-");
	up(8);
	expect("w-");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_latched_button_is_that_of_the_next_tap_or_drag),
		RIG_TEST(a_latched_button_ends_with_focus_and_is_held_while_looking),
		RIG_TEST(a_wheel_button_gives_one_notch_for_a_tap_and_more_while_held),
		RIG_TEST(a_repeat_presses_until_the_lift),
		RIG_TEST(a_repeat_does_not_pile_up_for_a_slow_game),
		RIG_TEST(a_sequence_keeps_its_time_and_outlasts_the_finger),
		RIG_TEST(loss_of_focus_ends_a_sequence_a_repeat_and_a_radial_menu),
		RIG_TEST(a_radial_menu_acts_on_lifting_by_the_way_that_the_thumb_went),
		RIG_TEST(a_dpad_presses_from_the_landing_and_rolls_between_directions),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
