#include <stdio.h>

#include "rig.h"

static void instant_tap(double x, double y) {
	down(1, x, y);
	up(1);
}

static void a_polling_game_sees_the_hover_then_the_press(void **state) {
	draw_at(30);
	down(1, 500, 500);
	wait_ms(5);
	up(1);
	expect_polls("500,500 500,500L 500,500");
}

static void a_polling_game_sees_the_button_up_between_two_taps(void **state) {
	draw_at(30);
	instant_tap(500, 500);
	instant_tap(500, 500);
	expect_polls("500,500 500,500L 500,500 500,500L 500,500");
}

static void every_step_is_seen_down_to_five_frames_a_second(void **state) {
	const double rates[] = {5, 8, 15, 20, 30, 60, 144, 1000};
	for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
		draw_at(rates[i]);
		instant_tap(300, 300);
		down(1, 500, 500);
		move(1, 700, 500);
		up(1);
		expect_polls("300,300 300,300L 300,300 500,500 500,500L 700,500L 700,500");
	}
}

static void a_game_that_draws_faster_than_it_reads_gets_35_ms_for_each_step(void **state) {
	const double rates[] = {60, 144, 500, 1000};
	for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
		draw_at(rates[i]);
		uint64_t hovered_us = rig.now_us;
		instant_tap(100 + 100 * (double)i, 500);
		wait_ms(36);
		uint64_t pressed_us = rig.changed_us[BTN_LEFT];
		settle();
		assert_int_equal(pressed_us - hovered_us, 35000);
		assert_int_equal(rig.changed_us[BTN_LEFT] - pressed_us, 35000);
	}
}

static void one_commit_proves_nothing(void **state) {
	draw_at(10);
	instant_tap(500, 500);
	wait_ms(199);
	expect_now("@500,500");
	wait_ms(1);
	expect_now("L+");
}

static void a_client_that_is_not_drawing_gets_fifty_milliseconds(void **state) {
	instant_tap(500, 500);
	wait_ms(49);
	expect_now("@500,500");
	wait_ms(50);
	expect_now("L+");
	wait_ms(1);
	expect_now("L-");
}

static void a_game_that_stops_drawing_is_not_waited_for(void **state) {
	draw_at(60);
	rig.frame_us = 0;
	instant_tap(500, 500);
	wait_ms(300);
	expect_now("@500,500 L+ L-");
}

static void a_client_that_draws_only_in_answer_keeps_a_double_click_quick(void **state) {
	instant_tap(500, 500);
	instant_tap(500, 500);
	for (int step = 0; step < 4; step++) {
		wait_ms(5);
		filter_game_frame(rig.filter, rig.now_us);
		wait_ms(45);
	}
	expect_now("@500,500 L+ L- L+ L-");
}

static void the_first_tap_on_a_new_window_is_seen(void **state) {
	lose_focus(true);
	lose_focus(false);
	filter_game_frame(rig.filter, rig.now_us);
	rig.frame_us = 125000;
	rig.next_frame_us = rig.now_us + rig.frame_us;
	instant_tap(500, 500);
	expect_polls("500,500 500,500L 500,500");
}

static void a_new_windows_held_back_picture_is_no_frame(void **state) {
	lose_focus(true);
	lose_focus(false);
	filter_game_frame(rig.filter, rig.now_us);
	instant_tap(500, 500);
	wait_ms(10);
	filter_game_frame(rig.filter, rig.now_us); // drawn before the tap, with no read after it
	rig.frame_us = 100000;
	rig.next_frame_us = rig.now_us + rig.frame_us;
	wait_ms(199);
	expect_now("@500,500");
	wait_ms(1);
	expect_now("L+");
}

static void pacing_recovers_after_a_stall(void **state) {
	for (int i = 0; i < 20; i++) {
		instant_tap(100 + 80 * i, 500);
	}
	wait_ms(400);
	draw_at(8);
	settle();
	assert_non_null(strstr(rig.polled, "1540,500 1540,500L 1540,500 1620,500 1620,500L 1620,500"));
}

static void fixed_pacing_ignores_frames(void **state) {
	set("pacing.mode", "fixed");
	draw_at(1000);
	instant_tap(500, 500);
	wait_ms(99);
	expect_now("@500,500 L+");
}

static void pacing_can_be_off(void **state) {
	set("pacing.mode", "off");
	set("touch.mend_ms", "0");
	instant_tap(500, 500);
	expect_now("@500,500 L+ L-");
}

static void time_already_served_counts(void **state) {
	draw_at(60);
	tap(500, 500);
	expect_now("@500,500 L+");
	wait_ms(38);
	expect_now("L-");
}

static void motion_goes_at_once_and_merges_only_behind_a_step(void **state) {
	draw_at(60);
	down(1, 500, 500);
	wait_ms(200);
	move(1, 540, 500);
	move(1, 545, 500);
	move(1, 550, 500);
	expect_now("@500,500 L+");
	wait_ms(40);
	move(1, 551, 500);
	move(1, 552, 500);
	expect_now("@540,500 @550,500 @551,500 @552,500");
	assert_int_equal(filter_stats(rig.filter)->merged_motions, 1);
}

static void past_the_limit_whole_gestures_are_refused_and_counted(void **state) {
	draw_at(60);
	for (int i = 0; i < 200; i++) {
		instant_tap(100 + 100 * (i % 2), 100 + i);
	}
	settle();
	int clicks = count_of(rig.switched, "L+");
	assert_in_range(clicks, 64, 199);
	assert_int_equal(filter_stats(rig.filter)->refused_gestures, 200 - clicks);
	const char *next = rig.switched;
	for (int i = 0; i < clicks; i++) {
		char click[64];
		int x = 100 + 100 * (i % 2);
		int length = snprintf(click, sizeof click, "L+@%d,%d L-@%d,%d", x, 100 + i, x, 100 + i);
		assert_memory_equal(next, click, (size_t)length);
		next += length + 1;
	}
}

