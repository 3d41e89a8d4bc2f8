/* The menu and its pages under fingers, with nothing drawn and a step of the test's own. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <wlr/types/wlr_keyboard.h>

#include "core/input/layout.h"
#include "rig.h"
#include "ui/menu.h"
#include "ui/options.h"

static struct {
	char folder[32];
	struct wl_event_loop *loop;
	struct configuration configuration;
	struct wl_listener changed;
	struct legend_screen legend;
	struct wlr_keyboard_modifiers modifiers;
	struct menu menu;
	unsigned builtins;
	bool reached_us, reached_game;
	uint64_t random;
} glass;

static void watch(const struct event *event) {
	if (event->kind == EVENT_BUILTIN) {
		glass.builtins |= builtin_bit(event->code);
	} else if (event->kind == EVENT_GESTURE) {
		keyboard_note_gesture(&glass.menu.keyboard);
	}
	glass.reached_us |= (event->kind == EVENT_TOUCH && event->route == ROUTE_OWN_SCREEN) ||
		(event->kind == EVENT_BUILTIN && event->code == CODE_MENU);
	glass.reached_game |= event->kind == EVENT_MOTION || event->kind == EVENT_BUTTON ||
		event->kind == EVENT_WHEEL || event->kind == EVENT_DELTA;
}

static void step(void) {
	for (int round = 0; round < 2 || menu_has_news(&glass.menu) || glass.builtins; round++) {
		unsigned builtins = glass.builtins;
		glass.builtins = 0;
		menu_act(&glass.menu, builtins, rig.now_us);
		struct screen *screen = &rig.facts.screen;
		struct framing framing = menu_framing(&glass.menu, screen);
		screen->picture_px = framing_place(&framing, SCALING_FIT, screen->output_px);
		rig.facts.own = menu_facts(&glass.menu);
		tell_facts();
	}
	menu_list(&glass.menu);
}

static void pass_ms(int ms) {
	for (step(); ms > 0; ms -= 20) {
		wait_ms(20);
		step();
	}
}

static void use_settings(struct wl_listener *listener, void *data) {
	filter_set_settings(rig.filter, &glass.configuration.current->settings, rig.now_us);
}

static int setup(void **state) {
	static const char *const shown[] = {"overlay.show=show"};
	const struct config_sources sources = {.file = "/dev/null",
		.profile = PROFILES "/rts-keys.ini",
		.overrides = shown,
		.override_count = 1};
	struct config_error error;
	rig_setup_tablet(state);
	memset(&glass, 0, sizeof glass);
	snprintf(glass.folder, sizeof glass.folder, "/tmp/tapbooth-XXXXXX");
	assert_non_null(mkdtemp(glass.folder));
	setenv("XDG_STATE_HOME", glass.folder, true);
	static char *const argv[] = {"game", NULL};
	configuration_init(&glass.configuration, config_load(&sources, &error), &sources, argv);
	glass.changed.notify = use_settings;
	wl_signal_add(&glass.configuration.changed, &glass.changed);
	use_settings(NULL, NULL);
	glass.loop = wl_event_loop_create();
	struct game *game = game_create(glass.loop, filter_settings(rig.filter), false, NULL, 0);
	legend_screen_init(&glass.legend, rig.filter, game);
	menu_init(&glass.menu,
		&(struct menu_subjects){.filter = rig.filter,
			.configuration = &glass.configuration,
			.game = game,
			.legend = &glass.legend,
			.modifiers = &glass.modifiers});
	filter_add_screen(rig.filter, &glass.legend.input);
	rig.watch = watch;
	step();
	return 0;
}

static int teardown(void **state) {
	char path[PATH_MAX];
	game_destroy(glass.menu.subjects.game);
	wl_event_loop_destroy(glass.loop);
	menu_finish(&glass.menu);
	configuration_finish(&glass.configuration);
	config_player_path("game", path);
	for (; strlen(path) >= strlen(glass.folder); *strrchr(path, '/') = '\0') {
		remove(path);
	}
	return rig_teardown(state);
}

#define MENU_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

struct targets {
	int count;
	const struct widget *items[256];
};

static void add_target(void *data, const struct widget *widget) {
	struct targets *targets = data;
	targets->items[targets->count++] = widget;
}

static struct targets list_targets(void) {
	struct targets targets = {0};
	sheet_each(&glass.menu.sheet, add_target, &targets);
	sheet_each(&glass.menu.bar, add_target, &targets);
	return targets;
}

static const struct widget *find(const char *name) {
	struct targets targets = list_targets();
	for (int i = 0; i < targets.count; i++) {
		if (strcmp(targets.items[i]->name, name) == 0) {
			return targets.items[i];
		}
	}
	return NULL;
}

static void land_on(int id, const char *name) {
	if (!find(name)) {
		fail_msg("there is no %s", name);
		return;
	}
	struct point at = rect_centre(find(name)->area_px);
	down(id, at.x, at.y);
	pass_ms(60);
}

static void lift(int id) {
	up(id);
	pass_ms(60);
}

static void press(const char *name) {
	land_on(1, name);
	lift(1);
}

static void open_page(const struct page *page) {
	menu_open(&glass.menu, page);
	step();
}

/* The keyboard */

