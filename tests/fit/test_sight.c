/* What fit makes of pictures and of its readings. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "scenery.h"
#include "watcher/sight/cursor.h"
#include "watcher/sight/growth.h"
#include "watcher/sight/trail.h"

enum { WIDTH = 480, HEIGHT = 300 };

struct view {
	struct point map_px; // how far the map has been moved
	double zoom;         // 0 for 1
	double tilt;         // how much further away the top is than the middle
	double turn_rad;
	struct rect panel_px, water_px, sprite_px;
	double wind_px; // how far clouds have drifted; 0 for a clear sky
	int frame;
};

static uint8_t grey_in(const struct view *view, struct point at) {
	if (rect_contains(view->sprite_px, at)) {
		return scenery_grey(at.x - view->sprite_px.x + 5000, at.y - view->sprite_px.y);
	}
	if (rect_contains(view->panel_px, at)) {
		return (uint8_t)scramble((int)at.x / 3, (int)at.y / 3);
	}
	if (rect_contains(view->water_px, at)) {
		return (uint8_t)scramble((int)at.x / 4 + 999 * view->frame, (int)at.y / 4);
	}
	struct point off = point_sub(at, (struct point){WIDTH / 2.0, HEIGHT / 2.0});
	off = point_scale(
		off, 1 / (1 + view->tilt * off.y / (HEIGHT / 2.0)) / (view->zoom ? view->zoom : 1));
	return scenery_grey(off.x * cos(view->turn_rad) + off.y * sin(view->turn_rad) - view->map_px.x,
		off.y * cos(view->turn_rad) - off.x * sin(view->turn_rad) - view->map_px.y);
}

static struct image render(struct view view) {
	struct image image = image_create(WIDTH, HEIGHT);
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			uint8_t grey = grey_in(&view, (struct point){x + 0.5, y + 0.5});
			*image_at(&image, x, y) = view.wind_px ? clouded_grey(grey, x - view.wind_px, y) : grey;
		}
	}
	return image;
}

static struct motion between(struct view from, struct view to) {
	to.frame = 1;
	struct image before = render(from);
	struct image after = render(to);
	struct motion motion =
		to.zoom ? motion_measure_zoom(&before, &after) : motion_measure(&before, &after);
	image_free(&before);
	image_free(&after);
	return motion;
}

static void expect_shift(struct view view, double x, double y, double tolerance_px) {
	struct view moved = view;
	moved.map_px = (struct point){x, y};
	struct motion motion = between(view, moved);
	assert_true(motion.is_known);
	assert_float_equal(motion.shift_px.x, x, tolerance_px);
	assert_float_equal(motion.shift_px.y, y, tolerance_px);
}

static void a_shift_is_found_though_most_tiles_are_alike(void **state) {
	expect_shift((struct view){0}, 3, 0, 1);
	expect_shift((struct view){0}, -101, 37, 1);
	expect_shift((struct view){0}, 4 * TILE_PX, -TILE_PX, 1);
	expect_shift((struct view){0}, 260, 0, 1);
}

static void a_panel_with_more_detail_than_the_map_does_not_win(void **state) {
	expect_shift((struct view){.panel_px = {200, 0, 280, 300}}, 40, -55, 1.5);
}

static void animation_does_not_hide_a_shift_or_make_one(void **state) {
	struct view view = {.water_px = {0, 0, 480, 140}};
	expect_shift(view, -70, 10, 1.5);
	assert_false(between(view, view).is_known);
}

static void perspective_is_measured_at_the_middle(void **state) {
	expect_shift((struct view){.tilt = 0.3}, 70, 0, 3);
	expect_shift((struct view){.tilt = 0.3}, 0, 50, 4);
}

static void a_still_picture_and_a_small_thing_that_moves_are_no_map(void **state) {
	struct motion still = between((struct view){0}, (struct view){0});
	assert_false(still.is_known);
	assert_float_equal(still.changed_share, 0, 0);
	struct motion label = between((struct view){.sprite_px = {40, 60, 200, 26}},
		(struct view){.sprite_px = {140, 160, 200, 26}});
	assert_false(label.is_known);
}

static void another_picture_altogether_is_only_a_change(void **state) {
	struct motion motion =
		between((struct view){0}, (struct view){.panel_px = {0, 0, WIDTH, HEIGHT}});
	assert_false(motion.is_known);
	assert_true(motion.changed_share > 0.9);
}

static void a_zoom_and_a_turn_are_measured(void **state) {
	static const double factors[] = {0.5, 1.05, 1.33, 2};
	struct rect panel_px = {400, 0, 80, 300};
	for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
		struct motion motion = between((struct view){.panel_px = panel_px},
			(struct view){.panel_px = panel_px, .zoom = factors[i]});
		assert_float_equal(motion.scale / factors[i], 1, 0.015);
		assert_float_equal(point_length(motion.shift_px), 0, 2);
	}
	assert_float_equal(
		between((struct view){0}, (struct view){.turn_rad = M_PI / 30}).turn_degrees, 6, 0.5);
}

static void clouds_do_not_bend_a_zoom(void **state) {
	static const double factors[] = {0.81, 0.9, 1.06, 1.41};
	for (int i = 0; i < 12; i++) {
		double factor = factors[i % 4];
		struct motion motion = between((struct view){.wind_px = 1 + 37 * i},
			(struct view){.wind_px = 4 + 37 * i + i % 3, .zoom = factor});
		assert_float_equal(motion.scale / factor, 1, 0.012);
	}
}

static void a_stray_landmark_does_not_bend_a_leap_of_which_little_shows(void **state) {
	static const double winds_and_leaps_px[][2] = {{78, 95}, {92, 80}, {302, 95}};
	for (int i = 0; i < 3; i++) {
		struct view view = {.wind_px = winds_and_leaps_px[i][0], .panel_px = {220, 0, 260, 300}};
		struct image before = render(view);
		view.wind_px += 3;
		view.map_px.x = winds_and_leaps_px[i][1];
		struct image after = render(view);
		struct flow flow = motion_flow(&before, &after);
		image_free(&before);
		image_free(&after);
		struct point longest_px = {0, 0};
		for (int plane = 0; plane < flow.count; plane++) {
			struct point shift_px = flow.planes[plane].motion.shift_px;
			longest_px = point_length(shift_px) > point_length(longest_px) ? shift_px : longest_px;
		}
		assert_float_equal(point_distance(longest_px, view.map_px), 0, 2);
	}
}

/* The map goes that far in each of six pictures, 50 ms apart, and then stands for seven. */
static struct travel travel_under_clouds(double step_px) {
	static struct trail trail;
	trail = (struct trail){.shrink = 1, .sense = 1};
	trail_begin(&trail, render((struct view){.wind_px = 1}), 0, (struct point){0, 0});
	for (int i = 1; i <= 13; i++) {
		int steps = i < 6 ? i : 6;
		trail_add(&trail, render((struct view){.map_px.x = steps * step_px, .wind_px = 1 + 3 * i}),
			(uint64_t)i * 50000, (struct point){50 * steps, 0}, i > 6);
	}
	trail_finish(&trail);
	return trail_travel(&trail);
}

