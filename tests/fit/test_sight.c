/* What the watcher makes of pictures, and of what was sent between them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "scenery.h"
#include "watcher/sight/cursor.h"
#include "watcher/sight/track.h"

enum { WIDTH = 480, HEIGHT = 300 };

static const struct point MIDDLE_PX = {WIDTH / 2.0, HEIGHT / 2.0};

struct scene {
	struct point map_px; // how far the map has been moved
	double zoom;         // 0 for 1
	double tilt;         // how much further away the top is than the middle
	double turn_rad;
	struct rect panel_px, water_px, sprite_px, list_px;
	int scrolled_px; // of that list
	double wind_px;  // how far clouds have drifted; 0 for a clear sky
	double darkness; // from 0 to 1
	int frame;
};

static uint8_t grey_in(const struct scene *view, struct point at) {
	if (rect_contains(view->sprite_px, at)) {
		return scenery_grey(at.x - view->sprite_px.x + 5000, at.y - view->sprite_px.y);
	}
	if (rect_contains(view->list_px, at)) {
		return text_grey((int)(at.x - view->list_px.x), (int)at.y + view->scrolled_px);
	}
	if (rect_contains(view->panel_px, at)) {
		return (uint8_t)scramble((int)at.x / 3, (int)at.y / 3);
	}
	if (rect_contains(view->water_px, at)) {
		return (uint8_t)scramble((int)at.x / 4 + 999 * view->frame, (int)at.y / 4);
	}
	struct point off = point_sub(at, MIDDLE_PX);
	off = point_scale(
		off, 1 / (1 + view->tilt * off.y / (HEIGHT / 2.0)) / (view->zoom ? view->zoom : 1));
	return scenery_grey(off.x * cos(view->turn_rad) + off.y * sin(view->turn_rad) - view->map_px.x,
		off.y * cos(view->turn_rad) - off.x * sin(view->turn_rad) - view->map_px.y);
}

static struct image render(struct scene view) {
	struct image image = image_create(WIDTH, HEIGHT);
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			uint8_t grey = grey_in(&view, (struct point){x + 0.5, y + 0.5});
			bool has_sky = view.wind_px && !rect_contains(view.panel_px, (struct point){x, y});
			grey = has_sky ? clouded_grey(grey, x - view.wind_px, y) : grey;
			*image_at(&image, x, y) = (uint8_t)(grey * (1 - view.darkness));
		}
	}
	return image;
}

static struct motion between(struct scene from, struct scene to) {
	to.frame = 1;
	struct image before = render(from);
	struct image after = render(to);
	struct motion motion = motion_measure(&before, &after, MIDDLE_PX, to.zoom != 0);
	image_free(&before);
	image_free(&after);
	return motion;
}

static void expect_shift(struct scene view, double x, double y, double tolerance_px) {
	struct scene moved = view;
	moved.map_px = (struct point){x, y};
	struct motion motion = between(view, moved);
	assert_int_equal(motion.kind, MOTION_MOVED);
	assert_float_equal(motion.shift_px.x, x, tolerance_px);
	assert_float_equal(motion.shift_px.y, y, tolerance_px);
}

static void a_shift_is_found_though_most_tiles_are_alike(void **state) {
	expect_shift((struct scene){0}, 3, 0, 1);
	expect_shift((struct scene){0}, -101, 37, 1);
	expect_shift((struct scene){0}, 4 * TILE_PX, -TILE_PX, 1);
	expect_shift((struct scene){0}, 150, 0, 1);
}

static void a_panel_with_more_detail_than_the_map_does_not_win(void **state) {
	expect_shift((struct scene){.panel_px = {200, 0, 280, 300}}, 40, -55, 1.5);
}

static void animation_does_not_hide_a_shift_or_make_one(void **state) {
	struct scene view = {.water_px = {0, 0, 480, 140}};
	expect_shift(view, -70, 10, 1.5);
	assert_int_equal(between(view, view).kind, MOTION_STILL);
}

static void perspective_is_measured_at_the_middle(void **state) {
	expect_shift((struct scene){.tilt = 0.3}, 70, 0, 3);
	expect_shift((struct scene){.tilt = 0.3}, 0, 35, 4);
}

static void a_still_picture_and_a_small_thing_that_moves_are_no_map(void **state) {
	struct motion still = between((struct scene){0}, (struct scene){0});
	assert_int_equal(still.kind, MOTION_STILL);
	struct motion label = between((struct scene){.sprite_px = {40, 60, 200, 26}},
		(struct scene){.sprite_px = {140, 160, 200, 26}});
	assert_int_equal(label.kind, MOTION_STILL);
}

static void another_picture_altogether_is_only_a_change(void **state) {
	struct motion motion =
		between((struct scene){0}, (struct scene){.panel_px = {0, 0, WIDTH, HEIGHT}});
	assert_int_equal(motion.kind, MOTION_LOST);
}

static void a_zoom_and_a_turn_are_measured(void **state) {
	static const double factors[] = {0.5, 1.05, 1.33, 2};
	struct rect panel_px = {400, 0, 80, 300};
	for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
		struct motion motion = between((struct scene){.panel_px = panel_px},
			(struct scene){.panel_px = panel_px, .zoom = factors[i]});
		assert_float_equal(exp(motion.growth) / factors[i], 1, 0.015);
		assert_float_equal(point_length(motion.shift_px), 0, 2);
	}
	assert_float_equal(
		between((struct scene){0}, (struct scene){.turn_rad = 0.1}).turn_rad, 0.1, 0.01);
}

static void clouds_do_not_bend_a_zoom(void **state) {
	static const double factors[] = {0.81, 0.9, 1.06, 1.41};
	for (int i = 0; i < 12; i++) {
		double factor = factors[i % 4];
		struct motion motion = between((struct scene){.wind_px = 1 + 37 * i},
			(struct scene){.wind_px = 4 + 37 * i + i % 3, .zoom = factor});
		assert_float_equal(exp(motion.growth) / factor, 1, 0.012);
	}
}

static void a_far_panel_does_not_hide_that_all_under_the_clouds_has_changed(void **state) {
	struct scene from = {.wind_px = 1, .panel_px = {390, 0, 90, 300}};
	struct scene to = {.wind_px = 4, .panel_px = from.panel_px, .zoom = 5};
	assert_int_equal(between(from, to).kind, MOTION_LOST);
}

/*
 * A tile that is no whole number of pixels wide may match a twin better than itself. No way here is
 * a whole number of tiles more than the clouds', since nothing could tell those two apart.
 */
