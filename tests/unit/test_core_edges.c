#include <math.h>

#include "core/map/edge.h"
#include "rig.h"

static struct point push_at(double x, double y) {
	return edge_push(&rig.config->settings.edge, rig.facts.screen.game_px, (struct point){x, y});
}

static void hold_at_right_edge(void) {
	drag(1, 1000, 500, 1912, 500);
	wait_ms(300);
}

static void the_pointer_starts_at_the_centre(void **state) {
	assert_point(rig.pointer_px, 960, 540);
	use_screen(800, 600);
	assert_point(rig.pointer_px, 400, 300);
}

static void the_band_scales_and_has_a_floor(void **state) {
	set("edge.sensitivity", "2");
	set("edge.interface_scale", "1.5");
	assert_float_equal(filter_status(rig.filter).band_game_px, 78, 0);
	set("edge.sensitivity", "0.1");
	assert_float_equal(filter_status(rig.filter).band_game_px, 10, 0);
}

static void one_switch_turns_the_edges_off(void **state) {
	set("edge.output", "none");
	tap(1915, 1075);
	expect("@1915,1075 L+ L-");
	hold_at_right_edge();
	assert_false(filter_status(rig.filter).edge_scrolling);
	up(1);
	settle();
	assert_point(rig.pointer_px, 1912, 500);
}

static void a_corner_tap_lands_there_then_parks(void **state) {
	tap(1915, 1075);
	expect("@1893,1053 @1915,1075 L+ L- @1893,1053");
}

static void a_margin_keeps_clicks_off_the_outermost_pixels(void **state) {
	set("edge.click_margin_px", "5");
	tap(1919, 0);
	expect_switches("L+@1914,5 L-@1914,5");
	drag(1, 0, 500, 500, 1079);
	up(1);
	expect_switches("L+@5,500 L-@500,1074");
}

static void a_pointer_that_the_game_warps_within_the_band_is_still_parked(void **state) {
	tap(1919, 500);
	settle();
	filter_pointer_warped(rig.filter, (struct point){1914, 500});
	forget();
	tell_facts();
	expect("@1893,500");
}

static void an_edge_tap_is_in_the_band_for_six_frames(void **state) {
	draw_at(50);
	tap(1915, 500);
	wait_ms(119);
	assert_point(rig.pointer_px, 1915, 500);
	wait_ms(1);
	assert_point(rig.pointer_px, 1893, 500);
}

static void a_drag_stops_at_the_line_but_releases_at_the_true_point(void **state) {
	drag(1, 5, 500, 1912, 500);
	up(1);
	expect("@26,500 @5,500 L+ @1893,500 @1912,500 L- @1893,500");
}

static void a_drag_held_in_the_band_scrolls_until_the_lift(void **state) {
	drag(1, 1000, 500, 1912, 500);
	wait_ms(199);
	expect_now("@1000,500 L+ @1893,500");
	wait_ms(5000);
	expect_now("@1919,500");
	up(1);
	expect("@1912,500 L- @1893,500");
}

static void leaving_the_band_starts_the_wait_again(void **state) {
	hold_at_right_edge();
	move(1, 1800, 500);
	move(1, 1912, 500);
	wait_ms(299);
	assert_point(rig.pointer_px, 1893, 500);
}

static void check_side_or_corner(double width, double height, double band, int side_x, int side_y) {
	struct point middle = {width / 2, height / 2};
	struct point reach = {
		middle.x + side_x * middle.x - (side_x > 0), middle.y + side_y * middle.y - (side_y > 0)};
	struct point line = {reach.x - side_x * band, reach.y - side_y * band};
	drag(1, middle.x, middle.y, line.x, line.y);
	wait_ms(500);
	assert_false(filter_status(rig.filter).edge_scrolling);
	move(1, line.x + side_x, line.y + side_y);
	wait_ms(299);
	assert_point(rig.pointer_px, line.x, line.y);
	wait_ms(1);
	assert_point(rig.pointer_px, reach.x, reach.y);
	up(1);
	settle();
	assert_point(rig.pointer_px, line.x, line.y);

	double full = side_x && side_y ? M_SQRT1_2 : 1;
	assert_point(push_at(reach.x, reach.y), side_x * full, side_y * full);
	assert_point(push_at(line.x, line.y), 0, 0);
}

static void every_side_and_corner_at_every_size_and_scale(void **state) {
	const struct size sizes[] = {{1280, 720}, {3840, 2160}};
	const struct {
		const char *scale;
		double band_px;
	} scales[] = {{"1", 26}, {"1.5", 39}, {"2", 52}};
	for (int i = 0; i < 2 * 3 * 9; i++) {
		struct size size = sizes[i / 27];
		use_screen(size.width, size.height);
		set("edge.interface_scale", scales[i / 9 % 3].scale);
		if (i % 9 != 4) {
			check_side_or_corner(
				size.width, size.height, scales[i / 9 % 3].band_px, i % 3 - 1, i / 3 % 3 - 1);
		}
	}
}