static void clouds_neither_add_to_a_pan_nor_make_one(void **state) {
	assert_float_equal(travel_under_clouds(20).shift_px.x, 120, 4);
	assert_float_equal(travel_under_clouds(-20).shift_px.x, -120, 4);
	struct travel still = travel_under_clouds(0);
	assert_float_equal(point_length(still.shift_px), 0, 0);
	assert_int_equal(still.lost_count, 0);
}

/* A slow game answers a drag with one leap, and smoke hides it in the picture that follows. */
static void a_leap_that_was_hidden_is_made_up_from_a_later_picture(void **state) {
	static const double places_px[] = {0, 0, 100, 110, 120, 120};
	static struct trail trail;
	trail = (struct trail){.shrink = 1, .sense = 1, .drag_px = {40, 0}};
	for (int i = 0; i < 6; i++) {
		struct view view = {.map_px.x = places_px[i], .frame = i};
		view.water_px = i < 2 ? (struct rect){160, 0, 320, 300} : view.water_px;
		view.water_px = i == 2 ? (struct rect){0, 0, 270, 300} : view.water_px;
		if (i == 0) {
			trail_begin(&trail, render(view), 0, (struct point){0, 0});
		} else {
			trail_add(&trail, render(view), (uint64_t)i * 50000,
				(struct point){places_px[i] / 3, 0}, false);
		}
	}
	trail_finish(&trail);
	struct travel travel = trail_travel(&trail);
	assert_float_equal(travel.shift_px.x, 120, 3);
	assert_float_equal(travel.sent.x, 40, 1e-6);
}

