#include <math.h>

#include "rig.h"

static void land_on(int id, const char *name) {
	struct point centre = control_centre(name);
	down(id, centre.x, centre.y);
}

static void tap_control(const char *name) {
	land_on(8, name);
	wait_ms(80);
	up(8);
	wait_ms(80);
}

static void a_button_holds_its_chord_wherever_the_finger_goes(void **state) {
	use_profile("rts-keys");
	land_on(1, "escape");
	move(1, 900, 500);
	wait_ms(1000);
	expect_now("Escape+");
	up(1);
	wait_ms(38); // in case the panel has only dropped it
	expect_now("Escape-");
}

static void an_instant_tap_on_a_button_is_seen_by_a_polling_game(void **state) {
	use_profile("rts-keys");
	draw_at(8);
	land_on(1, "escape");
	up(1);
	expect_polls("960,540E 960,540");
}

static void the_left_button_goes_up_with_its_last_holder(void **state) {
	use_profile("rts-keys");
	set("control.escape.action", "button-left");
	land_on(1, "escape");
	tap(900, 500);
	expect("L+ @900,500");
	up(1);
	expect("L-");
}

static void a_latch_lasts_for_one_gesture_or_key(void **state) {
	use_profile("rts-keys");
	tap_control("shift");
	wait_ms(2000);
	tap(900, 500);
	wait_ms(600);
	tap(900, 500);
	expect("Shift+ @900,500 L+ L- Shift- L+ L-");
	tap_control("ctrl");
	tap_control("alt");
	tap_control("group-1");
	expect("Ctrl+ Alt+ 1+ 1- Ctrl- Alt-");
}

static void a_double_tap_locks_a_latch_and_a_slow_one_undoes_it(void **state) {
	use_profile("rts-keys");
	tap_control("shift");
	tap_control("shift");
	tap_control("group-1");
	tap_control("group-2");
	tap_control("shift");
	expect("Shift+ 1+ 1- 2+ 2- Shift-");
	tap_control("shift");
	wait_ms(600);
	tap_control("shift");
	expect("Shift+ Shift-");
}

static void a_latch_under_a_finger_is_a_real_modifier(void **state) {
	use_profile("rts-keys");
	land_on(1, "shift");
	tap_control("group-1");
	tap_control("group-2");
	up(1);
	expect("Shift+ 1+ 1- 2+ 2- Shift-");
}

static void a_stick_floats_and_has_a_dead_zone(void **state) {
	use_profile("fps");
	down(1, 700, 300);
	move(1, 700, 273);
	expect("");
	move(1, 700, 271);
	expect("w+");
	move(1, 700, 400);
	expect("w- s+");
	up(1);
	expect("s-");
}

static void a_stick_has_eight_directions_and_an_outer_ring(void **state) {
	const char *const keys[] = {"d+", "d+ s+", "s+", "a+ s+", "a+", "a+ w+", "w+", "d+ w+"};
	use_profile("fps");
	for (int i = 0; i < 16; i++) {
		int sector = i / 2;
		double angle = (45 * sector + (i % 2 ? 22 : -22)) * M_PI / 180;
		down(1, 500, 500);
		move(1, 500 + 100 * cos(angle), 500 + 100 * sin(angle));
		expect(keys[sector]);
		up(1);
		wait_ms(200);
		forget();
	}
	set("control.walk.action", "Shift");
	down(1, 500, 500);
	move(1, 500, 361);
	expect("w+");
	move(1, 500, 359);
	expect("Shift+");
}

static void a_swipe_turns_the_same_in_any_number_of_events_at_any_size(void **state) {
	const double widths[] = {800, 1366, 3840};
	use_profile("fps");
	set("look.counts_per_turn", "8192");
	for (int i = 0; i < 6; i++) {
		double width = widths[i / 2];
		int events = i % 2 ? 300 : 3;
		use_screen(width, 1080);
		down(1, width - 1, 300);
		expect_now("");
		for (int event = 1; event <= events; event++) {
			move(1, width - 1 - width * event / events, 300 + width * event / events / 8);
			wait_ms(event % 7);
		}
		up(1);
		assert_point(rig.delta_total, -4096, 384);
	}
}

static void walking_aiming_and_firing_work_together(void **state) {
	use_profile("fps");
	struct point fire = control_centre("fire");
	down(1, 400, 600);
	move(1, 400, 500);
	land_on(2, "fire");
	move(2, fire.x - 300, fire.y);
	expect_now("w+ L+ ~-300,0");
	up(2);
	expect("L-");
	move(1, 500, 600);
	expect("w- d+");
}

