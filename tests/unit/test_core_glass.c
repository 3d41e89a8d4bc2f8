/* What the core does for the menu: the edge swipe, the magnifier, and controls that make way. */
#include "core/input/layout.h"
#include "rig.h"

static int setup(void **state) {
	rig_setup(state);
	rig.facts.own.has_menu = true;
	tell_facts();
	return 0;
}

#define GLASS_TEST(test) cmocka_unit_test_setup_teardown(test, setup, rig_teardown)

static void swipe(struct point from_px, struct point by_px, double ms) {
	down(1, from_px.x, from_px.y);
	slide(1, &from_px, by_px, ms);
	up(1);
	wait_ms(600);
}

static void a_swipe_from_the_edge_calls_the_menu_and_nothing_else(void **state) {
	swipe((struct point){0, 500}, (struct point){300, 0}, 200);
	expect("menu");
	swipe((struct point){19, 500}, (struct point){100, 100}, 900);
	expect("menu");
}

static void a_drag_from_near_the_edge_or_along_it_is_the_games(void **state) {
	swipe((struct point){20, 500}, (struct point){300, 0}, 200);
	expect_switches("L+@20,500 L-@320,500");
	swipe((struct point){5, 300}, (struct point){10, 200}, 100);
	expect_switches("L+@5,300 L-@15,500");
}

static void a_tap_at_the_edge_presses_at_its_lift(void **state) {
	set("pacing.mode", "off");
	down(1, 3, 500);
	wait_ms(80);
	expect_now("");
	up(1);
	assert_int_equal(count_of(rig.switched, "L+"), 1);
	expect_switches("L+@3,500 L-@3,500");
}

static void a_long_press_at_the_edge_comes_on_time(void **state) {
	set("pacing.mode", "off");
	down(1, 3, 500);
	wait_ms(599);
	assert_string_equal(rig.switched, "");
	wait_ms(1);
	assert_string_equal(rig.switched, "R+@3,500 R-@3,500");
}

static void two_fingers_from_the_edge_pan(void **state) {
	struct point at_px[] = {{5, 400}, {5, 600}};
	down(1, 5, 400);
	down(2, 5, 600);
	slide(2, at_px, (struct point){300, 0}, 200);
	up(1);
	up(2);
	expect_switches("R+@5,500 R-@305,500");
}

static void a_swipe_works_over_a_button_at_the_edge_and_so_does_the_button(void **state) {
	use_profile("rts-keys");
	struct point rim = {15, control_centre("escape").y};
	swipe(rim, (struct point){200, 0}, 100);
	expect("menu");
	tap(rim.x, rim.y);
	expect("Escape+ Escape-");
}

static void side_and_gesture_are_settings(void **state) {
	static const struct {
		const char *side;
		struct point from_px, by_px;
	} swipes[] = {{"right", {1919, 500}, {-200, 0}}, {"top", {900, 0}, {0, 200}},
		{"bottom", {900, 1079}, {0, -200}}, {"left", {0, 500}, {200, 0}}};
	for (size_t chosen = 0; chosen < 4; chosen++) {
		set("menu.side", swipes[chosen].side);
		for (size_t i = 0; i < 4; i++) {
			swipe(swipes[i].from_px, swipes[i].by_px, 100);
			assert_int_equal(count_of(rig.sent, "menu"), i == chosen);
			assert_int_equal(count_of(rig.sent, "L+"), i != chosen);
			forget();
		}
	}
	set("menu.gesture", "hold");
	swipe((struct point){0, 500}, (struct point){0, 0}, 700);
	expect("menu");
	swipe((struct point){0, 500}, (struct point){200, 0}, 100);
	expect_switches("L+@0,500 L-@200,500");
	set("menu.gesture", "none");
	swipe((struct point){0, 500}, (struct point){0, 0}, 700);
	expect_switches("R+@0,500 R-@0,500");
}

static void with_no_menu_the_edge_is_the_games(void **state) {
	swipe((struct point){0, 500}, (struct point){200, 0}, 100);
	expect_switches("L+@0,500 L-@200,500");
}