static void among_tiles_under_clouds_at_most_one_shift_in_64_is_wrong(void **state) {
	int wrong_count = 0;
	for (int i = 0; i < 64; i++) {
		struct scene from = {.zoom = 0.8, .wind_px = 1 + 37 * i, .map_px.y = 100 * i};
		struct scene to = from;
		double length_px = TILE_PX * (i % 3) + 11 + i % 9;
		struct point way_px = {i % 2 * length_px, (i % 2 - 1) * length_px};
		to.map_px = point_add(to.map_px, way_px);
		to.wind_px += 3;
		struct image before = render(from);
		struct image after = render(to);
		struct point at_px = {100 + scramble(i, 1) % 280, 60 + scramble(i, 2) % 180};
		struct point seen_px = motion_measure(&before, &after, at_px, false).shift_px;
		image_free(&before);
		image_free(&after);
		wrong_count += point_distance(seen_px, point_scale(way_px, 0.8)) > 2;
	}
	assert_in_range(wrong_count, 0, 1);
}

static void light_neither_hides_a_shift_nor_makes_one(void **state) {
	struct scene dusk = {.darkness = 0.5};
	assert_int_equal(between((struct scene){0}, dusk).kind, MOTION_STILL);
	dusk.map_px.x = 30;
	assert_float_equal(between((struct scene){0}, dusk).shift_px.x, 30, 1);
}

static void a_map_that_moves_behind_a_dialog_is_not_under_the_fingers(void **state) {
	struct scene dialog = {.panel_px = {170, 70, 140, 160}};
	struct scene moved = dialog;
	moved.map_px.y = 20;
	assert_in_range(100 * between(dialog, moved).near_share, 1, 20);
	assert_in_range(
		100 * between((struct scene){0}, (struct scene){.map_px.y = 20}).near_share, 90, 100);
}

static void a_list_of_a_few_short_rows_is_seen_to_scroll(void **state) {
	struct scene list = {.list_px = {220, 120, 36, 66}, .zoom = 1};
	for (int way_px = 12; way_px <= 36; way_px += 12) {
		struct scene scrolled = list;
		scrolled.scrolled_px = way_px;
		assert_float_equal(between(list, scrolled).shift_px.y, -way_px, 1);
	}
}

/* A faint sky goes a third as far as the ground, which fills the lowest third. */
static struct image render_under_sky(int way_px) {
	struct image image = render((struct scene){.map_px.x = way_px});
	for (int y = 0; y < HEIGHT * 2 / 3; y++) {
		for (int x = 0; x < WIDTH; x++) {
			*image_at(&image, x, y) =
				(uint8_t)(150 + scramble((x + 900 - way_px / 3) / 3, y / 3) % 12);
		}
	}
	return image;
}

