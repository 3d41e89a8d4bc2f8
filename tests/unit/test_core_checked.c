/* Gestures that send only what the watcher asks for. The tests play the watcher. */
#include "rig.h"

static struct point fingers_px[2];
static uint32_t serial;

static void note_serial(const struct event *event) {
	if (event->kind == EVENT_PAN) {
		serial = event->serial;
	}
}

static void land_pair(enum watcher_presence presence) {
	use_profile("unknown");
	rig.watch = note_serial;
	filter_set_watcher(rig.filter, presence, rig.now_us);
	fingers_px[0] = (struct point){800, 500};
	fingers_px[1] = (struct point){1000, 500};
	down(1, 800, 500);
	down(2, 1000, 500);
	wait_ms(120);
}

static void spread_to_twice(void) {
	move_both(700, 500, 1100, 500);
}

static void lead(enum lead_kind kind, double x, double y) {
	filter_lead(rig.filter, &(struct lead){serial, kind, {x, y}}, rig.now_us);
	wait_ms(100);
}

static void test_one_notch(void) {
	land_pair(WATCHER_LISTENING);
	spread_to_twice();
	wait_ms(100);
	assert_string_equal(rig.switched, "");
	lead(LEAD_WHEEL, 0, 0);
	lead(LEAD_TEST, 1, 0);
	assert_string_equal(rig.switched, "wheel-up");
}

static void lift_pair(void) {
	up(1);
	up(2);
}

static void a_notch_that_is_vouched_for_stays(void **state) {
	test_one_notch();
	lead(LEAD_SEND, 3, 0);
	lift_pair();
	assert_false(filter_drained(rig.filter));
	lead(LEAD_DONE, 0, 0);
	assert_true(filter_drained(rig.filter));
	expect_switches("wheel-up wheel-up wheel-up");
	assert_float_equal(filter_zoom(rig.filter).factor, 1, 0);
}

static void a_tested_notch_is_taken_back_before_the_next_tap(void **state) {
	test_one_notch();
	lift_pair();
	wait_ms(100);
	tap(300, 300);
	expect_switches("wheel-up wheel-down L+@300,300 L-@300,300");
}

static void a_tested_notch_is_taken_back_when_the_watcher_goes(void **state) {
	test_one_notch();
	filter_set_watcher(rig.filter, WATCHER_STARTING, rig.now_us);
	expect_switches("wheel-up wheel-down");
	assert_float_equal(filter_zoom(rig.filter).factor, 2, 0.01);
}

static void a_tested_notch_is_taken_back_when_the_watcher_falls_silent(void **state) {
	test_one_notch();
	wait_ms(1500);
	expect_switches("wheel-up wheel-down");
	assert_float_equal(filter_zoom(rig.filter).factor, 2, 0.01);
}

static void with_no_watcher_a_pinch_only_enlarges_the_picture(void **state) {
	land_pair(WATCHER_ABSENT);
	spread_to_twice();
	assert_float_equal(filter_zoom(rig.filter).factor, 2, 0.01);
	move_both(790, 500, 1010, 500);
	lift_pair();
	expect_switches("");
	assert_float_equal(filter_zoom(rig.filter).factor, 1, 0); // a tenth would look whole
}

static void another_method_takes_the_pan_over_from_where_it_began(void **state) {
	land_pair(WATCHER_LISTENING);
	slide(2, fingers_px, (struct point){200, 0}, 100);
	lead(LEAD_PAN, 0, 0);
	lead(LEAD_SEND, 50, 0);
	assert_int_equal(count_of(rig.sent, "@0,500"), 1);
	set("pan.style", "drag");
	lead(LEAD_PAN, 0, 0);
	filter_steer(rig.filter, &(struct steering){.serial = serial, .rate = {2, 2}}, rig.now_us);
	lift_pair();
	lead(LEAD_DONE, 0, 0);
	expect_switches("M+@900,500 M-@1000,500");
}

static void a_drag_rests_though_its_goal_lies_between_two_pixels(void **state) {
	land_pair(WATCHER_LISTENING);
	slide(2, fingers_px, (struct point){200, 0}, 100);
	set("pan.style", "drag");
	lead(LEAD_PAN, 0, 0);
	filter_steer(rig.filter, &(struct steering){.serial = serial, .rate = {16, 16}}, rig.now_us);
	wait_ms(200);
	filter_steer(rig.filter, &(struct steering){.serial = serial, .rate = {16, 16}}, rig.now_us);
	wait_ms(200);
	assert_int_equal(count_of(rig.sent, "@913,500"), 1);
	assert_int_equal(count_of(rig.sent, "@912,500"), 0);
}

static void orders_for_an_earlier_gesture_are_ignored(void **state) {
	land_pair(WATCHER_LISTENING);
	spread_to_twice();
	serial--;
	filter_lead(rig.filter, &(struct lead){serial, LEAD_WHEEL, {0, 0}}, rig.now_us);
	filter_lead(rig.filter, &(struct lead){serial, LEAD_SEND, {5, 0}}, rig.now_us);
	wait_ms(100);
	assert_string_equal(rig.switched, "");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_notch_that_is_vouched_for_stays),
		RIG_TEST(a_tested_notch_is_taken_back_before_the_next_tap),
		RIG_TEST(a_tested_notch_is_taken_back_when_the_watcher_goes),
		RIG_TEST(a_tested_notch_is_taken_back_when_the_watcher_falls_silent),
		RIG_TEST(with_no_watcher_a_pinch_only_enlarges_the_picture),
		RIG_TEST(another_method_takes_the_pan_over_from_where_it_began),
		RIG_TEST(a_drag_rests_though_its_goal_lies_between_two_pixels),
		RIG_TEST(orders_for_an_earlier_gesture_are_ignored),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
