/* The menu and its pages under fingers. */
#include <math.h>

#include "core/input/layout.h"
#include "glass.h"
#include "panel/pages/options.h"
#include "panel/pages/pages.h"

static uint64_t chance;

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
	expect_switches("Ctrl+ L+@640,200 L-@640,200 Ctrl-");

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

/* Ending the game */

static void only_a_second_separate_tap_ends_the_game(void **state) {
	static const char *const names[] = {"menu-restart", "menu-quit"};
	for (int i = 0; i < 2; i++) {
		open_page(&MENU_PAGE);
		land_on(1, names[i]);
		land_on(2, names[i]);
		lift(1);
		pass_ms(400);
		lift(2);
		open_page(&MENU_PAGE);
		for (int tap = 0; tap < 5; tap++) {
			press(names[i]);
			pass_ms(40);
		}
		assert_int_equal(glass.restart_count + glass.request_counts[REQUEST_QUIT], i);
		pass_ms(300);
		press(names[i]);
		pass_ms(200);
		assert_int_equal(glass.restart_count + glass.request_counts[REQUEST_QUIT], i + 1);
	}
}

/* Every page on every screen */

static void check_targets(void) {
	const struct screen *screen = &rig.facts.screen;
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	struct targets targets = list_targets();
	assert_true(targets.count > 0);
	for (int i = 0; i < targets.count; i++) {
		struct rect area = targets.items[i]->widget.area_px;
		if (fmin(area.width, area.height) < CONTROL_MIN_MM * screen->px_per_mm ||
			!rect_equal(rect_union(area, output), output)) {
			fail_msg("%s is %gx%g at %g,%g on %gx%g", targets.items[i]->full_name, area.width,
				area.height, area.x, area.y, output.width, output.height);
		}
		for (int j = 0; j < i; j++) {
			if (rect_overlaps(area, targets.items[j]->widget.area_px)) {
				fail_msg("%s lies on %s on %gx%g", targets.items[i]->full_name,
					targets.items[j]->full_name, output.width, output.height);
			}
			assert_string_not_equal(targets.items[i]->full_name, targets.items[j]->full_name);
		}
	}
}

