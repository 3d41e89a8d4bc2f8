#include "rig.h"

#define assert_cursor(want_look, want_free, want_reason)                                           \
	(assert_string_equal(cursor_reason_names[filter_cursor(rig.filter).reason], want_reason),      \
		assert_int_equal(filter_cursor(rig.filter).look, want_look),                               \
		assert_int_equal(filter_cursor(rig.filter).free, want_free))

static void press_shortcut(uint16_t code) {
	const uint16_t keys[] = {KEY_RIGHTCTRL, KEY_LEFTSHIFT, code};
	for (int i = 0; i < 6; i++) {
		real_key(keys[i % 3], i < 3);
	}
}

static void every_loss_releases_everything_and_parks_at_once(void **state) {
	for (unsigned bit = 0; focus_loss_names[bit]; bit++) {
		drag(1, 1000, 500, 1912, 500);
		wait_ms(300);
		real_key(KEY_A, true);
		forget();
		rig.facts.focus_loss = 1U << bit;
		tell_facts();
		expect_now("L- a- @1893,500");
		assert_cursor(CURSOR_VISIBLE, true, "focus");
		lose_focus(false);
		up(1);
		expect("");
	}
}

static void unsent_presses_are_dropped(void **state) {
	draw_at(5);
	tap(300, 300);
	tap(600, 600);
	lose_focus(true);
	lose_focus(false);
	wait_ms(3000);
	expect_switches("");
}

static void a_mouse_left_in_the_band_is_parked_too(void **state) {
	filter_mouse_to(rig.filter, (struct point){0, 500}, rig.now_us);
	lose_focus(true);
	expect_now("@26,500");
}

static void nothing_reaches_the_game_until_focus_returns(void **state) {
	lose_focus(true);
	tap(300, 300);
	real_key(KEY_A, true);
	down(1, 400, 400);
	lose_focus(false);
	move(1, 800, 800);
	real_key(KEY_A, false);
	expect("");
	tap(500, 500);
	expect("@500,500 L+ L-");
}

static void a_key_released_outside_is_up_and_edges_still_work(void **state) {
	real_key(KEY_LEFT, true);
	lose_focus(true);
	lose_focus(false);
	expect("Left+ Left-");
	drag(1, 1000, 500, 1912, 500);
	wait_ms(300);
	assert_point(rig.pointer_px, 1919, 500);
}

static void the_cursor_follows_the_last_device(void **state) {
	assert_cursor(CURSOR_HIDDEN, false, "untouched");
	tap(500, 500);
	assert_cursor(CURSOR_HIDDEN, false, "touch");
	filter_mouse_to(rig.filter, (struct point){300, 300}, rig.now_us);
	assert_cursor(CURSOR_GAMES_CHOICE, false, "mouse");
	tap(500, 500);
	assert_cursor(CURSOR_HIDDEN, false, "touch");
	set("cursor.show_after_touch", "true");
	assert_cursor(CURSOR_GAMES_CHOICE, false, "touch");
	set("touch.mode", "trackpad");
	assert_cursor(CURSOR_GAMES_CHOICE, false, "trackpad");
}

static void cursor_rules_stack_in_priority(void **state) {
	use_profile("fps");
	filter_hold(rig.filter, HOLD_CURSOR, true, rig.now_us);
	filter_hold(rig.filter, HOLD_CURSOR, true, rig.now_us);
	filter_hold(rig.filter, HOLD_CURSOR, false, rig.now_us);
	assert_cursor(CURSOR_VISIBLE, true, "hold");
	down(1, 300, 500);
	assert_cursor(CURSOR_HIDDEN, true, "control");
	filter_force_cursor(rig.filter, PRESENCE_SHOW);
	assert_cursor(CURSOR_VISIBLE, true, "forced");
	filter_force_cursor(rig.filter, PRESENCE_HIDE);
	assert_cursor(CURSOR_HIDDEN, true, "forced");
	lose_focus(true);
	assert_cursor(CURSOR_VISIBLE, true, "focus");
	lose_focus(false);
	filter_force_cursor(rig.filter, PRESENCE_AUTO);
	filter_hold(rig.filter, HOLD_CURSOR, false, rig.now_us);
	assert_cursor(CURSOR_HIDDEN, false, "touch");
}

static void the_pointer_is_released_until_the_next_click(void **state) {
	press_shortcut(KEY_F3);
	assert_cursor(CURSOR_VISIBLE, true, "released");
	real_key(BTN_LEFT, true);
	assert_false(filter_cursor(rig.filter).free);
}

static void a_shortcut_runs_in_place_of_its_key(void **state) {
	set("shortcut.quit_alt", "F10");
	press_shortcut(KEY_F1);
	expect("Control_R+ Shift+ legend Control_R- Shift-");
	press_shortcut(KEY_F10);
	expect("Control_R+ Shift+ F10+ Control_R- Shift- F10-");
	lose_focus(true);
	real_key(KEY_F10, true);
	press_shortcut(KEY_F4);
	expect("quit quit");
}

static void fingers_that_land_together_on_a_blank_screen_only_wake_it(void **state) {
	rig.facts.focus_loss = FOCUS_LOST_BLANK;
	tell_facts();
	down(1, 500, 500);
	lose_focus(false);
	for (int id = 2; id <= 3; id++) {
		wait_ms(30);
		down(id, 300 * id + 200, 500);
	}
	wait_ms(80);
	up(2);
	up(3);
	wait_ms(1000);
	expect("");
	// The hand that woke it may stay on the glass.
	tap(300, 300);
	expect("@300,300 L+ L-");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(every_loss_releases_everything_and_parks_at_once),
		RIG_TEST(unsent_presses_are_dropped),
		RIG_TEST(a_mouse_left_in_the_band_is_parked_too),
		RIG_TEST(nothing_reaches_the_game_until_focus_returns),
		RIG_TEST(a_key_released_outside_is_up_and_edges_still_work),
		RIG_TEST(the_cursor_follows_the_last_device),
		RIG_TEST(cursor_rules_stack_in_priority),
		RIG_TEST(the_pointer_is_released_until_the_next_click),
		RIG_TEST(a_shortcut_runs_in_place_of_its_key),
		RIG_TEST(fingers_that_land_together_on_a_blank_screen_only_wake_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
