/* Our words in each language, the legend, and text that must stay readable. */
#include "glass.h"
#include "panel/base/language.h"
#include "panel/base/text.h"
#include "panel/pages/legend_rows.h"
#include "panel/pages/pages.h"

static void a_phrase_keeps_its_numbers_and_other_text_stays_as_it_is(void **state) {
	char text[WIDGET_TEXT_MAX];
	language_choose("de");
	translate_phrase("9% left", text, sizeof text);
	assert_string_equal(text, "Noch 9 %");
	translate_phrase("2 of 11", text, sizeof text);
	assert_string_equal(text, "2 von 11");
	translate_phrase("Level 3 # %s", text, sizeof text);
	assert_string_equal(text, "Level 3 # %s");
	language_choose("de_AT");
	assert_string_equal(language_code(), "de");
	language_choose("tlh");
	assert_string_equal(translate("Menu"), "Menu");
}

static void arabic_lays_out_from_the_right_but_for_the_keyboard(void **state) {
	language_choose("ar");
	open_page(&SETTINGS_PAGE);
	assert_true(find("menu-back")->area_px.x > find("menu-close")->area_px.x);
	assert_true(find("settings-map")->area_px.x > find("settings-zoom")->area_px.x);
	assert_int_equal(find("menu-back")->icon, ICON_ARROW_RIGHT);
	open_page(&KEY_CHOICE_PAGE);
	assert_true(find("key-q")->area_px.x < find("key-p")->area_px.x);
	assert_int_equal(find("key-Left")->icon, ICON_ARROW_LEFT);
}

static struct text fitted(const char *string, double width_px, double height_px) {
	struct type type = {.font = "sans-serif", .size_px = 20, .least_px = 12};
	struct text text = text_fit(string, type, (struct size){width_px, height_px});
	assert_int_equal(pango_layout_get_unknown_glyphs_count(text.layout), 0);
	assert_true(text.size_px.width <= width_px + 1 && text.size_px.height <= height_px);
	g_object_unref(text.layout);
	return text;
}

static void a_long_label_wraps_then_shrinks_a_little_and_then_is_cut(void **state) {
	struct text text = fitted("Build a new barracks", 130, 60);
	assert_true(text.type_px == 20 && text.size_px.height > 40 && !text.is_cut);
	text = fitted("Build a new barracks", 160, 26);
	assert_true(text.type_px < 20 && !text.is_cut);
	const char *const long_ones[] = {"Donaudampfschifffahrtsgesellschaft",
		"新しい兵舎を建設して兵士を訓練する", "ابنِ ثكنة جديدة ودرّب الجنود فيها الآن"};
	for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++) {
		text = fitted(long_ones[i], 50, 32);
		assert_true(text.type_px == 12 && text.is_cut);
	}
}

static int cut_count;

/* It paints into one pixel. The system's names for layouts are not our words. */
static void count_cut_words(void) {
	cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
	cairo_t *cairo = cairo_create(image);
	for (enum slot slot = 0; slot < SLOT_COUNT && !find("value-default"); slot++) {
		const struct sheet *sheet = &glass.open_pages.stacks[slot].sheet;
		for (int i = 0; i < sheet_count(sheet); i++) {
			const struct widget *widget = &sheet_at(sheet, i)->widget;
			if (!widget_paint(cairo, widget, &glass.context)) {
				print_error("%s: cut: %s | %s\n", language_code(), widget->label, widget->detail);
				cut_count++;
			}
		}
	}
	cairo_destroy(cairo);
	cairo_surface_destroy(image);
}

static void none_of_our_words_is_cut_on_a_small_screen(void **state) {
	static const char *const languages[] = {"en", "de", "fr", "es", "ja", "ar"};
	rig.facts.screen.output_px = (struct size){800, 480};
	rig.facts.screen.px_per_mm = 5.2;
	for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
		language_choose(languages[i]);
		assert_string_equal(language_code(), languages[i]);
		tour(count_cut_words);
		glass.shared.state.legend_open = true;
		step();
		count_cut_words();
		glass.shared.state.legend_open = false;
	}
	assert_int_equal(cut_count, 0);
}

/* The legend */

static const struct legend_row *row_of(const char *input) {
	static const struct legend_row none;
	static struct legend legend;
	step();
	legend_fill(&legend, &glass.context);
	for (int i = 0; i < legend.row_count; i++) {
		if (strcmp(legend.rows[i].input, input) == 0) {
			return &legend.rows[i];
		}
	}
	return &none;
}

static const char *legend_says(const char *input) {
	return row_of(input)->effect;
}

static void the_legend_follows_the_live_bindings(void **state) {
	assert_string_equal(legend_says("Long press"), "Right click");
	assert_string_equal(legend_says("Two-finger tap"), "");
	assert_string_equal(legend_says("Ctrl+Shift+F4"), "");
	set("bind.two_finger_tap", "ctrl+z");
	set("bind.drag", "shift+button-middle");
	set("shortcut.legend_alt", "F12");
	filter_hold(rig.filter, HOLD_EDGE_SCROLL, true, rig.now_us);
	assert_string_equal(legend_says("Two-finger tap"), "Ctrl+z");
	assert_string_equal(legend_says("Drag"), "Shift+Middle drag");
	assert_string_equal(legend_says("Ctrl+Shift+F1 or F12"), "Show or hide this legend");
	assert_string_equal(legend_says("Drag and hold at an edge"), "Scroll (paused: hold)");
	set("touch.mode", "look");
	assert_string_equal(legend_says("Drag"), "");
	assert_string_equal(legend_says("Drag and hold at an edge"), "Off");
}

static void a_games_own_words_go_with_their_action(void **state) {
	assert_string_equal(row_of("Long press")->words, "More choices");
	set("words.button-right.press", "Give an order");
	set("words.button-left.drag", "Select several");
	assert_string_equal(row_of("Long press")->words, "Give an order");
	assert_string_equal(row_of("Drag")->words, "Select several");
	assert_string_equal(row_of("Tap")->words, "Choose");
	set("bind.long_press", "Ctrl+z");
	set("bind.two_finger_tap", "button-right");
	assert_string_equal(row_of("Long press")->words, "Ctrl+z");
	assert_string_equal(row_of("Two-finger tap")->words, "Give an order");
	assert_int_equal(row_of("Two-finger tap")->picture, PICTURE_TWO_TAP);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GLASS_TEST(a_phrase_keeps_its_numbers_and_other_text_stays_as_it_is),
		GLASS_TEST(arabic_lays_out_from_the_right_but_for_the_keyboard),
		GLASS_TEST(a_long_label_wraps_then_shrinks_a_little_and_then_is_cut),
		GLASS_TEST(none_of_our_words_is_cut_on_a_small_screen),
		GLASS_TEST(the_legend_follows_the_live_bindings),
		GLASS_TEST(a_games_own_words_go_with_their_action),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
