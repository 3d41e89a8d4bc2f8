/* The screens whose fingers tapbooth takes itself, with no panel to draw them. */
#include <wlr/types/wlr_scene.h>

#include "overlay/overlay.h"
#include "rig.h"

static struct platform platform;
static struct game *game;
static struct overlay *overlay;

static int setup(void **state) {
	rig_setup(state);
	platform_init(&platform);
	platform.scene = wlr_scene_create();
	static struct supervisor supervisor;
	supervisor_init(&supervisor);
	game = game_create(&(struct game){
		.settings = filter_settings(rig.filter), .loop = platform.loop, .supervisor = &supervisor});
	static struct visit visit;
	static struct start_screen start_screen;
	overlay = overlay_create(&(struct overlay_subjects){.platform = &platform,
		.filter = rig.filter,
		.game = game,
		.supervisor = &supervisor,
		.start_screen = &start_screen,
		.visit = &visit});
	overlay->panel.helper.retry_us = NEVER;
	return 0;
}

static int teardown(void **state) {
	overlay_destroy(overlay);
	game_destroy(game);
	platform_finish(&platform);
	return rig_teardown(state);
}

static void a_tap_closes_the_legend_and_nothing_else(void **state) {
	overlay_show_legend(overlay, true);
	tap(500, 500);
	expect("");
	assert_false(overlay->wants_legend);
	tap(500, 500);
	expect("@500,500 L+ L-");
}

static void the_restart_button_is_deaf_at_first(void **state) {
	set("game.restart", "tap");
	game->phase = GAME_RESTING;
	rig.facts.focus_loss = FOCUS_LOST_WINDOW;
	tell_facts();
	overlay_update(overlay, 1, rig.now_us);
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
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(a_tap_closes_the_legend_and_nothing_else, setup, teardown),
		cmocka_unit_test_setup_teardown(the_restart_button_is_deaf_at_first, setup, teardown),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
