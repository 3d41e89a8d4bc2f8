#include "rig.h"

enum {
	TIP = 1 << PEN_TIP,
	ERASER = 1 << PEN_ERASER,
	BUTTON1 = 1 << PEN_BUTTON1,
	BUTTON2 = 1 << PEN_BUTTON2
};

static const char device[] = "pen";

static void pen(double x, double y, int switches) {
	struct pen_report report = {.source = device, .in_range = true, .output_px = {x, y}};
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		report.pressed[which] = switches & 1 << which;
	}
	filter_pen(rig.filter, &report, rig.now_us);
}

static void pen_away(void) {
	filter_pen(rig.filter, &(struct pen_report){.source = device}, rig.now_us);
}

static void a_pen_hovers_and_its_tip_presses_at_once(void **state) {
	pen(300, 300, 0);
	wait_ms(100);
	pen(300, 300, TIP);
	expect_now("@300,300 L+");
	wait_ms(2000);
	pen(305, 300, TIP);
	expect_now("@305,300");
	pen(305, 300, 0);
	pen(400, 400, 0);
	pen_away();
	expect("L- @400,400");
	assert_true(filter_deadline(rig.filter) == NEVER);
}

static void an_instant_tap_is_paced(void **state) {
	draw_at(10);
	pen(300, 300, TIP);
	pen_away();
	expect_polls("300,300 300,300L 300,300");
}

static void buttons_and_the_eraser_are_bindable(void **state) {
	pen(300, 300, BUTTON1);
	pen(300, 300, BUTTON2);
	pen(300, 300, ERASER);
	pen(300, 300, 0);
	expect("@300,300 R+ R- M+ M- R+ R-");
	set("bind.pen_button1", "Shift");
	set("bind.pen_button2", "pan");
	set("bind.pen_eraser", "Delete");
	pen(300, 300, BUTTON1);
	pen(300, 300, BUTTON1 | TIP);
	pen(400, 300, BUTTON1 | TIP);
	pen(400, 300, BUTTON1);
	pen(400, 300, BUTTON2);
	pen(500, 300, BUTTON2);
	pen(500, 300, ERASER);
	pen_away();
	expect_switches("Shift+ L+@300,300 L-@400,300 Shift- R+@400,300 R-@500,300 Delete+ Delete-");
}

static void a_tip_goes_on_dragging_when_the_button_before_it_is_released(void **state) {
	pen(300, 300, BUTTON1);
	pen(300, 300, BUTTON1 | TIP);
	pen(300, 300, TIP);
	pen(500, 300, TIP);
	pen(500, 300, 0);
	expect_switches("R+@300,300 L+@300,300 R-@300,300 L-@500,300");
}

static void the_edge_band_holds_a_pen_back_but_not_its_click(void **state) {
	pen(5, 300, 0);
	expect("@26,300");
	pen(5, 300, TIP);
	pen(5, 300, 0);
	pen_away();
	expect_switches("L+@5,300 L-@5,300");
	assert_point(rig.pointer_px, 26, 300);
	pen(300, 300, TIP);
	pen(5, 300, TIP);
	wait_ms(500);
	assert_point(rig.pointer_px, 0, 300);
}

static void a_palm_does_nothing_and_fingers_work_once_the_pen_has_left(void **state) {
	down(1, 900, 900);
	wait_ms(50);
	pen(300, 300, 0);
	tap(1000, 800);
	wait_ms(1000);
	pen(300, 300, TIP);
	pen(300, 300, 0);
	pen_away();
	expect_switches("L+@300,300 L-@300,300");
	tap(600, 600);
	up(1);
	expect_switches("L+@600,600 L-@600,600");
}

static void a_pen_points_at_its_own_place_on_a_trackpad_and_swipes_in_look_mode(void **state) {
	set("touch.mode", "trackpad");
	pen(300, 300, TIP);
	pen(400, 300, 0);
	expect_switches("L+@300,300 L-@400,300");
	set("touch.mode", "look");
	pen(500, 500, 0);
	pen(500, 500, TIP);
	pen(600, 500, TIP);
	pen(600, 500, 0);
	expect("~100,0");
}

static void a_pen_presses_on_screen_controls(void **state) {
	use_profile("rts-keys");
	struct point at_px = control_centre("escape");
	pen(at_px.x, at_px.y, 0);
	pen(at_px.x, at_px.y, TIP);
	pen(at_px.x, at_px.y, 0);
	expect("Escape+ Escape-");
}

static void lost_focus_or_a_lost_device_releases_a_pen(void **state) {
	pen(300, 300, TIP | BUTTON2);
	expect_switches("L+@300,300 M+@300,300");
	lose_focus(true);
	lose_focus(false);
	pen(300, 300, TIP | BUTTON2);
	pen(300, 300, 0);
	expect_switches("M-@300,300 L-@300,300");
	pen(300, 300, TIP);
	settle();
	filter_cancel_source(rig.filter, device, rig.now_us);
	tap(600, 600);
	expect_switches("L+@300,300 L-@300,300 L+@600,600 L-@600,600");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_pen_hovers_and_its_tip_presses_at_once),
		RIG_TEST(an_instant_tap_is_paced),
		RIG_TEST(buttons_and_the_eraser_are_bindable),
		RIG_TEST(a_tip_goes_on_dragging_when_the_button_before_it_is_released),
		RIG_TEST(the_edge_band_holds_a_pen_back_but_not_its_click),
		RIG_TEST(a_palm_does_nothing_and_fingers_work_once_the_pen_has_left),
		RIG_TEST(a_pen_points_at_its_own_place_on_a_trackpad_and_swipes_in_look_mode),
		RIG_TEST(a_pen_presses_on_screen_controls),
		RIG_TEST(lost_focus_or_a_lost_device_releases_a_pen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
