#include "ui/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "config/value.h"

#define WORDS(...) .wordings = ((const struct wording[]){__VA_ARGS__, {0}})
#define OPTIONS(...) .options = ((const struct player_option[]){__VA_ARGS__, {0}})
#define SAY(text, words) {.value = (text), .label = (words)}
#define TELL(text, words, more) {.value = (text), .label = (words), .detail = (more)}

static bool pans_with_button(const struct settings *settings) {
	return settings->pan.style == PAN_DRAG || settings->pan.style == PAN_STEPS;
}

static bool pans_in_steps(const struct settings *settings) {
	return !pans_with_button(settings);
}

static bool pans_by_clicks(const struct settings *settings) {
	return settings->pan.style == PAN_RECENTRE;
}

static const struct wording BUTTONS[] = {SAY("button-right", "Right button"),
	SAY("button-middle", "Middle button"), SAY("button-left", "Left button"), {0}};

static const struct wording CLICKS[] = {SAY("none", "Nothing"), SAY("button-right", "Right click"),
	SAY("button-middle", "Middle click"), SAY("button-left", "Left click"),
	SAY("Shift+button-left", "Shift and click"), SAY("Ctrl+button-left", "Ctrl and click"),
	SAY("Escape", "Esc"), SAY("Return", "Enter"), SAY("space", "Space"), SAY("menu", "This menu"),
	SAY("keyboard", "Keyboard"), SAY("magnifier", "Magnifier"), {0}};

static const struct wording ZOOMS[] = {SAY("wheel-up", "Wheel up"), SAY("wheel-down", "Wheel down"),
	SAY("plus", "+ key"), SAY("minus", "− key"), SAY("Prior", "Page Up"), SAY("Next", "Page Down"),
	SAY("none", "Nothing"), {0}};

const struct player_option MODE_OPTION = {.key = "touch.mode",
	.label = "Touch mode",
	WORDS(TELL("point", "Point", "Tap to click, drag to select"),
		TELL("direct", "Direct", "The button is down while the finger is"),
		TELL("hover", "Hover", "One finger only moves the pointer"),
		TELL("trackpad", "Trackpad", "Slide anywhere, as on a laptop"),
		TELL("look", "Look", "Swipe to turn, as in a shooter"))};

const struct player_topic PLAYER_TOPICS[PLAYER_TOPIC_COUNT] = {
	{.name = "map",
		.label = "Map",
		.icon = ICON_MAP,
		OPTIONS({.key = "pan.style",
					.label = "Two fingers move the map",
					WORDS(TELL("drag", "By dragging", "Holds a mouse button and moves"),
						TELL("steps", "By nudging", "For games that pin the pointer in a drag"),
						TELL("keys", "With keys", "Presses the arrow keys"),
						TELL("edges", "At the edges", "Takes the pointer to the screen's edge"),
						TELL("taps", "With taps of keys",
							"For games that speed up while a key is held"),
						TELL("wheel", "With the wheel", "Turns it up, down and sideways"),
						TELL("recentre", "By clicking", "For games that centre on a click"))},
			{.key = "pan.button",
				.label = "Holding",
				.wordings = BUTTONS,
				.applies = pans_with_button},
			{.key = "pan.button",
				.label = "Clicking",
				.wordings = BUTTONS,
				.applies = pans_by_clicks},
			{.key = "pan.invert",
				.label = "Direction",
				WORDS(SAY("false", "Normal"), SAY("true", "Reversed"))},
			{.key = "pan.gain", .label = "Speed", .step = 0.25, .applies = pans_with_button},
			{.key = "speed.pan", .label = "Speed", .step = 0.25, .applies = pans_in_steps},
			{.key = "pan.inertia_ms",
				.label = "After a flick",
				WORDS(
					SAY("0", "Stops"), SAY("250", "Glides a little"), SAY("600", "Glides far"))})},
	{.name = "zoom",
		.label = "Zoom",
		.icon = ICON_LARGER,
		OPTIONS({.key = "speed.zoom", .label = "Zoom speed", .step = 0.25},
			{.key = "bind.pinch_out", .label = "Spreading two fingers", .wordings = ZOOMS},
			{.key = "bind.pinch_in", .label = "Closing two fingers", .wordings = ZOOMS})},
	{.name = "taps",
		.label = "Taps",
		.icon = ICON_FINGER,
		OPTIONS({.key = "bind.long_press", .label = "Long press", .wordings = CLICKS},
			{.key = "touch.long_press_ms",
				.label = "A long press takes",
				WORDS(SAY("300", "0.3 s"), SAY("400", "0.4 s"), SAY("600", "0.6 s"),
					SAY("800", "0.8 s"), SAY("1200", "1.2 s"))},
			{.key = "bind.two_finger_tap", .label = "Two-finger tap", .wordings = CLICKS},
			{.key = "bind.three_finger_tap", .label = "Three-finger tap", .wordings = CLICKS})},
	{.name = "picture",
		.label = "Picture",
		.icon = ICON_PICTURE,
		OPTIONS({.key = "picture.size",
					.label = "Size of the game",
					WORDS(SAY("640x480", "640 × 480"), SAY("800x500", "800 × 500"),
						SAY("800x600", "800 × 600"), SAY("960x600", "960 × 600"),
						SAY("1024x640", "1024 × 640"), SAY("1024x768", "1024 × 768"),
						SAY("1280x720", "1280 × 720"), SAY("1280x800", "1280 × 800"),
						SAY("1920x1080", "1920 × 1080"), SAY("auto", "The screen's"))},
			{.key = "picture.scaling",
				.label = "Scaling",
				WORDS(TELL("fit", "Fit", "As large as its shape allows"),
					TELL("integer", "Whole pixels", "Twice, three times, and so on"),
					TELL("stretch", "Stretch", "Fills the screen"))},
			{.key = "picture.filter",
				.label = "Pixels",
				WORDS(SAY("linear", "Smooth"), SAY("nearest", "Sharp"))})},
	{.name = "controls",
		.label = "Controls",
		.icon = ICON_BUTTONS,
		OPTIONS({.key = "overlay.place",
					.label = "Controls lie",
					WORDS(SAY("over", "Over the picture"), SAY("beside", "Beside the picture"))},
			{.key = "overlay.opacity", .label = "Opacity", .step = 0.1},
			{.key = "overlay.fade_s",
				.label = "When unused",
				WORDS(SAY("0", "Stay"), SAY("2", "Fade after 2 s"), SAY("5", "Fade after 5 s"),
					SAY("15", "Fade after 15 s"))},
			{.key = "overlay.slide",
				.label = "A sliding finger",
				WORDS(SAY("false", "Keeps its button"), SAY("true", "Takes the next one"))})},
	// With "us" behind a script that is not Latin, bindings to letters still find their keys.
	{.name = "keyboard",
		.label = "Keyboard",
		.icon = ICON_GLOBE,
		OPTIONS({.key = "keyboard.layout",
			.label = "Keyboard layout",
			.clears = "keyboard.variant",
			WORDS(SAY("", "Default"), SAY("us", "English (US)"), SAY("gb", "English (UK)"),
				SAY("de", "Deutsch"), SAY("es", "Español"), SAY("fr", "Français"),
				SAY("it", "Italiano"), SAY("pt", "Português"), SAY("br", "Português (BR)"),
				SAY("pl", "Polski"), SAY("cz", "Čeština"), SAY("se", "Svenska"),
				SAY("tr", "Türkçe"), SAY("gr,us", "Ελληνικά"), SAY("ru,us", "Русский"),
				SAY("ua,us", "Українська"))})},
};