static void a_faint_sky_does_not_outvote_the_ground(void **state) {
	struct image before = render_under_sky(0);
	struct image after = render_under_sky(45);
	assert_float_equal(motion_measure(&before, &after, MIDDLE_PX, false).shift_px.x, 45, 1);
	image_free(&before);
	image_free(&after);
}

/* A faint grid that goes with the map, and an upright bar that is drawn on it. */
static struct image render_grid(int way_px) {
	struct image image = image_create(WIDTH, HEIGHT);
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			int map_x = x + 800 - way_px;
			bool is_bar = abs(map_x - 1100) < 20 && abs(y - 150) < 30;
			bool is_line = map_x % 8 == 0 || y % 8 == 0;
			*image_at(&image, x, y) =
				is_bar ? (uint8_t)scramble(map_x / 3, y / 3) : 50 + 25 * is_line;
		}
	}
	return image;
}

static void a_grid_that_looks_the_same_does_not_hide_that_a_drawing_moved(void **state) {
	struct image before = render_grid(0);
	struct image after = render_grid(16);
	assert_float_equal(motion_measure(&before, &after, MIDDLE_PX, false).shift_px.x, 16, 1);
	image_free(&before);
	image_free(&after);
}

static struct image render_bubbles(int risen_px) {
	enum { SIDE_PX = 56 };
	static const int corners_px[][2] = {{212, 122}, {90, 60}, {380, 70}, {110, 230}};
	struct image image = render((struct scene){0});
	for (int bubble = 0; bubble < 4; bubble++) {
		for (int i = 0; i < SIDE_PX * SIDE_PX; i++) {
			int x = i % SIDE_PX;
			int y = i / SIDE_PX;
			*image_at(&image, corners_px[bubble][0] + x, corners_px[bubble][1] + y - risen_px) =
				(uint8_t)scramble(x / 3, y / 3);
		}
	}
	return image;
}

static void bubbles_that_rise_over_a_map_are_not_the_map(void **state) {
	struct image before = render_bubbles(0);
	struct image after = render_bubbles(3);
	assert_int_equal(motion_measure(&before, &after, MIDDLE_PX, false).kind, MOTION_STILL);
	image_free(&before);
	image_free(&after);
}

/* One unit is sent after the first picture. Each picture comes 50 ms after the last. */
static struct estimate estimate_after(const int map_px[], const int frames[], int count) {
	static struct track track;
	track = (struct track){0};
	for (int i = 0; i < count; i++) {
		struct moment at = {1000000 + 50000 * (uint64_t)i, (uint64_t)frames[i]};
		track_see(&track, render((struct scene){.map_px.x = map_px[i]}), at);
		if (i == 0) {
			track_begin(&track,
				(struct view){.picture_px = {0, 0, WIDTH, HEIGHT},
					.at_px = MIDDLE_PX,
					.draws_steadily = true});
			track_note_sent(&track, (struct point){1, 0}, at, false);
		}
	}
	struct estimate estimate = track_estimate(&track);
	track_finish(&track);
	return estimate;
}

static void a_map_that_glides_at_an_even_pace_is_not_taken_for_clouds(void **state) {
	static const int map_px[] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100};
	static const int frames[] = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30};
	struct estimate estimate = estimate_after(map_px, frames, 11);
	assert_float_equal(estimate.shift_px.x, 100, 3);
	assert_false(estimate.is_at_rest);
}

static void a_slow_game_is_not_at_rest_before_it_has_drawn_again(void **state) {
	static const int map_px[10] = {0};
	static const int frames[] = {0, 1, 2, 2, 2, 2, 2, 2, 3, 3};
	assert_false(estimate_after(map_px, frames, 8).is_at_rest);
	assert_true(estimate_after(map_px, frames, 10).is_at_rest);
}

/*
 * 50 ms are sent before each of six pictures, and then nothing for ten. The map goes `step_px` for
 * each, as far as `end_px`.
 */
static struct estimate estimate_of(double step_px, double end_px, double wind_px) {
	static struct track track;
	track = (struct track){0};
	for (int i = 0; i <= 16; i++) {
		struct moment at = {1000000 + 50000 * (uint64_t)i, 3 * (uint64_t)i};
		double map_px = clamp(fmin(i, 6) * step_px, -end_px, end_px);
		track_see(
			&track, render((struct scene){.map_px.x = map_px, .wind_px = wind_px * (i + 1)}), at);
		if (i == 0) {
			track_begin(
				&track, (struct view){.picture_px = {0, 0, WIDTH, HEIGHT}, .at_px = MIDDLE_PX});
		}
		track_note_sent(&track, (struct point){50 * fmin(i + 1, 6), 0}, at, false);
	}
	struct estimate estimate = track_estimate(&track);
	track_finish(&track);
	assert_true(estimate.is_at_rest);
	return estimate;
}