static void a_modifier_lasts_for_one_key_or_gesture_or_is_locked(void **state) {
	open_page(&KEYBOARD_PAGE);
	press("key-Shift_L");
	press("key-a");
	press("key-b");
	expect("Shift+ a+ a- Shift- b+ b-");

	press("key-Control_L");
	tap(640, 200);
	pass_ms(200);
	expect_switches("Ctrl+ L+@640,344 L-@640,344 Ctrl-");

	press("key-Shift_L");
	press("key-Shift_L");
	press("key-a");
	press("key-b");
	press("keyboard-close");
	expect("Shift+ a+ a- b+ b- Shift-");
}

static void a_held_modifier_and_a_held_key_stay_down(void **state) {
	open_page(&KEYBOARD_PAGE);
	land_on(2, "key-Shift_L");
	press("key-a");
	land_on(1, "key-Left");
	pass_ms(2000);
	expect("Shift+ a+ a- Left+");
	lift(1);
	lift(2);
	expect("Left- Shift-");
}

static void a_second_letter_that_overlaps_a_capital_is_small(void **state) {
	open_page(&KEYBOARD_PAGE);
	press("key-Shift_L");
	land_on(1, "key-a");
	land_on(2, "key-l");
	lift(1);
	lift(2);
	expect("Shift+ a+ Shift- l+ a- l-");
}

static void losing_focus_ends_a_latch_for_good(void **state) {
	open_page(&KEYBOARD_PAGE);
	press("key-Shift_L");
	lose_focus(true);
	step();
	lose_focus(false);
	step();
	assert_int_equal(find("key-Shift_L")->look, LOOK_RESTING);
	press("key-a");
	expect_switches("Shift+ Shift- a+ a-");
}

/* Every page on every screen */

static void check_targets(void) {
	const struct screen *screen = &rig.facts.screen;
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	struct targets targets = list_targets();
	assert_true(targets.count > 0);
	for (int i = 0; i < targets.count; i++) {
		struct rect area = targets.items[i]->area_px;
		if (fmin(area.width, area.height) < CONTROL_MIN_MM * screen->px_per_mm ||
			!rect_equal(rect_union(area, output), output)) {
			fail_msg("%s is %gx%g at %g,%g on %gx%g", targets.items[i]->name, area.width,
				area.height, area.x, area.y, output.width, output.height);
		}
		for (int j = 0; j < i; j++) {
			assert_false(rect_overlaps(area, targets.items[j]->area_px));
			assert_string_not_equal(targets.items[i]->name, targets.items[j]->name);
		}
	}
}

/* Leaves the card at the leaf that has it. */
static void press_on_any_leaf(const char *name) {
	for (check_targets(); !find(name); check_targets()) {
		press("menu-next");
	}
	press(name);
}