static void offer(struct offers *offers, const struct player_option *option, const char *value) {
	struct offer *item = &offers->items[offers->count++];
	*item = (struct offer){0};
	snprintf(item->value, sizeof item->value, "%.63s", value);
	snprintf(item->label, sizeof item->label, "%.63s", value);
	if (option->step > 0) {
		snprintf(item->label, sizeof item->label, "%.0f%%", 100 * strtod(value, NULL));
	}
	for (const struct wording *words = option->wordings; words && words->value; words++) {
		if (strcmp(words->value, value) == 0) {
			snprintf(item->label, sizeof item->label, "%s", words->label);
			item->detail = words->detail;
		}
	}
}

static void offer_usual(
	struct offers *offers, const struct player_option *option, const struct setting *setting) {
	if (setting->type == VALUE_CHOICE) {
		for (const char *const *choice = setting->choices; *choice; choice++) {
			offer(offers, option, *choice);
		}
	} else if (option->step > 0) {
		long last = lround((setting->max - setting->min) / option->step);
		for (int i = 0; i <= last && i < OFFERS_MAX - 1; i++) {
			char value[32];
			snprintf(value, sizeof value, "%g", setting->min + i * option->step);
			offer(offers, option, value);
		}
	} else {
		for (const struct wording *words = option->wordings; words->value; words++) {
			offer(offers, option, words->value);
		}
	}
}

void option_offers(
	const struct player_option *option, const struct settings *settings, struct offers *offers) {
	struct field field;
	struct config_error error;
	if (!table_find(settings, option->key, false, &field, &error)) {
		abort();
	}
	char current[VALUE_TEXT_MAX];
	value_format(field.setting, field.value, current);
	offers->count = 0;
	offer_usual(offers, option, field.setting);
	for (offers->current = 0; offers->current < offers->count; offers->current++) {
		if (strcmp(offers->items[offers->current].value, current) == 0) {
			return;
		}
	}
	// A value from a file goes last or, if it is a number, in its order.
	offer(offers, option, current);
	bool is_number = field.setting->type == VALUE_INT || field.setting->type == VALUE_REAL;
	for (struct offer *item = &offers->items[offers->current];
		is_number && item > offers->items && strtod(item[-1].value, NULL) > strtod(current, NULL);
		item--) {
		struct offer larger = item[-1];
		item[-1] = *item;
		*item = larger;
		offers->current--;
	}
}
