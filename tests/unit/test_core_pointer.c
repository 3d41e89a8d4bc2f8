/* The model of the game's pointer, against a pretend game that keeps a cursor of its own. */
#include <math.h>

#include "rig.h"

static struct own_cursor {
	struct point gain, at_px, unread;
	struct point clicked_px;
	struct point scrolled; // frames spent on the right or lower edge, less those on the others
	struct point received;
	int sweeps, positions;
	uint64_t frames;
} game;

/* It reads the sum of all motion once a frame, as DirectInput gives it. */
static void read_frames(void) {
	struct rect whole = rig.facts.screen.game_px;
	for (; game.frames < filter_stats(rig.filter)->game_frames; game.frames++) {
		game.at_px = rect_clamp(whole,
			(struct point){game.at_px.x + game.unread.x * game.gain.x,
				game.at_px.y + game.unread.y * game.gain.y});
		game.unread = (struct point){0, 0};
		struct point past_px = point_sub(game.at_px, rect_clamp(rect_inset(whole, 1), game.at_px));
		game.scrolled = point_add(game.scrolled, past_px);
	}
}

static void watch(const struct event *event) {
	read_frames();
	if (event->kind == EVENT_POINTER_FRAME) {
		game.unread = point_add(game.unread, event->frame->delta);
		game.received = point_add(game.received, event->frame->delta);
		game.sweeps += event->frame->delta.x <= -rig.facts.screen.game_px.width * 2 ? 1 : 0;
		game.positions += event->frame->sends_position ? 1 : 0;
	} else if (event->kind == EVENT_BUTTON && event->pressed) {
		game.clicked_px = game.at_px;
	}
}

static void restrain(enum restraint restraint) {
	filter_set_pointer_terms(
		rig.filter, &(struct pointer_terms){.is_x11 = true, .restraint = restraint});
}

static void start_game(void) {
	game = (struct own_cursor){.gain = {1.5, 0.5}, .at_px = {100, 900}};
	set("relative.enabled", "true");
	set("relative.gain_x", "1.5");
	set("relative.gain_y", "0.5");
	restrain(RESTRAINT_LOCKED);
	draw_at(60);
	rig.watch = watch;
}

static void tap_lands(double x, double y) {
	tap(x, y);
	settle();
	wait_ms(600);
	assert_true(fabs(game.clicked_px.x - x) <= 1 && fabs(game.clicked_px.y - y) <= 1);
}

static void a_thousand_taps_land_with_no_drift_and_no_scrolling(void **state) {
	start_game();
	for (int i = 0; i < 1000; i++) {
		tap_lands(40 + i * 733 % 1840, 40 + i * 389 % 1000);
		forget();
	}
	assert_in_range(game.sweeps, 1, 40);
	assert_true(fabs(game.scrolled.x) <= game.sweeps && fabs(game.scrolled.y) <= game.sweeps);
	assert_int_equal(game.positions, 0);
}

static void the_cursor_is_found_again_after_all_that_may_have_moved_it(void **state) {
	start_game();
	for (int upset = 0; upset < 5; upset++) {
		tap_lands(700, 400);
		game.at_px = (struct point){1500, 200};
		if (upset == 0) {
			lose_focus(true);
			lose_focus(false);
		} else if (upset == 1) {
			filter_mouse_by(rig.filter, &(struct mouse_motion){.delta = {5, 5}}, rig.now_us);
		} else if (upset == 2) {
			restrain(RESTRAINT_NONE);
			restrain(RESTRAINT_LOCKED);
		} else if (upset == 3) {
			wait_ms(3000);
		} else {
			use_screen(1280, 800);
		}
		tap_lands(700, 400);
	}
}

static void a_size_can_have_a_gain_of_its_own(void **state) {
	start_game();
	set("gain.640x480.y", "0.25");
	tap_lands(700, 400);
	game.gain = (struct point){1, 0.25};
	use_screen(640, 480);
	tap_lands(300, 400);
}

static void no_sweep_drags_a_held_button_across_the_map(void **state) {
	start_game();
	drag(1, 500, 500, 700, 500);
	wait_ms(5000);
	move(1, 800, 500);
	up(1);
	settle();
	read_frames();
	assert_int_equal(game.sweeps, 1);
	assert_true(fabs(game.at_px.x - 800) <= 1);
}

static void a_game_that_has_not_captured_the_mouse_is_asked_to_once(void **state) {
	start_game();
	set("relative.capture", "Ctrl+F10");
	restrain(RESTRAINT_NONE);
	down(1, 500, 500);
	expect_now("Ctrl+ F10+ F10- Ctrl-");
	restrain(RESTRAINT_LOCKED);
	up(1);
	expect_switches("L+@500,500 L-@500,500");
}

static void mouse_to(double x, double y) {
	filter_mouse_to(rig.filter, (struct point){x, y}, rig.now_us);
	wait_ms(8);
}

static void a_mouse_that_reports_positions_never_jerks_a_locked_shooter(void **state) {
	game = (struct own_cursor){0};
	set("touch.mode", "look");
	restrain(RESTRAINT_LOCKED);
	rig.watch = watch;
	mouse_to(400, 300);
	mouse_to(450, 280);
	wait_ms(2000);
	mouse_to(1900, 280); // back in by the other side
	mouse_to(1890, 280);
	assert_point(game.received, 40, -20);

	// Whatever the mode, and wherever the game puts its pointer.
	set("touch.mode", "point");
	filter_pointer_warped(rig.filter, (struct point){960, 540});
	mouse_to(1880, 290);
	assert_point(game.received, 30, -10);
	assert_int_equal(game.positions, 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_thousand_taps_land_with_no_drift_and_no_scrolling),
		RIG_TEST(the_cursor_is_found_again_after_all_that_may_have_moved_it),
		RIG_TEST(a_size_can_have_a_gain_of_its_own),
		RIG_TEST(no_sweep_drags_a_held_button_across_the_map),
		RIG_TEST(a_game_that_has_not_captured_the_mouse_is_asked_to_once),
		RIG_TEST(a_mouse_that_reports_positions_never_jerks_a_locked_shooter),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