static void the_menu_key_is_not_the_menu_action(void **state) {
	set("bind.tap", "Menu");
	tap(500, 500);
	expect_switches("Menu+ Menu-");
	set("bind.tap", "Ctrl+menu");
	tap(500, 500);
	expect_switches("Ctrl+ Menu+ Menu- Ctrl-");
	set("bind.tap", "menu");
	tap(500, 500);
	expect_switches("menu");
}

static void a_modal_page_releases_all_and_stops_edge_scrolling(void **state) {
	use_profile("rts-keys");
	struct point shift = control_centre("shift");
	tap(shift.x, shift.y);
	real_key(KEY_W, true);
	drag(1, 900, 200, 1915, 100);
	wait_ms(500);
	assert_true(filter_status(rig.filter).edge_scrolling);
	rig.facts.own.is_modal = true;
	tell_facts();
	settle();
	assert_false(rig.down[KEY_W] || rig.down[KEY_LEFTSHIFT] || rig.down[BTN_LEFT]);
	assert_false(filter_status(rig.filter).edge_scrolling);
	assert_true(rig.pointer_px.x < 1920 - 26);
}

/* The magnifier */

static void a_zoom_reaches_every_corner_and_leaves_no_gap(void **state) {
	const struct size game = {640, 480};
	struct framing framing = {.room_px = {0, 0, 1280, 800}, .zoom = 3, .covered_px = 100};
	struct rect picture = framing_place(&framing, SCALING_FIT, game);
	assert_true(rect_equal(picture, (struct rect){0, 0, 3201, 2400}));
	framing.focus = (struct point){1, 1};
	picture = framing_place(&framing, SCALING_FIT, game);
	assert_point(
		((struct point){picture.x + picture.width, picture.y + picture.height}), 1280, 700);
	framing.focus = (struct point){0.5, 0.25};
	struct screen screen = {
		.picture_px = framing_place(&framing, SCALING_FIT, game), .game_px = {0, 0, 640, 480}};
	assert_point(screen_to_game(&screen, (struct point){641, 400}), 320, 120);
}

static void a_picture_fits_its_room_at_any_scale(void **state) {
	struct framing framing = {.room_px = {100, 0, 1000, 400}, .zoom = 1};
	framing = framing_rescale(framing, (struct size){1200, 800}, (struct size){600, 400});
	assert_true(rect_equal(framing_place(&framing, SCALING_FIT, (struct size){800, 400}),
		(struct rect){100, 0, 400, 200}));

	// The whole output stays the whole, however a fractional scale was rounded.
	framing.room_px = (struct rect){0, 0, 1920, 1080};
	framing = framing_rescale(framing, (struct size){1920, 1080}, (struct size){1745, 981});
	assert_true(rect_equal(framing.room_px, (struct rect){0, 0, 1745, 981}));
}

static void the_loupe_moves_finely_and_clicks_at_the_lift(void **state) {
	struct point at_px = {600, 600};
	rig.facts.own.has_loupe = true;
	tell_facts();
	down(1, 600, 600);
	slide(1, &at_px, (struct point){90, -30}, 300);
	wait_ms(3000);
	struct lens lens = filter_lens(rig.filter);
	assert_point(rect_centre(lens.from_px), 629.333333, 589.333333);
	assert_float_equal(lens.to_px.width, 3 * lens.from_px.width, 1e-6);
	assert_true(lens.to_px.y + lens.to_px.height < at_px.y - 50);
	assert_string_equal(rig.switched, "");
	up(1);
	expect_switches("L+@630,590 L-@630,590");
	assert_true(rect_empty(filter_lens(rig.filter).to_px));

	down(1, 600, 600);
	cancel(1);
	expect_switches("");
}

static void two_fingers_still_pan_under_the_loupe(void **state) {
	struct point at_px[] = {{500, 400}, {500, 600}};
	rig.facts.own.has_loupe = true;
	tell_facts();
	down(1, 500, 400);
	down(2, 500, 600);
	slide(2, at_px, (struct point){300, 0}, 200);
	up(1);
	up(2);
	expect_switches("R+@500,500 R-@800,500");
}