static void push_rises_as_the_square_of_depth_alike_on_both_axes(void **state) {
	assert_point(push_at(25, 500), -(0.35 + 0.65 / (26 * 26)), 0);
	assert_point(push_at(13, 500), -0.5125, 0);
	assert_point(push_at(500, 13), 0, -0.5125);
	assert_point(push_at(1906, 1066), 0.5125, 0.5125);
}

static void an_unknown_outside_or_empty_place_gives_no_push(void **state) {
	assert_point(push_at(NAN, NAN), 0, 0);
	assert_point(push_at(-1, 500), 0, 0);
	assert_point(push_at(1920, 500), 0, 0);
	rig.facts.screen.game_px = (struct rect){0};
	assert_point(push_at(0, 0), 0, 0);
}

static void keys_pulse_with_a_duty_equal_to_the_push(void **state) {
	set("edge.output", "keys");
	drag(1, 1000, 500, 13, 500);
	wait_ms(200);
	int held_ms = 0;
	for (int ms = 0; ms < 4000; ms++) {
		held_ms += rig.down[KEY_LEFT];
		wait_ms(1);
	}
	assert_in_range(held_ms, 2030, 2070); // 51.25%
	assert_point(rig.pointer_px, 26, 500);
	move(1, 0, 500);
	wait_ms(400);
	forget();
	wait_ms(2000);
	assert_true(rig.down[KEY_LEFT]);
	expect_now("");
	up(1);
	settle();
	assert_false(rig.down[KEY_LEFT]);
}

static void scrolling_can_be_off(void **state) {
	set("edge.output", "off");
	hold_at_right_edge();
	expect("@1000,500 L+ @1893,500");
}

static void scrolling_can_end_the_drag(void **state) {
	set("edge.ends_drag", "true");
	hold_at_right_edge();
	expect("@1000,500 L+ @1893,500 L- @1919,500");
	up(1);
	expect("@1893,500");
}

static void set_cause(enum suppression cause, bool present) {
	rig.facts.legend_open = present && cause == SUPPRESSED_BY_LEGEND;
	rig.facts.menu_open = present && cause == SUPPRESSED_BY_MENU;
	tell_facts();
	if (cause == SUPPRESSED_BY_HOLD) {
		filter_hold(rig.filter, HOLD_EDGE_SCROLL, present, rig.now_us);
	} else if (cause == SUPPRESSED_BY_PAN_KEY) {
		real_key(KEY_UP, present);
	}
}

static void a_still_finger_scrolls_again_when_suppression_ends(void **state) {
	const enum suppression causes[] = {
		SUPPRESSED_BY_LEGEND, SUPPRESSED_BY_MENU, SUPPRESSED_BY_HOLD, SUPPRESSED_BY_PAN_KEY};
	hold_at_right_edge();
	for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
		set_cause(causes[i], true);
		assert_int_equal(filter_status(rig.filter).suppression, causes[i]);
		assert_point(rig.pointer_px, 1893, 500);
		set_cause(causes[i], false);
		assert_point(rig.pointer_px, 1919, 500);
	}
}

static void holds_are_counted(void **state) {
	set_cause(SUPPRESSED_BY_HOLD, true);
	set_cause(SUPPRESSED_BY_HOLD, true);
	set_cause(SUPPRESSED_BY_HOLD, false);
	assert_int_equal(filter_status(rig.filter).suppression, SUPPRESSED_BY_HOLD);
	set_cause(SUPPRESSED_BY_HOLD, false);
	assert_int_equal(filter_status(rig.filter).suppression, 0);
}

static void a_pan_never_scrolls_and_neither_does_looking(void **state) {
	down(1, 900, 500);
	down(2, 1100, 500);
	move_both(900, 1075, 1100, 1075);
	wait_ms(1000);
	assert_int_equal(filter_status(rig.filter).suppression, SUPPRESSED_BY_PAN);
	assert_point(rig.pointer_px, 1000, 1053);
	set("touch.mode", "look");
	assert_int_equal(filter_status(rig.filter).suppression, SUPPRESSED_BY_LOOK);
}

static void interrupt(int way) {
	if (way == 0) {
		cancel(1);
	} else if (way == 1) {
		filter_cancel_source(rig.filter, &rig, rig.now_us);
	} else if (way == 2) {
		lose_focus(true);
		lose_focus(false);
	} else if (way == 3) {
		set("touch.mode", "direct");
		set("touch.mode", "point");
	} else {
		use_screen(1080, 1920);
		use_screen(1920, 1080);
	}
}