static void the_game_sees_the_first_press_and_the_last_release(void **state) {
	const struct chord left = {{BTN_LEFT}, 1};
	real_key(BTN_LEFT, true);
	filter_script_chord(rig.filter, &left, true, rig.now_us);
	tap(500, 500);
	real_key(BTN_LEFT, false);
	real_key(BTN_LEFT, false);
	expect("L+ @500,500");
	filter_script_chord(rig.filter, &left, false, rig.now_us);
	expect("L-");
}

static void a_scripted_key_is_seen_by_a_polling_game(void **state) {
	const struct chord escape = {{KEY_ESC}, 1};
	draw_at(8);
	for (int i = 0; i < 4; i++) {
		filter_script_chord(rig.filter, &escape, i % 2 == 0, rig.now_us);
	}
	expect_polls("960,540E 960,540 960,540E 960,540");
}

static void an_unresponsive_game_gets_no_backlog(void **state) {
	drag(1, 500, 500, 700, 500);
	rig.facts.game_unresponsive = true;
	tell_facts();
	up(1);
	for (int i = 0; i < 50; i++) {
		tap(300, 300);
		real_key(KEY_A, i % 2 == 0);
	}
	rig.facts.game_unresponsive = false;
	tell_facts();
	tap(400, 400);
	expect_switches("L+@500,500 L-@700,500 L+@400,400 L-@400,400");
	assert_int_equal(filter_stats(rig.filter)->refused_gestures, 50);
}

static void an_idle_filter_has_no_deadline(void **state) {
	tap(5, 5);
	assert_false(filter_idle(rig.filter));
	wait_ms(300);
	assert_true(filter_idle(rig.filter));
	assert_true(filter_deadline(rig.filter) == NEVER);
}

static void pan_by(double dx) {
	down(1, 200, 500);
	down(2, 400, 500);
	wait_ms(50);
	move_both(200 + dx, 500, 400 + dx, 500);
	up(1);
	up(2);
}

static void the_map_does_not_move_before_an_earlier_click(void **state) {
	set("pan.style", "keys");
	draw_at(5);
	tap(900, 500);
	pan_by(200);
	wait_ms(100);
	tap(700, 300);
	expect_switches("L+@900,500 L-@900,500 Left+ Left- L+@700,300 L-@700,300");
}

static void a_real_key_waits_for_an_earlier_tap_and_for_nothing_else(void **state) {
	draw_at(5);
	tap(900, 500);
	real_key(KEY_DELETE, true);
	real_key(KEY_DELETE, false);
	expect_switches("L+@900,500 L-@900,500 Delete+ Delete-");
	for (int i = 0; i < 4; i++) {
		real_key(KEY_A, i % 2 == 0);
	}
	expect_now("a+ a- a+ a-");
}

static void a_pan_by_keys_ends_a_quarter_second_after_the_fingers(void **state) {
	set("pan.style", "keys");
	draw_at(60);
	pan_by(900);
	assert_true(rig.down[KEY_LEFT]);
	wait_ms(250);
	assert_false(rig.down[KEY_LEFT]);
}

static void pulses_do_not_pile_up_for_a_slow_game(void **state) {
	set("edge.output", "keys");
	draw_at(5);
	drag(1, 1000, 500, 1896, 500);
	wait_ms(10000);
	up(1);
	assert_true(count_of(rig.sent, "Right+") > 5);
	forget();
	settle();
	assert_in_range(count_of(rig.sent, "Right+"), 0, 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_polling_game_sees_the_hover_then_the_press),
		RIG_TEST(a_polling_game_sees_the_button_up_between_two_taps),
		RIG_TEST(every_step_is_seen_down_to_five_frames_a_second),
		RIG_TEST(a_game_that_draws_faster_than_it_reads_gets_35_ms_for_each_step),
		RIG_TEST(one_commit_proves_nothing),
		RIG_TEST(a_client_that_is_not_drawing_gets_fifty_milliseconds),
		RIG_TEST(a_game_that_stops_drawing_is_not_waited_for),
		RIG_TEST(a_client_that_draws_only_in_answer_keeps_a_double_click_quick),
		RIG_TEST(the_first_tap_on_a_new_window_is_seen),
		RIG_TEST(a_new_windows_held_back_picture_is_no_frame),
		RIG_TEST(pacing_recovers_after_a_stall),
		RIG_TEST(fixed_pacing_ignores_frames),
		RIG_TEST(pacing_can_be_off),
		RIG_TEST(time_already_served_counts),
		RIG_TEST(motion_goes_at_once_and_merges_only_behind_a_step),
		RIG_TEST(past_the_limit_whole_gestures_are_refused_and_counted),
		RIG_TEST(the_game_sees_the_first_press_and_the_last_release),
		RIG_TEST(a_scripted_key_is_seen_by_a_polling_game),
		RIG_TEST(an_unresponsive_game_gets_no_backlog),
		RIG_TEST(an_idle_filter_has_no_deadline),
		RIG_TEST(the_map_does_not_move_before_an_earlier_click),
		RIG_TEST(a_real_key_waits_for_an_earlier_tap_and_for_nothing_else),
		RIG_TEST(a_pan_by_keys_ends_a_quarter_second_after_the_fingers),
		RIG_TEST(pulses_do_not_pile_up_for_a_slow_game),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