/* `abc` leads to a layer with a latch, two keys and the way back. */
static void use_two_layers(void) {
	static const char *const controls[][4] = {{"capital", "20", "action", "Shift"},
		{"key-a", "35", "action", "a"}, {"key-b", "50", "action", "b"},
		{"back", "65", "switch_to", "main"}};
	use_profile("rts-keys");
	for (size_t i = 0; i < sizeof controls / sizeof *controls; i++) {
		const char *const pairs[][2] = {
			{controls[i][2], controls[i][3]}, {"x", controls[i][1]}, {"layer", "letters"}};
		for (size_t j = 0; j < sizeof pairs / sizeof *pairs; j++) {
			char key[64];
			snprintf(key, sizeof key, "control.%s.%s", controls[i][0], pairs[j][0]);
			set(key, pairs[j][1]);
		}
	}
	set("control.capital.type", "latch");
	set("control.keyboard.switch_to", "letters");
	set("control.keyboard.action", "none");
}

static void switching_a_layer_releases_all_it_held(void **state) {
	use_two_layers();
	land_on(1, "escape");
	tap_control("shift");
	tap_control("keyboard");
	expect("Escape+ Shift+ Escape- Shift-");
	assert_string_equal(filter_status(rig.filter).layer, "letters");
	up(1);
	tap_control("capital");
	tap_control("key-a");
	tap_control("key-b");
	tap_control("back");
	expect("Shift+ a+ a- Shift- b+ b-");
	assert_string_equal(filter_status(rig.filter).layer, "main");
	assert_false(filter_switch_layer(rig.filter, "missing", rig.now_us));
}

static void a_layer_can_ignore_its_first_touches(void **state) {
	use_two_layers();
	set("layer.letters.guard_ms", "600");
	assert_true(filter_switch_layer(rig.filter, "letters", rig.now_us));
	wait_ms(599);
	tap_control("key-a");
	tap_control("key-b");
	expect("b+ b-");
}

static void a_cancelled_finger_neither_latches_nor_switches(void **state) {
	use_two_layers();
	land_on(1, "shift");
	cancel(1);
	land_on(1, "keyboard");
	cancel(1);
	expect("Shift+ Shift-");
	assert_string_equal(filter_status(rig.filter).layer, "main");
}

static void controls_come_and_go_with_a_touch_device(void **state) {
	use_profile("fps");
	set("overlay.show", "auto");
	assert_int_equal(
		filter_control_look(rig.filter, rig.config->settings.control_count - 1), LOOK_ABSENT);
	rig.facts.has_touch_device = true;
	tell_facts();
	land_on(1, "jump");
	rig.facts.has_touch_device = false;
	tell_facts();
	expect("space+ space-");
	assert_false(filter_status(rig.filter).controls_shown);
}

static void an_action_hides_the_controls_and_releases_them(void **state) {
	const struct chord toggle = {{CODE_CONTROLS}, 1};
	use_profile("rts-keys");
	tap_control("shift");
	filter_script_chord(rig.filter, &toggle, true, rig.now_us);
	expect("Shift+ controls Shift-");
	tap_control("shift");
	expect_switches("L+@65,430 L-@65,430");
}

static void touch_can_be_disabled(void **state) {
	use_profile("rts-keys");
	rig.facts.touch_disabled = true;
	tell_facts();
	tap_control("escape");
	tap(500, 500);
	expect("");
	assert_false(filter_status(rig.filter).controls_shown);
}

static void the_ring_lasts_while_a_long_press_is_possible(void **state) {
	down(1, 500, 500);
	assert_true(filter_ring(rig.filter).active);
	wait_ms(600);
	assert_false(filter_ring(rig.filter).active);
	up(1);
	drag(1, 500, 500, 700, 500);
	assert_false(filter_ring(rig.filter).active);
}

static void a_modifier_tapped_after_a_click_comes_after_it(void **state) {
	use_profile("rts-keys");
	draw_at(5);
	tap(900, 500);
	wait_ms(60);
	tap_control("ctrl");
	tap(700, 300);
	tap(500, 300);
	expect_switches(
		"L+@900,500 L-@900,500 Ctrl+ L+@700,300 L-@700,300 Ctrl- L+@500,300 L-@500,300");
}

static void walking_does_not_wait_for_shots(void **state) {
	use_profile("fps");
	set("control.walk.action", "Shift");
	draw_at(10);
	for (int shot = 0; shot < 4; shot++) {
		tap_control("fire");
	}
	down(1, 500, 500);
	move(1, 500, 300);
	land_on(2, "jump");
	assert_true(rig.down[KEY_W] && rig.down[KEY_LEFTSHIFT] && rig.down[KEY_SPACE]);
	assert_true(count_of(rig.sent, "L+") < 4);
	settle();
	assert_int_equal(count_of(rig.sent, "L+"), 4);
}