static void the_lens_is_on_the_screen_and_never_under_the_finger(void **state) {
	struct screen screen = {.output_px = {800, 480}, .px_per_mm = 6.3};
	struct rect output = {0, 0, 800, 480};
	for (int x = 0; x < 800; x += 7) {
		for (int y = 0; y < 480; y += 7) {
			struct point finger = {x, y};
			struct rect lens = lens_place(&screen, finger, finger, 3).to_px;
			assert_true(rect_equal(rect_union(lens, output), output));
			assert_true(point_distance(rect_clamp(lens, finger), finger) > 4 * 6.3);
		}
	}
}

/* Controls */

static void a_finger_slides_to_the_next_button_only_if_asked(void **state) {
	use_profile("rts-keys");
	struct point first = control_centre("group-1");
	swipe(first, point_sub(control_centre("group-3"), first), 400);
	expect("1+ 1-");
	set("overlay.slide", "true");
	swipe(first, point_sub(control_centre("group-3"), first), 400);
	expect("1+ 1- 2+ 2- 3+ 3-");
}

static void a_hidden_control_takes_no_finger_and_no_room(void **state) {
	set("overlay.show", "show");
	set("control.a.action", "a");
	assert_true(rect_equal(layout_room(&rig.config->settings, "main", &rig.facts.screen),
		(struct rect){0, 0, 1810, 1080}));
	set("control.a.hidden", "true");
	tap(1850, 1000);
	expect_switches("L+@1850,1000 L-@1850,1000");
	assert_true(rect_equal(layout_room(&rig.config->settings, "main", &rig.facts.screen),
		(struct rect){0, 0, 1920, 1080}));
}

static void a_control_lies_where_it_is_placed(void **state) {
	for (int x = 0; x <= 1800; x += 90) {
		for (int y = 0; y <= 960; y += 80) {
			struct control_settings control = {.width.percent = true};
			struct rect area = {x, y, 120, 120};
			layout_place(&control, area, &rig.facts.screen);
			assert_true(rect_equal(layout_control(&control, &rig.facts.screen), area));
		}
	}
}

static void gain_speeds_up_a_pan_that_holds_a_button(void **state) {
	struct point at_px[] = {{500, 400}, {500, 600}};
	set("pan.gain", "2");
	down(1, 500, 400);
	down(2, 500, 600);
	slide(2, at_px, (struct point){300, 0}, 200);
	up(1);
	up(2);
	expect_switches("R+@500,500 R-@1100,500");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GLASS_TEST(a_swipe_from_the_edge_calls_the_menu_and_nothing_else),
		GLASS_TEST(a_drag_from_near_the_edge_or_along_it_is_the_games),
		GLASS_TEST(a_tap_at_the_edge_presses_at_its_lift),
		GLASS_TEST(a_long_press_at_the_edge_comes_on_time),
		GLASS_TEST(two_fingers_from_the_edge_pan),
		GLASS_TEST(a_swipe_works_over_a_button_at_the_edge_and_so_does_the_button),
		GLASS_TEST(side_and_gesture_are_settings),
		RIG_TEST(with_no_menu_the_edge_is_the_games),
		RIG_TEST(the_menu_key_is_not_the_menu_action),
		RIG_TEST(a_modal_page_releases_all_and_stops_edge_scrolling),
		cmocka_unit_test(a_zoom_reaches_every_corner_and_leaves_no_gap),
		cmocka_unit_test(a_picture_fits_its_room_at_any_scale),
		RIG_TEST(the_loupe_moves_finely_and_clicks_at_the_lift),
		RIG_TEST(two_fingers_still_pan_under_the_loupe),
		cmocka_unit_test(the_lens_is_on_the_screen_and_never_under_the_finger),
		RIG_TEST(a_finger_slides_to_the_next_button_only_if_asked),
		RIG_TEST(a_hidden_control_takes_no_finger_and_no_room),
		RIG_TEST(a_control_lies_where_it_is_placed),
		RIG_TEST(gain_speeds_up_a_pan_that_holds_a_button),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