static void check_keyboard(void) {
	bool seen[KEY_CNT] = {0};
	int count = 0;
	open_page(&KEYBOARD_PAGE);
	for (int leaf = 0; leaf < 8; leaf++) {
		check_targets();
		struct targets targets = list_targets();
		for (int i = 0; i < targets.count; i++) {
			int code = targets.items[i]->widget.index;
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

static const struct screen SCREENS[] = {{.output_px = {800, 480}, .px_per_mm = 6.3},
	{.output_px = {800, 480}, .px_per_mm = 5.2}, {.output_px = {800, 480}, .px_per_mm = 8.5},
	{.output_px = {1280, 720}, .px_per_mm = 10}, {.output_px = {1280, 800}, .px_per_mm = 6.3},
	{.output_px = {800, 1280}, .px_per_mm = 6.3}, {.output_px = {800, 1280}, .px_per_mm = 7.4},
	{.output_px = {720, 1440}, .px_per_mm = 10.5}, {.output_px = {2560, 1600}, .px_per_mm = 12},
	{.output_px = {1920, 1080}, .px_per_mm = 2}};

static void all_targets_are_a_finger_wide_on_the_screen_and_apart(void **state) {
	use_profile("rts");
	for (size_t i = 0; i < sizeof SCREENS / sizeof *SCREENS; i++) {
		rig.facts.screen.output_px = SCREENS[i].output_px;
		rig.facts.screen.px_per_mm = SCREENS[i].px_per_mm;
		tour(check_targets);
		check_keyboard();
		set("overlay.keyboard", "floating");
		check_keyboard();
		set("overlay.keyboard", "docked");
	}
}

static struct rect area_px(enum slot slot) {
	struct rect area = sheet_area_px(&glass.open_pages.stacks[slot].sheet, false);
	assert_false(rect_empty(area));
	return area;
}

static void a_message_lies_clear_of_a_notice(void **state) {
	const struct control_settings restart = {
		.anchor = ANCHOR_CENTRE, .width = {.value = 48}, .height = {.value = 16}};
	glass.shared.state.has_message = true;
	glass.shared.state.message.gauge = GAUGE_COUNT;
	for (size_t i = 0; i < sizeof SCREENS / sizeof *SCREENS; i++) {
		rig.facts.screen.output_px = SCREENS[i].output_px;
		rig.facts.screen.px_per_mm = SCREENS[i].px_per_mm;
		glass.shared.state.restart_px = layout_control(&restart, &rig.facts.screen);
		step();
		assert_false(rect_overlaps(area_px(SLOT_MESSAGE), area_px(SLOT_NOTICE)));
	}
}

static void every_value_that_is_offered_can_be_set(void **state) {
	for (int topic = 0; topic < PLAYER_TOPIC_COUNT; topic++) {
		for (const struct player_option *option = PLAYER_TOPICS[topic].options; option->key;
			option++) {
			struct offers offers;
			struct offers after;
			set("touch.mode", strcmp(option->key, "bind.tap_drag") == 0 ? "trackpad" : "point");
			option_offers(option, filter_settings(rig.filter), &offers);
			for (int i = 0; i < offers.count; i++) {
				struct config_error error = {0};
				struct outcome outcome = {0};
				option_take(option, filter_settings(rig.filter), offers.items[i].value, &outcome);
				struct config *config =
					config_setting(outcome.changes[0].key, outcome.changes[0].value, &error);
				assert_string_equal(error.text, "");
				option_offers(option, &config->settings, &after);
				assert_string_equal(after.items[after.current].value, offers.items[i].value);
				config_destroy(config);
				g_free(outcome.changes);
			}
		}
	}
}

/* The property */

static int below(int limit) {
	chance = chance * 6364136223846793005U + 1442695040888963407U;
	return (int)((chance >> 33) % (uint64_t)limit);
}

/* At the edge, on a widget, or anywhere. */
static struct point random_place(void) {
	struct targets targets = list_targets();
	int kind = below(10);
	if (kind < 6 && targets.count > 0) {
		const struct widget *widget = &targets.items[below(targets.count)]->widget;
		// Modifiers are few, and are what stays held.
		for (int tries = 0; tries < 4 && !code_is_modifier((uint16_t)widget->index); tries++) {
			widget = &targets.items[below(targets.count)]->widget;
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
		chance = seed;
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
		assert_int_equal(glass.open_pages.stacks[SLOT_PAGE].sheet.fingers->len +
				glass.open_pages.stacks[SLOT_BAR].sheet.fingers->len,
			0);
	}
}

/* What the pages say */

/* The page's widget with that label, or NULL. */
static const struct widget *labelled(enum slot slot, const char *label) {
	const struct sheet *sheet = &glass.open_pages.stacks[slot].sheet;
	for (int i = 0; i < sheet_count(sheet); i++) {
		if (strcmp(sheet_at(sheet, i)->label, label) == 0) {
			return &sheet_at(sheet, i)->widget;
		}
	}
	return NULL;
}

static void every_learnt_row_shows_its_values(void **state) {
	g_strlcpy(glass.shared.learnt, "pan.step_x_px=40\npan.step_y_px=30\nfit.offer=false\n",
		sizeof glass.shared.learnt);
	open_page(&LEARNT_PAGE);
	assert_string_equal(labelled(SLOT_PAGE, "How far the map moves")->detail, "40, 30");
	assert_string_equal(labelled(SLOT_PAGE, "Whether to ask about the map")->detail, "No");
}

static void no_two_tiles_share_an_icon_or_a_label(void **state) {
	static const struct page *const pages[] = {&MENU_PAGE, &SETTINGS_PAGE, &TROUBLE_PAGE};
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t page = 0; page < G_N_ELEMENTS(pages); page++) {
		open_page(pages[page]);
		struct targets targets = list_targets();
		for (int i = 0; i < targets.count; i++) {
			const struct widget *tile = &targets.items[i]->widget;
			if (tile->label[0] && tile->icon) {
				assert_true(g_hash_table_add(seen, g_strdup(tile->label)));
				assert_true(g_hash_table_add(seen, g_strdup_printf("%d", tile->icon)));
			}
		}
	}
	assert_true(g_hash_table_size(seen) >= 2 * 22);
}

static void only_a_number_has_a_bar(void **state) {
	open_page(&SETTINGS_PAGE);
	press("settings-zoom");
	assert_false(rect_empty(find("setting-speed.zoom")->gauge));
	assert_true(rect_empty(find("setting-bind.pinch_out")->gauge));
}

static void the_legend_shows_shortcuts_only_with_a_keyboard(void **state) {
	const char *keys = "Ctrl+Shift+F1";
	open_page(&LEGEND_PAGE);
	assert_null(labelled(SLOT_PAGE, keys));
	glass.shared.state.has_keyboard = true;
	step();
	assert_non_null(labelled(SLOT_PAGE, keys));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GLASS_TEST(every_learnt_row_shows_its_values),
		GLASS_TEST(no_two_tiles_share_an_icon_or_a_label),
		GLASS_TEST(only_a_number_has_a_bar),
		GLASS_TEST(the_legend_shows_shortcuts_only_with_a_keyboard),
		GLASS_TEST(a_modifier_lasts_for_one_key_or_gesture_or_is_locked),
		GLASS_TEST(a_held_modifier_and_a_held_key_stay_down),
		GLASS_TEST(a_second_letter_that_overlaps_a_capital_is_small),
		GLASS_TEST(losing_focus_ends_a_latch_for_good),
		GLASS_TEST(only_a_second_separate_tap_ends_the_game),
		GLASS_TEST(all_targets_are_a_finger_wide_on_the_screen_and_apart),
		GLASS_TEST(a_message_lies_clear_of_a_notice),
		GLASS_TEST(every_value_that_is_offered_can_be_set),
		GLASS_TEST(whatever_opens_under_whatever_fingers_nothing_stays_held),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