static void a_setting_ends_only_what_it_concerns(void **state) {
	use_profile("rts-keys");
	tap_control("shift");
	land_on(2, "escape");
	drag(1, 500, 500, 700, 500);
	expect_switches("Shift+ Escape+ L+@500,500");
	set("overlay.opacity", "0.5");
	set("bind.tap", "button-middle");
	set("pan.style", "keys");
	set("control.group-1.action", "q");
	move(1, 800, 500);
	expect("@800,500");
	set("control.escape.action", "Tab");
	expect("Escape-");
	set("bind.drag", "button-right");
	expect("L- Shift-");
}

static void use_gamepad(bool is_plugged) {
	use_profile("gamepad");
	rig.facts.has_gamepad = is_plugged;
	tell_facts();
}

/* Its radius is 140 px, and the first 28 are dead. */
static void an_analog_stick_spreads_what_lies_past_the_dead_zone_over_its_range(void **state) {
	use_gamepad(true);
	down(1, 400, 800);
	wait_ms(50);
	move(1, 427, 800);
	expect("");
	move(1, 484, 800);
	expect("left-x=0.5");
	move(1, 400, 660);
	expect("left-x=0 left-y=-1");
	move(1, 100, 400);
	expect("left-x=-0.6 left-y=-0.8");
	up(1);
	expect("left-x=0 left-y=0");
}

static void a_stick_can_pull_a_trigger(void **state) {
	use_gamepad(true);
	set("control.left-stick.gamepad", "right-trigger");
	down(1, 400, 800);
	wait_ms(50);
	move(1, 400, 716);
	move(1, 400, 900);
	expect("right-trigger=0.5 right-trigger=0");
	struct config_error error;
	assert_null(config_setting("control.left-stick.gamepad", "a", &error));
	assert_null(config_setting("control.a.gamepad", "left-stick", &error));
}

static void a_gamepad_button_goes_up_with_its_last_holder(void **state) {
	use_gamepad(true);
	set("control.b.gamepad", "a");
	land_on(1, "a");
	tap_control("b");
	expect("gamepad-a+");
	up(1);
	expect("gamepad-a-");
}

static void losing_focus_centres_the_gamepad(void **state) {
	use_gamepad(true);
	land_on(1, "right-trigger");
	down(2, 1300, 800);
	wait_ms(50);
	move(2, 1500, 800);
	expect("gamepad-right-trigger+ right-x=1");
	lose_focus(true);
	expect_now("right-x=0 gamepad-right-trigger-");
	lose_focus(false);
	move(2, 1300, 600);
	expect("");
}

static void without_a_gamepad_its_controls_press_keys(void **state) {
	use_gamepad(false);
	tap_control("a");
	down(1, 400, 800);
	wait_ms(50);
	move(1, 484, 800);
	expect("space+ space- d+");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_button_holds_its_chord_wherever_the_finger_goes),
		RIG_TEST(an_instant_tap_on_a_button_is_seen_by_a_polling_game),
		RIG_TEST(the_left_button_goes_up_with_its_last_holder),
		RIG_TEST(a_latch_lasts_for_one_gesture_or_key),
		RIG_TEST(a_double_tap_locks_a_latch_and_a_slow_one_undoes_it),
		RIG_TEST(a_latch_under_a_finger_is_a_real_modifier),
		RIG_TEST(a_stick_floats_and_has_a_dead_zone),
		RIG_TEST(a_stick_has_eight_directions_and_an_outer_ring),
		RIG_TEST(a_swipe_turns_the_same_in_any_number_of_events_at_any_size),
		RIG_TEST(walking_aiming_and_firing_work_together),
		RIG_TEST(switching_a_layer_releases_all_it_held),
		RIG_TEST(a_layer_can_ignore_its_first_touches),
		RIG_TEST(a_cancelled_finger_neither_latches_nor_switches),
		RIG_TEST(controls_come_and_go_with_a_touch_device),
		RIG_TEST(an_action_hides_the_controls_and_releases_them),
		RIG_TEST(touch_can_be_disabled),
		RIG_TEST(the_ring_lasts_while_a_long_press_is_possible),
		RIG_TEST(a_modifier_tapped_after_a_click_comes_after_it),
		RIG_TEST(walking_does_not_wait_for_shots),
		RIG_TEST(a_setting_ends_only_what_it_concerns),
		RIG_TEST(an_analog_stick_spreads_what_lies_past_the_dead_zone_over_its_range),
		RIG_TEST(a_stick_can_pull_a_trigger),
		RIG_TEST(a_gamepad_button_goes_up_with_its_last_holder),
		RIG_TEST(losing_focus_centres_the_gamepad),
		RIG_TEST(without_a_gamepad_its_controls_press_keys),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