static void check_keyboard(void) {
	bool seen[KEY_CNT] = {0};
	int count = 0;
	open_page(&KEYBOARD_PAGE);
	for (int leaf = 0; leaf < 8; leaf++) {
		check_targets();
		struct targets targets = list_targets();
		for (int i = 0; i < targets.count; i++) {
			int code = targets.items[i]->index;
			count += code && !seen[code];
			seen[code] = true;
		}
		if (find("keyboard-more")) {
			press("keyboard-more");
		}
	}
	// A PC's 105, less the number pad and the right Super; a small screen has one Shift and Ctrl.
	assert_in_range(count, 85, 87);
}

static void all_targets_are_a_finger_wide_on_the_screen_and_apart(void **state) {
	static const struct screen screens[] = {{.output_px = {800, 480}, .px_per_mm = 6.3},
		{.output_px = {800, 480}, .px_per_mm = 5.2}, {.output_px = {800, 480}, .px_per_mm = 8.5},
		{.output_px = {1280, 720}, .px_per_mm = 10}, {.output_px = {1280, 800}, .px_per_mm = 6.3},
		{.output_px = {800, 1280}, .px_per_mm = 6.3}, {.output_px = {800, 1280}, .px_per_mm = 7.4},
		{.output_px = {720, 1440}, .px_per_mm = 10.5}, {.output_px = {2560, 1600}, .px_per_mm = 12},
		{.output_px = {1920, 1080}, .px_per_mm = 2}};
	struct config_error error;
	configuration_adopt(
		&glass.configuration, config_load(&(struct config_sources){.file = "/dev/null"}, &error));
	for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
		rig.facts.screen.output_px = screens[i].output_px;
		rig.facts.screen.px_per_mm = screens[i].px_per_mm;
		open_page(&MENU_PAGE);
		press_on_any_leaf("menu-mode");
		press_on_any_leaf("value-point");
		for (int topic = 0; topic < PLAYER_TOPIC_COUNT; topic++) {
			for (const struct player_option *option = PLAYER_TOPICS[topic].options; option->key;
				option++) {
				char name[FIELD_KEY_MAX];
				open_page(&SETTINGS_PAGE);
				snprintf(name, sizeof name, "settings-%s", PLAYER_TOPICS[topic].name);
				press_on_any_leaf(name);
				snprintf(name, sizeof name, "setting-%s", option->key);
				if (!option->applies || option->applies(filter_settings(rig.filter))) {
					press_on_any_leaf(name);
					check_targets();
				}
			}
		}
		check_keyboard();
		open_page(&KEY_CHOICE_PAGE);
		check_targets();
		open_page(&LABEL_PAGE);
		check_targets();
		open_page(&EDITOR_PAGE);
		check_targets();
		open_page(NULL);
		glass.builtins = builtin_bit(CODE_MAGNIFIER);
		step();
		check_targets();
		press("magnifier-close");
	}
}

static void every_value_that_is_offered_can_be_set(void **state) {
	for (int topic = 0; topic < PLAYER_TOPIC_COUNT; topic++) {
		for (const struct player_option *option = PLAYER_TOPICS[topic].options; option->key;
			option++) {
			struct offers offers;
			struct offers after;
			option_offers(option, filter_settings(rig.filter), &offers);
			for (int i = 0; i < offers.count; i++) {
				struct config_error error = {0};
				struct config *config = config_with(
					glass.configuration.current, option->key, offers.items[i].value, &error);
				assert_string_equal(error.text, "");
				option_offers(option, &config->settings, &after);
				assert_int_equal(after.current, i);
				config_destroy(config);
			}
		}
	}
}

/* The property */

static int below(int limit) {
	glass.random = glass.random * 6364136223846793005U + 1442695040888963407U;
	return (int)((glass.random >> 33) % (uint64_t)limit);
}

