#include "core/base/density.h"
#include "core/input/mouse_history.h"
#include "rig.h"

#define assert_rect(actual, ...) assert_true(rect_equal(actual, (struct rect){__VA_ARGS__}))

static const struct size FULL_HD = {1920, 1080};

static void show_game(enum scaling scaling, double width, double height) {
	rig.facts.screen.game_px = (struct rect){0, 0, width, height};
	rig.facts.screen.picture_px = fit_picture(scaling, (struct size){width, height}, FULL_HD);
	tell_facts();
	settle();
	forget();
}

static void each_scaling_has_its_rectangle(void **state) {
	assert_rect(fit_picture(SCALING_FIT, (struct size){800, 600}, FULL_HD), 240, 0, 1440, 1080);
	assert_rect(fit_picture(SCALING_INTEGER, (struct size){640, 480}, FULL_HD), 320, 60, 1280, 960);
	assert_rect(fit_picture(SCALING_STRETCH, (struct size){800, 600}, FULL_HD), 0, 0, 1920, 1080);
	assert_rect(
		fit_picture(SCALING_INTEGER, (struct size){3840, 1080}, FULL_HD), 0, 270, 1920, 540);
}

static void one_transform_serves_input_too(void **state) {
	show_game(SCALING_FIT, 800, 600);
	tap(960, 540);
	expect_switches("L+@400,300 L-@400,300");
	show_game(SCALING_FIT, 640, 480);
	tap(960, 540);
	expect_switches("L+@320,240 L-@320,240");
	show_game(SCALING_STRETCH, 800, 600);
	tap(1919, 0);
	expect_switches("L+@799,0 L-@799,0");
}

static void the_bars_ignore_a_landing_and_clamp_a_drag(void **state) {
	show_game(SCALING_FIT, 800, 600);
	drag(1, 100, 540, 960, 540);
	up(1);
	expect("");
	drag(1, 960, 540, 100, 540);
	up(1);
	expect("L+ @26,300 @0,300 L- @26,300");
}

static void each_transform_finds_the_visible_top_left(void **state) {
	// Where that corner lies on the panel: it is turned anticlockwise, after any flip.
	const struct point corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {1, 0}, {0, 0}, {0, 1}, {1, 1}};
	const struct point next[] = {{1, 0}, {0, 0}, {0, 1}, {1, 1}, {0, 0}, {0, 1}, {1, 1}, {1, 0}};
	for (int transform = 0; transform < 8; transform++) {
		assert_point(transform_to_upright(corners[transform], transform), 0, 0);
		assert_point(transform_to_upright(next[transform], transform), 1, 0);
	}
}

static void calibration_is_a_libinput_matrix(void **state) {
	assert_point(
		touchscreen_calibrate((struct point){0.25, 0.1}, (const double[]){0, -1, 1, 1, 0, 0}), 0.9,
		0.25);
}

static void density_takes_the_first_plausible_source(void **state) {
	struct density_clues clues = {7, {108, 192}, {384, 216}, FULL_HD, 2};
	assert_float_equal(density_choose(&clues).px_per_mm, 7, 0);
	clues.setting_px_per_mm = 0;
	assert_float_equal(density_choose(&clues).px_per_mm, 10, 1e-6);
	clues.device_mm = (struct size){0, 0};
	assert_float_equal(density_choose(&clues).px_per_mm, 5, 1e-6);
	clues.output_mm = (struct size){0, 0};
	assert_float_equal(density_choose(&clues).px_per_mm, 2 * 160 / 25.4, 1e-4);
}

static void an_implausible_size_falls_back_and_sixty_pixels_drag(void **state) {
	const struct size sizes[] = {{0, 0}, {1, 1}, {34, 20}, {300, 300}, {4096, 2304}};
	for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
		struct density density =
			density_choose(&(struct density_clues){0, sizes[i], sizes[i], {1366, 768}, 1});
		assert_int_equal(density.source, DENSITY_DEFAULT);
		rig.facts.screen.px_per_mm = density.px_per_mm;
		tell_facts();
		drag(1, 500, 500, 560, 500);
		up(1);
		expect_switches("L+@500,500 L-@560,500");
	}
}

static void a_late_press_finds_where_the_mouse_was(void **state) {
	const uint32_t starts_ms[] = {5000, UINT32_MAX - 15};
	for (size_t i = 0; i < sizeof starts_ms / sizeof *starts_ms; i++) {
		uint32_t start_ms = starts_ms[i];
		struct mouse_history history = {0};
		mouse_history_add(&history, start_ms, (struct point){1, 0});
		mouse_history_add(&history, start_ms + 10, (struct point){2, 0});
		mouse_history_add(&history, start_ms + 10, (struct point){3, 0});
		mouse_history_add(&history, start_ms + 20, (struct point){4, 0});
		assert_int_equal(mouse_history_at(&history, start_ms - 5).x, 1);
		assert_int_equal(mouse_history_at(&history, start_ms + 5).x, 1);
		assert_int_equal(mouse_history_at(&history, start_ms + 10).x, 2);
		assert_int_equal(mouse_history_at(&history, start_ms + 18).x, 3);
		assert_int_equal(mouse_history_at(&history, start_ms + 20).x, 4);
		assert_int_equal(
			mouse_history_at(&history, start_ms + 30 * 86400000U).x, 4); // still for a month
	}
}

static void a_mouse_history_keeps_its_last_steps(void **state) {
	struct mouse_history history = {0};
	assert_true(point_equal(mouse_history_at(&history, 7), (struct point){0, 0}));
	for (uint32_t ms = 1; ms <= 200; ms++) {
		mouse_history_add(&history, ms, (struct point){ms, 0});
	}
	assert_int_equal(mouse_history_end(&history).x, 200);
	assert_int_equal(mouse_history_at(&history, 150).x, 150);
	assert_int_equal(mouse_history_at(&history, 10).x, 201 - MOUSE_HISTORY_LENGTH);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(each_scaling_has_its_rectangle),
		RIG_TEST(one_transform_serves_input_too),
		RIG_TEST(the_bars_ignore_a_landing_and_clamp_a_drag),
		RIG_TEST(each_transform_finds_the_visible_top_left),
		RIG_TEST(calibration_is_a_libinput_matrix),
		RIG_TEST(density_takes_the_first_plausible_source),
		RIG_TEST(an_implausible_size_falls_back_and_sixty_pixels_drag),
		RIG_TEST(a_late_press_finds_where_the_mouse_was),
		RIG_TEST(a_mouse_history_keeps_its_last_steps),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