static void no_interruption_leaves_suppression_on(void **state) {
	set("region.map.rect", "-200 0 200 200");
	for (int i = 0; i < 2 * 5; i++) {
		if (i % 2) {
			drag(1, 1800, 100, 1500, 500);
		} else {
			down(1, 800, 500);
			down(2, 1000, 500);
			move_both(800, 600, 1000, 600);
		}
		assert_int_not_equal(filter_status(rig.filter).suppression, 0);
		interrupt(i / 2);
		assert_int_equal(filter_status(rig.filter).suppression, 0);
		up(1);
		up(2);
		settle();
		hold_at_right_edge();
		assert_point(rig.pointer_px, 1919, 500);
		up(1);
	}
}

static void fingers_in_an_exempt_region_pass_unclamped(void **state) {
	set("region.map.rect", "-200 -200 200 200");
	tap(1915, 1075);
	expect("@1915,1075 L+ L-");
	drag(1, 1000, 500, 1910, 1000);
	wait_ms(1000);
	expect("@1000,500 L+ @1910,1000");
}

static void a_drag_from_an_exempt_region_never_scrolls(void **state) {
	filter_set_hints(rig.filter,
		&(struct hints){.region_count = 1, .regions_game_px = {{1720, 0, 200, 200}}}, rig.now_us);
	drag(1, 1800, 100, 1912, 500);
	wait_ms(1000);
	assert_int_equal(filter_status(rig.filter).suppression, SUPPRESSED_BY_EXEMPT_DRAG);
	expect("@1800,100 L+ @1893,500");
}

static void the_pointer_parks_when_its_region_goes(void **state) {
	set("region.map.rect", "0 0 200 200");
	tap(5, 5);
	expect("@5,5 L+ L-");
	set("region.map.rect", "0 0 0 0");
	expect("@26,26");
}

static void a_control_at_an_edge_does_not_disable_it(void **state) {
	use_profile("rts-keys");
	hold_at_right_edge();
	expect("@1000,500 L+ @1893,500 @1919,500");
}

static void a_real_mouse_is_never_filtered(void **state) {
	tap(500, 500);
	settle();
	forget();
	filter_mouse_to(rig.filter, (struct point){0, 0}, rig.now_us);
	real_key(BTN_LEFT, true);
	real_key(BTN_LEFT, false);
	expect_now("L+ L-");
	wait_ms(1000);
	expect("");
}

static void each_side_has_a_band_of_its_own(void **state) {
	set("edge.top", "0");
	set("edge.right", "2");
	tap(900, 0);
	expect("@900,0 L+ L-");
	tap(1915, 1075);
	expect("@1867,1053 @1915,1075 L+ L- @1867,1053");
	drag(1, 900, 500, 900, 0);
	wait_ms(1000);
	assert_false(filter_status(rig.filter).edge_scrolling);
}

static void a_finger_near_an_open_side_is_on_it(void **state) {
	set("edge.top", "0");
	set("edge.snap_mm", "3");
	tap(900, 29);
	tap(600, 30);
	tap(1900, 500);
	expect_switches("L+@900,0 L-@900,0 L+@600,30 L-@600,30 L+@1900,500 L-@1900,500");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_pointer_starts_at_the_centre),
		RIG_TEST(the_band_scales_and_has_a_floor),
		RIG_TEST(one_switch_turns_the_edges_off),
		RIG_TEST(a_corner_tap_lands_there_then_parks),
		RIG_TEST(a_margin_keeps_clicks_off_the_outermost_pixels),
		RIG_TEST(a_pointer_that_the_game_warps_within_the_band_is_still_parked),
		RIG_TEST(an_edge_tap_is_in_the_band_for_six_frames),
		RIG_TEST(a_drag_stops_at_the_line_but_releases_at_the_true_point),
		RIG_TEST(a_drag_held_in_the_band_scrolls_until_the_lift),
		RIG_TEST(leaving_the_band_starts_the_wait_again),
		RIG_TEST(every_side_and_corner_at_every_size_and_scale),
		RIG_TEST(push_rises_as_the_square_of_depth_alike_on_both_axes),
		RIG_TEST(an_unknown_outside_or_empty_place_gives_no_push),
		RIG_TEST(keys_pulse_with_a_duty_equal_to_the_push),
		RIG_TEST(scrolling_can_be_off),
		RIG_TEST(scrolling_can_end_the_drag),
		RIG_TEST(a_still_finger_scrolls_again_when_suppression_ends),
		RIG_TEST(holds_are_counted),
		RIG_TEST(a_pan_never_scrolls_and_neither_does_looking),
		RIG_TEST(no_interruption_leaves_suppression_on),
		RIG_TEST(fingers_in_an_exempt_region_pass_unclamped),
		RIG_TEST(a_drag_from_an_exempt_region_never_scrolls),
		RIG_TEST(the_pointer_parks_when_its_region_goes),
		RIG_TEST(a_control_at_an_edge_does_not_disable_it),
		RIG_TEST(a_real_mouse_is_never_filtered),
		RIG_TEST(each_side_has_a_band_of_its_own),
		RIG_TEST(a_finger_near_an_open_side_is_on_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