/* At the edge, on a widget, or anywhere. */
static struct point random_place(void) {
	struct targets targets = list_targets();
	int kind = below(10);
	if (kind < 6 && targets.count > 0) {
		const struct widget *widget = targets.items[below(targets.count)];
		// Modifiers are few, and are what stays held.
		for (int tries = 0; tries < 4 && !code_is_modifier((uint16_t)widget->index); tries++) {
			widget = targets.items[below(targets.count)];
		}
		return rect_centre(widget->area_px);
	}
	return (struct point){kind < 8 && below(2) ? below(14) : below(1280), below(800)};
}

static void assert_nothing_held(void) {
	pass_ms(100);
	settle();
	for (int code = 0; code < KEY_CNT; code++) {
		if (rig.down[code]) {
			fail_msg("code %d is still down after: %s", code, rig.switched);
		}
	}
}

static void stir(bool is_down[4]) {
	int id = below(4);
	struct point at = random_place();
	int what = below(40);
	if (what == 0) {
		glass.builtins |= builtin_bit((uint16_t)(CODE_MENU + below(3)));
	} else if (what == 1) {
		lose_focus(!rig.facts.focus_loss && below(2));
	} else if (!is_down[id]) {
		down(id, at.x, at.y);
		is_down[id] = true;
	} else if (what < 12) {
		move(id, at.x, at.y);
	} else {
		(what == 12 ? cancel : up)(id);
		is_down[id] = false;
	}
	// Now and then several things happen before a step.
	if (below(5)) {
		pass_ms(below(8) ? below(100) : 700);
	}
}

static void one_touch_reaches_one_side(void) {
	struct point at = random_place();
	pass_ms(700);
	settle();
	glass.reached_us = glass.reached_game = false;
	down(1, at.x, at.y);
	pass_ms(below(4) ? 60 : 700);
	if (below(2)) {
		move(1, fmin(1279, at.x + below(200)), at.y);
	}
	lift(1);
	settle();
	// A bound gesture is the game's until it has been recognised.
	bool is_bound = false;
	for (int i = 0; i < BIND_COUNT; i++) {
		is_bound = is_bound || chord_last(&filter_settings(rig.filter)->bind[i].chord) == CODE_MENU;
	}
	assert_false(glass.reached_us && glass.reached_game && !is_bound);
}

static void whatever_opens_under_whatever_fingers_nothing_stays_held(void **state) {
	static const struct page *const pages[] = {
		NULL, &MENU_PAGE, &SETTINGS_PAGE, &KEYBOARD_PAGE, &KEYBOARD_PAGE, &EDITOR_PAGE};
	for (uint64_t seed = 1; seed <= 120; seed++) {
		bool is_down[4] = {0};
		glass.random = seed;
		draw_at(below(2) ? 60 : 10);
		open_page(pages[seed % 6]);
		for (int i = 0; i < 50; i++) {
			stir(is_down);
		}
		lose_focus(false);
		if (below(2)) {
			open_page(NULL);
			open_page(&MENU_PAGE);
			assert_nothing_held();
			assert_false(filter_status(rig.filter).edge_scrolling);
		}
		for (int id = 0; id < 4; id++) {
			up(id);
		}
		for (int i = 0; i < 4; i++) {
			one_touch_reaches_one_side();
		}
		// Latches are meant to stay, until the keyboard or the controls go.
		open_page(NULL);
		open_page(&KEYBOARD_PAGE);
		pass_ms(2000);
		assert_nothing_held();
		assert_int_equal(glass.menu.sheet.finger_count + glass.menu.bar.finger_count, 0);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		MENU_TEST(a_modifier_lasts_for_one_key_or_gesture_or_is_locked),
		MENU_TEST(a_held_modifier_and_a_held_key_stay_down),
		MENU_TEST(a_second_letter_that_overlaps_a_capital_is_small),
		MENU_TEST(losing_focus_ends_a_latch_for_good),
		MENU_TEST(all_targets_are_a_finger_wide_on_the_screen_and_apart),
		MENU_TEST(every_value_that_is_offered_can_be_set),
		MENU_TEST(whatever_opens_under_whatever_fingers_nothing_stays_held),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
