/* A steady pan moves the map evenly, however the panel's reports beat against the game's frames. */
#include <math.h>
#include <stdio.h>

#include "rig.h"

enum { SPEED_PX_PER_S = 480, FRAME_US = 16667, SETTLING_FRAMES = 20 };

static double furthest_px;

static void note_furthest(const struct event *event) {
	furthest_px = fmax(furthest_px, rig.pointer_px.x);
}

static void wait_until_us(uint64_t time_us) {
	wait_ms(((double)time_us - (double)rig.now_us + 0.5) / 1000);
}

/* Reports arrive up to 1 ms late. Returns the steps' standard deviation, as a share of their mean.
 */
static double unevenness(double panel_hz, bool is_woken, uint64_t phase_us) {
	uint64_t began_us = rig.now_us;
	uint64_t frame_us = began_us + phase_us;
	double squares = 0, last_px = 0, x_px = 0;
	int frame_count = 0;
	down(1, 100, 400);
	down(2, 260, 400);
	for (int report = 1; report < 1.8 * panel_hz; report++) {
		uint64_t report_us =
			began_us + (uint64_t)(report * 1e6 / panel_hz) + (uint64_t)report * 7919 % 1000;
		for (; frame_us < report_us; frame_us += FRAME_US) {
			wait_until_us(frame_us);
			if (is_woken) {
				filter_advance(rig.filter, rig.now_us);
			}
			double share = (rig.pointer_px.x - last_px) / (SPEED_PX_PER_S * FRAME_US / 1e6);
			squares += ++frame_count > SETTLING_FRAMES ? pow(share - 1, 2) : 0;
			last_px = rig.pointer_px.x;
		}
		wait_until_us(report_us);
		x_px = round(SPEED_PX_PER_S * report / panel_hz);
		touch(TOUCH_MOVE, 1, 100 + x_px, 400);
		sample(2, 260 + x_px, 400);
	}
	wait_ms(25);
	assert_float_equal(rig.pointer_px.x, 180 + x_px, 0);
	assert_float_equal(furthest_px, 180 + x_px, 0);
	up(1);
	up(2);
	wait_ms(1000);
	furthest_px = rig.pointer_px.x = 0;
	return sqrt(squares / (frame_count - SETTLING_FRAMES));
}

static void steps_vary_by_a_tenth_at_most_and_stop_where_the_fingers_did(void **state) {
	const double rates_hz[] = {59.5, 60, 100, 120, 135};
	draw_at(60);
	rig.watch = note_furthest;
	for (int i = 0; i < 5; i++) {
		double worst[2] = {0};
		for (uint64_t phase_us = 300; phase_us < FRAME_US; phase_us += 2100) {
			for (int is_woken = 0; is_woken < 2; is_woken++) {
				worst[is_woken] =
					fmax(worst[is_woken], unevenness(rates_hz[i], is_woken, phase_us));
				forget();
			}
		}
		printf("%g Hz: %.1f%% in a game that is woken, %.1f%% in one that keeps its own pace\n",
			rates_hz[i], 100 * worst[1], 100 * worst[0]);
		assert_true(worst[0] <= 0.1 && worst[1] <= 0.1);
	}
}

static void a_pan_let_go_at_speed_ends_under_the_fingers(void **state) {
	struct point at_px[] = {{400, 400}, {560, 400}};
	set("touch.mend_ms", "0");
	down(1, 400, 400);
	down(2, 560, 400);
	slide(2, at_px, (struct point){400, 0}, 400);
	up(1);
	up(2);
	expect_switches("R+@480,400 R-@880,400");
}

static void a_drag_is_not_resampled(void **state) {
	struct point at_px = {400, 400};
	down(1, 400, 400);
	slide(1, &at_px, (struct point){400, 0}, 400);
	assert_point(rig.pointer_px, 800, 400);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		TABLET_TEST(steps_vary_by_a_tenth_at_most_and_stop_where_the_fingers_did),
		TABLET_TEST(a_pan_let_go_at_speed_ends_under_the_fingers),
		TABLET_TEST(a_drag_is_not_resampled),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
