/* Our own screens under fingers, with nothing drawn. */
#include "rig.h"
#include "ui/legend.h"
#include "ui/notice.h"

static void a_tap_closes_the_legend_and_nothing_else(void **state) {
	struct game game = {.settings = filter_settings(rig.filter)};
	struct legend_screen legend;
	legend_screen_init(&legend, rig.filter, &game);
	filter_add_screen(rig.filter, &legend.input);
	legend_screen_show(&legend, true);
	tap(500, 500);
	expect("");
	assert_false(legend.wanted);
	tap(500, 500);
	expect("@500,500 L+ L-");
}

static void the_restart_button_is_deaf_at_first(void **state) {
	struct wl_event_loop *loop = wl_event_loop_create();
	struct game *game = game_create(loop, filter_settings(rig.filter), false, NULL, 0);
	struct notice_screen notice;
	notice_screen_init(&notice, rig.filter, game);
	filter_add_screen(rig.filter, &notice.input);
	set("game.restart", "tap");
	game->phase = GAME_RESTING;
	rig.facts.focus_loss = FOCUS_LOST_WINDOW;
	tell_facts();
	notice_screen_follow_game(&notice, rig.now_us);
	wait_ms(599);
	tap(960, 540);
	tap(100, 100);
	down(1, 960, 540);
	cancel(1);
	assert_int_equal(game->phase, GAME_RESTING);
	wait_ms(100);
	tap(960, 540);
	settle();
	assert_int_equal(game->phase, GAME_WAITING);
	game->phase = GAME_RESTING;
	real_key(KEY_ENTER, true);
	assert_int_equal(game->phase, GAME_WAITING);
	expect("");
	game_destroy(game);
	wl_event_loop_destroy(loop);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_tap_closes_the_legend_and_nothing_else),
		RIG_TEST(the_restart_button_is_deaf_at_first),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