/* Its strip of background repeats every 150 px, and has more detail than what is in front. */
static void a_background_that_repeats_makes_no_leap(void **state) {
	static struct trail trail;
	trail = (struct trail){.shrink = 1, .sense = 1};
	for (int i = 0; i < 2; i++) {
		struct image image = render((struct view){.map_px.y = 10 * i});
		for (int y = 0; y < HEIGHT / 2; y++) {
			for (int x = 0; x < WIDTH; x++) {
				bool is_hidden = i == 0 ? x >= 150 : x < 150 || x >= 300;
				*image_at(&image, x, y) =
					is_hidden ? 90 : (uint8_t)scramble(x % 150 / 4, (y + 40 - 5 * i) / 4);
			}
		}
		if (i == 0) {
			trail_begin(&trail, image, 0, (struct point){0, 0});
		} else {
			trail_add(&trail, image, 50000, (struct point){0, 50}, false);
		}
	}
	trail_finish(&trail);
	assert_float_equal(trail_travel(&trail).shift_px.x, 0, 2);
}

/* A white block at each place times `gain`, plus `offset_px`, with water that never rests. */
static struct cursor_tour tour_with(struct point gain, struct point offset_px) {
	struct cursor_tour tour = {.places_px = {{58, 42}, {115, 60}, {144, 90}}};
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		struct point place = tour.places_px[visit % CURSOR_PLACES];
		tour.pictures[visit] = render((struct view){.water_px = {0, 280, 60, 20}, .frame = visit});
		for (int i = 0; i < 25; i++) {
			*image_at(&tour.pictures[visit], (int)(place.x * gain.x + offset_px.x) + i % 5,
				(int)(place.y * gain.y + offset_px.y) + i / 5) = 255;
		}
	}
	return tour;
}

static void end_tour(struct cursor_tour *tour) {
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		image_free(&tour->pictures[visit]);
	}
}

static void a_cursors_gain_is_found_on_each_axis(void **state) {
	struct point gain;
	struct cursor_tour tour = tour_with((struct point){2, 0.5}, (struct point){0, 0});
	assert_false(cursor_follows(&tour));
	assert_true(cursor_find_gain(&tour, &gain));
	assert_float_equal(gain.x, 2, 0.03);
	assert_float_equal(gain.y, 0.5, 0.03);
	end_tour(&tour);
	tour = tour_with((struct point){1, 1}, (struct point){0, 0});
	assert_true(cursor_follows(&tour));
	end_tour(&tour);
	tour = tour_with((struct point){1, 1}, (struct point){90, 60});
	assert_false(cursor_follows(&tour));
	assert_false(cursor_find_gain(&tour, &gain));
	end_tour(&tour);
}