static void clouds_neither_add_to_a_pan_nor_make_one(void **state) {
	assert_float_equal(estimate_of(20, INFINITY, 3).shift_px.x, 120, 4);
	assert_float_equal(estimate_of(-20, INFINITY, 3).rate.x, -0.4, 0.02);
	struct estimate still = estimate_of(0, INFINITY, 3);
	assert_float_equal(point_length(still.shift_px), 0, 0);
	assert_float_equal(still.shift_confidence, 0, 0);
}

static void what_is_sent_past_the_end_of_the_map_does_not_lower_its_rate(void **state) {
	struct estimate estimate = estimate_of(20, 40, 0);
	assert_true(estimate.shift_confidence > 0.8);
	assert_float_equal(estimate.rate.x, 0.4, 0.01);
	assert_float_equal(estimate.stalled.x, 200, 0);
}

static void a_map_that_slides_along_its_edge_gives_no_rate_across(void **state) {
	static struct track track;
	struct view view = {.picture_px = {0, 0, WIDTH, HEIGHT}, .at_px = MIDDLE_PX};
	track_see(&track, render((struct scene){0}), (struct moment){1000000, 0});
	track_begin(&track, view);
	track_note_sent(&track, (struct point){-1, 60}, (struct moment){1000000, 0}, false);
	track_see(&track, render((struct scene){.map_px = {20, 45}}), (struct moment){1100000, 6});
	struct estimate estimate = track_estimate(&track);
	track_finish(&track);
	assert_float_equal(estimate.rate.x, 0, 0);
	assert_float_equal(estimate.rate.y, 0.75, 0.02);
}

/* A white block at each place, with water that never rests. */
static struct cursor_tour take_tour(void) {
	static const struct point places_px[CURSOR_PLACES] = {{116, 21}, {230, 30}, {288, 45}};
	struct cursor_tour tour;
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		struct point place = places_px[visit % CURSOR_PLACES];
		tour.pictures[visit] = render((struct scene){.water_px = {0, 280, 60, 20}, .frame = visit});
		for (int i = 0; i < 25; i++) {
			*image_at(&tour.pictures[visit], (int)place.x + i % 5, (int)place.y + i / 5) = 255;
		}
	}
	return tour;
}

static void end_tour(struct cursor_tour *tour) {
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		image_free(&tour->pictures[visit]);
	}
}

static void a_raindrop_that_falls_twice_in_one_place_is_no_part_of_the_cursor(void **state) {
	struct cursor_tour tour = take_tour();
	for (int i = 0; i < 8; i++) {
		*image_at(&tour.pictures[i / 4 * CURSOR_PLACES], 400 + i % 2, 200 + i / 2 % 2) ^= 128;
	}
	struct rect bounds_px[CURSOR_PLACES];
	assert_true(cursor_find_bounds(&tour, bounds_px));
	assert_true(rect_equal(bounds_px[0], (struct rect){116, 21, 5, 5}));
	end_tour(&tour);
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
		cmocka_unit_test(a_far_panel_does_not_hide_that_all_under_the_clouds_has_changed),
		cmocka_unit_test(among_tiles_under_clouds_at_most_one_shift_in_64_is_wrong),
		cmocka_unit_test(light_neither_hides_a_shift_nor_makes_one),
		cmocka_unit_test(a_map_that_moves_behind_a_dialog_is_not_under_the_fingers),
		cmocka_unit_test(a_list_of_a_few_short_rows_is_seen_to_scroll),
		cmocka_unit_test(a_faint_sky_does_not_outvote_the_ground),
		cmocka_unit_test(a_grid_that_looks_the_same_does_not_hide_that_a_drawing_moved),
		cmocka_unit_test(bubbles_that_rise_over_a_map_are_not_the_map),
		cmocka_unit_test(a_map_that_glides_at_an_even_pace_is_not_taken_for_clouds),
		cmocka_unit_test(a_slow_game_is_not_at_rest_before_it_has_drawn_again),
		cmocka_unit_test(clouds_neither_add_to_a_pan_nor_make_one),
		cmocka_unit_test(what_is_sent_past_the_end_of_the_map_does_not_lower_its_rate),
		cmocka_unit_test(a_map_that_slides_along_its_edge_gives_no_rate_across),
		cmocka_unit_test(a_raindrop_that_falls_twice_in_one_place_is_no_part_of_the_cursor),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