static void a_raindrop_that_falls_twice_in_one_place_is_no_part_of_the_cursor(void **state) {
	struct cursor_tour tour = tour_with((struct point){2, 0.5}, (struct point){0, 0});
	for (int i = 0; i < 8; i++) {
		*image_at(&tour.pictures[i / 4 * CURSOR_PLACES], 400 + i % 2, 200 + i / 2 % 2) ^= 128;
	}
	struct rect bounds_px[CURSOR_PLACES];
	assert_true(cursor_find_bounds(&tour, bounds_px));
	assert_float_equal(bounds_px[0].width, 5, 0);
	struct point gain;
	assert_true(cursor_find_gain(&tour, &gain));
	assert_float_equal(gain.x, 2, 0.03);
	end_tour(&tour);
}

/* So it is at the end of the zoom's range, and where clouds hide the rest. */
static void notches_of_which_little_was_seen_do_not_count(void **state) {
	static const double zooms[] = {1, 1.1, 1.21, 1.24};
	static const int notches[] = {0, 1, 2, 7};
	struct pinch_picture pictures[4];
	for (int i = 0; i < 4; i++) {
		pictures[i] = (struct pinch_picture){render((struct view){.zoom = zooms[i]}), notches[i]};
	}
	assert_float_equal(growth_measure(pictures, 4).factor, 1.1, 0.01);
	for (int i = 0; i < 4; i++) {
		image_free(&pictures[i].image);
	}
}

static void a_zoom_is_taken_up_again_after_a_step_that_clouds_hid(void **state) {
	static const int notches[] = {0, 2, 3, 4, 4};
	struct pinch_picture pictures[5];
	for (int i = 0; i < 5; i++) {
		struct view view = {.wind_px = 1 + 3 * i, .zoom = pow(0.9, i), .map_px.x = i ? 4000 : 0};
		pictures[i] = (struct pinch_picture){render(view), notches[i]};
	}
	assert_float_equal(growth_measure(pictures, 5).factor, 0.9, 0.01);
	assert_true(growth_measure(pictures, 5).is_partial);
	assert_int_equal(growth_measure(pictures, 3).kind, GROWTH_LOST);
	for (int i = 0; i < 5; i++) {
		image_free(&pictures[i].image);
	}
}

static void a_pinch_to_twice_the_span_about_doubles_the_picture(void **state) {
	static const double factors[] = {1.05, 1.2, 1.41, 2};
	for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
		double notches = floor(log(2) / log1p(growth_pinch_percent(factors[i]) / 100));
		assert_float_equal(pow(factors[i], notches), 2, 0.12);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_shift_is_found_though_most_tiles_are_alike),
		cmocka_unit_test(a_panel_with_more_detail_than_the_map_does_not_win),
		cmocka_unit_test(animation_does_not_hide_a_shift_or_make_one),
		cmocka_unit_test(perspective_is_measured_at_the_middle),
		cmocka_unit_test(a_still_picture_and_a_small_thing_that_moves_are_no_map),
		cmocka_unit_test(another_picture_altogether_is_only_a_change),
		cmocka_unit_test(a_zoom_and_a_turn_are_measured),
		cmocka_unit_test(clouds_do_not_bend_a_zoom),
		cmocka_unit_test(a_stray_landmark_does_not_bend_a_leap_of_which_little_shows),
		cmocka_unit_test(clouds_neither_add_to_a_pan_nor_make_one),
		cmocka_unit_test(a_leap_that_was_hidden_is_made_up_from_a_later_picture),
		cmocka_unit_test(a_background_that_repeats_makes_no_leap),
		cmocka_unit_test(a_cursors_gain_is_found_on_each_axis),
		cmocka_unit_test(a_raindrop_that_falls_twice_in_one_place_is_no_part_of_the_cursor),
		cmocka_unit_test(notches_of_which_little_was_seen_do_not_count),
		cmocka_unit_test(a_zoom_is_taken_up_again_after_a_step_that_clouds_hid),
		cmocka_unit_test(a_pinch_to_twice_the_span_about_doubles_the_picture),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
