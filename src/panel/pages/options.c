#include "panel/pages/options.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "panel/base/language.h"
#include "panel/pages/layouts.h"

#define WORDS(...) .wordings = ((const struct wording[]){__VA_ARGS__, {0}})
#define OPTIONS(...) .options = ((const struct player_option[]){__VA_ARGS__, {0}})
#define SAY(text, words) {.value = (text), .label = (words)}
#define TELL(text, words, more) {.value = (text), .label = (words), .detail = (more)}

static bool pans_with_button(const struct settings *settings) {
	return settings->pan.style == PAN_DRAG || settings->pan.style == PAN_STEPS ||
		settings->pan.style == PAN_JOYSTICK;
}

static bool pans_in_steps(const struct settings *settings) {
	return !pans_with_button(settings);
}

static bool pans_by_clicks(const struct settings *settings) {
	return settings->pan.style == PAN_RECENTRE;
}

static bool is_trackpad(const struct settings *settings) {
	return settings->touch.mode == MODE_TRACKPAD;
}

static bool has_layout(const struct settings *settings) {
	return settings->keyboard.layout[0] != '\0';
}

static const struct wording BUTTONS[] = {SAY("button-right", N_("Right button")),
	SAY("button-middle", N_("Middle button")), SAY("button-left", N_("Left button")), {0}};

static const struct wording CLICKS[] = {SAY("none", N_("Nothing")),
	SAY("button-right", N_("Right click")), SAY("button-middle", N_("Middle click")),
	SAY("button-left", N_("Left click")), SAY("Shift+button-left", N_("Shift and click")),
	SAY("Ctrl+button-left", N_("Ctrl and click")), SAY("Escape", "Esc"), SAY("Return", N_("Enter")),
	SAY("space", N_("Space")), SAY("menu", N_("This menu")), SAY("keyboard", N_("Keyboard")),
	SAY("magnifier", N_("Magnifier")), {0}};

static const struct wording ZOOMS[] = {SAY("wheel-up", N_("Wheel up")),
	SAY("wheel-down", N_("Wheel down")), SAY("plus", N_("+ key")), SAY("minus", N_("− key")),
	SAY("Prior", N_("Page Up")), SAY("Next", N_("Page Down")),
	SAY("enlarge", N_("Enlarge the picture")), SAY("shrink", N_("Shrink the picture")),
	SAY("none", N_("Nothing")), {0}};

static const struct wording DRAGS[] = {SAY("none", N_("Nothing")),
	SAY("button-left", N_("Left button")), SAY("button-right", N_("Right button")),
	SAY("button-middle", N_("Middle button")), SAY("pan", N_("Move the map")),
	SAY("scroll", N_("Scroll a list")), SAY("hover", N_("Just look")), {0}};

static const struct wording TURNS[] = {SAY("none", N_("Nothing")), SAY("Left", "←"),
	SAY("Right", "→"), SAY("Up", "↑"), SAY("Down", "↓"), SAY("Prior", N_("Page Up")),
	SAY("Next", N_("Page Down")), SAY("wheel-up", N_("Wheel up")),
	SAY("wheel-down", N_("Wheel down")), {0}};

static const struct wording CANCELS[] = {
	SAY("none", N_("Nothing")), SAY("Escape", "Esc"), SAY("button-right", N_("Right click")), {0}};

/* A picture that has been enlarged must be able to shrink again. */
static void take_spread(
	struct outcome *outcome, const struct settings *settings, const char *value) {
	outcome_set(outcome, "bind.pinch_out", value);
	if (strcmp(value, "enlarge") == 0) {
		outcome_set(outcome, "bind.pinch_in", "shrink");
	}
}

#define BINDING(name, words, choices) {.key = "bind." name, .label = (words), .wordings = (choices)}

static const struct wording MODES[] = {
	TELL("point", N_("Point"), N_("Tap to click, drag to select")),
	TELL("direct", N_("Direct"), N_("The button is down while the finger is")),
	TELL("hover", N_("Hover"), N_("One finger only moves the pointer")),
	TELL("trackpad", N_("Trackpad"), N_("Slide anywhere, as on a laptop")),
	TELL("look", N_("Look"), N_("Swipe to turn, as in a shooter")), {0}};

const struct player_topic PLAYER_TOPICS[PLAYER_TOPIC_COUNT] = {
	{.name = "map",
		.label = N_("Moving the map"),
		.icon = ICON_MAP,
		OPTIONS(
			{.key = "pan.style",
				.label = N_("Two fingers move the map"),
				WORDS(TELL("drag", N_("By dragging"), N_("Holds a mouse button and moves")),
					TELL("steps", N_("By nudging"), N_("For games that pin the pointer in a drag")),
					TELL("keys", N_("With keys"), N_("Presses the arrow keys")),
					TELL("edges", N_("At the edges"), N_("Takes the pointer to the screen's edge")),
					TELL("taps", N_("With taps of keys"),
						N_("For games that speed up while a key is held")),
					TELL("wheel", N_("With the wheel"), N_("Turns it up, down and sideways")),
					TELL("joystick", N_("As with a stick"),
						N_("For games that scroll on while a button is held")),
					TELL("recentre", N_("By clicking"), N_("For games that centre on a click")))},
			{.key = "pan.button",
				.label = N_("Holding"),
				.wordings = BUTTONS,
				.applies = pans_with_button},
			{.key = "pan.button",
				.label = N_("Clicking"),
				.wordings = BUTTONS,
				.applies = pans_by_clicks},
			{.key = "pan.invert",
				.label = N_("Direction"),
				WORDS(SAY("false", N_("Normal")), SAY("true", N_("Reversed")))},
			{.key = "pan.gain", .label = N_("Speed"), .step = 0.25, .applies = pans_with_button},
			{.key = "speed.pan", .label = N_("Speed"), .step = 0.25, .applies = pans_in_steps},
			{.key = "pan.inertia_ms",
				.label = N_("After a flick"),
				WORDS(SAY("0", N_("Stops")), SAY("250", N_("Glides a little")),
					SAY("600", N_("Glides far")))})},
	{.name = "zoom",
		.label = N_("Zooming"),
		.icon = ICON_LARGER,
		OPTIONS({.key = "speed.zoom", .label = N_("Zoom speed"), .step = 0.25},
			{.key = "bind.pinch_out",
				.label = N_("Spreading two fingers"),
				.wordings = ZOOMS,
				.take = take_spread},
			{.key = "bind.pinch_in", .label = N_("Closing two fingers"), .wordings = ZOOMS})},
	{.name = "taps",
		.label = N_("Taps and clicks"),
		.icon = ICON_FINGER,
		OPTIONS({.key = "touch.mode", .label = N_("One finger"), .wordings = MODES},
			{.key = "bind.long_press", .label = N_("Long press"), .wordings = CLICKS},
			{.key = "touch.long_press_ms",
				.label = N_("A long press takes"),
				WORDS(SAY("300", "0.3 s"), SAY("400", "0.4 s"), SAY("600", "0.6 s"),
					SAY("800", "0.8 s"), SAY("1200", "1.2 s"))},
			{.key = "bind.two_finger_tap", .label = N_("Two-finger tap"), .wordings = CLICKS},
			{.key = "bind.three_finger_tap", .label = N_("Three-finger tap"), .wordings = CLICKS})},
	{.name = "gestures",
		.label = N_("More gestures"),
		.icon = ICON_TWIST,
		OPTIONS({.key = "menu.side",
					.label = N_("The menu's edge"),
					.needs_desktop = true,
					WORDS(SAY("left", N_("Left edge")), SAY("right", N_("Right edge")),
						SAY("top", N_("Top edge")), SAY("bottom", N_("Bottom edge")))},
			BINDING("twist_left", N_("Twist to the left"), TURNS),
			BINDING("twist_right", N_("Twist to the right"), TURNS),
			BINDING("tilt_up", N_("Three fingers up"), TURNS),
			BINDING("tilt_down", N_("Three fingers down"), TURNS),
			{.key = "speed.rotate", .label = N_("Speed of turning"), .step = 0.25},
			BINDING("tap", N_("Tap"), CLICKS), BINDING("drag", N_("Slide"), DRAGS),
			BINDING("cancel_drag", N_("Add a finger while you slide"), CANCELS),
			BINDING("hold_drag", N_("Hold, then slide"), DRAGS),
			{.key = "bind.tap_drag",
				.label = N_("Tap, then slide"),
				.wordings = DRAGS,
				.applies = is_trackpad},
			BINDING("two_finger_drag", N_("Slide two fingers"), DRAGS),
			BINDING("lift_one_drag", N_("Two down, lift one, slide"), DRAGS),
			BINDING("three_finger_drag", N_("Slide three fingers"), DRAGS),
			BINDING("pen_tip", N_("The pen's tip"), DRAGS),
			BINDING("pen_eraser", N_("The pen's eraser"), DRAGS),
			BINDING("pen_button1", N_("The pen's first button"), DRAGS),
			BINDING("pen_button2", N_("The pen's second button"), DRAGS))},
	{.name = "picture",
		.label = N_("Picture"),
		.icon = ICON_PICTURE,
		OPTIONS({.key = "picture.size",
					.label = N_("Size of the game"),
					WORDS(SAY("640x480", "640 × 480"), SAY("800x500", "800 × 500"),
						SAY("800x600", "800 × 600"), SAY("960x600", "960 × 600"),
						SAY("1024x640", "1024 × 640"), SAY("1024x768", "1024 × 768"),
						SAY("1280x720", "1280 × 720"), SAY("1280x800", "1280 × 800"),
						SAY("1920x1080", "1920 × 1080"), SAY("auto", N_("Automatic")))},
			{.key = "picture.scaling",
				.label = N_("Scaling"),
				WORDS(TELL("fit", N_("Whole picture"), N_("As large as its shape allows")),
					TELL("integer", N_("Whole pixels"), N_("Twice, three times, and so on")),
					TELL("stretch", N_("Stretch"), N_("Fills the screen")))},
			{.key = "picture.shape",
				.label = N_("Shape"),
				WORDS(SAY("auto", N_("Square pixels")), SAY("dos", N_("As under DOS")))},
			{.key = "picture.filter",
				.label = N_("Pixels"),
				WORDS(SAY("linear", N_("Smooth")), SAY("nearest", N_("Sharp")))})},
	{.name = "keyboard",
		.label = N_("Language"),
		.detail = N_("and keyboard"),
		.icon = ICON_GLOBE,
		OPTIONS({.key = "overlay.language",
					.label = N_("Language"),
					WORDS(SAY("", N_("The system's")), SAY("en", "English"), SAY("de", "Deutsch"),
						SAY("es", "Español"), SAY("fr", "Français"), SAY("ar", "العربية"),
						SAY("ja", "日本語"))},
			{.key = "keyboard.layout",
				.label = N_("Keyboard layout"),
				.offer = layouts_offer,
				.take = layouts_take},
			{.key = "keyboard.variant",
				.label = N_("Variant of the layout"),
				.offer = variants_offer,
				.take = variants_take,
				.applies = has_layout},
			{.key = "overlay.keyboard",
				.label = N_("The keyboard lies"),
				WORDS(SAY("docked", N_("Below the picture")),
					SAY("floating", N_("Over the picture")))})},
	{.name = "controls",
		.label = N_("Button style"),
		.icon = ICON_STICK,
		OPTIONS({.key = "overlay.place",
					.label = N_("Buttons lie"),
					WORDS(SAY("over", N_("Over the picture")),
						SAY("beside", N_("Beside the picture")))},
			{.key = "overlay.opacity", .label = N_("Opacity"), .step = 0.1},
			{.key = "overlay.fade_s",
				.label = N_("When unused"),
				WORDS(SAY("0", N_("Stay")), SAY("2", "Fade after 2 s"), SAY("5", "Fade after 5 s"),
					SAY("15", "Fade after 15 s"))},
			{.key = "look.counts_per_turn",
				.label = N_("Speed of looking"),
				WORDS(SAY("960", "25%"), SAY("1920", "50%"), SAY("2880", "75%"),
					SAY("3840", "100%"), SAY("5760", "150%"), SAY("7680", "200%"),
					SAY("11520", "300%"))},
			{.key = "overlay.slide",
				.label = N_("A sliding finger"),
				WORDS(
					SAY("false", N_("Keeps its button")), SAY("true", N_("Takes the next one")))})},
};

const struct player_option *option_of_key(const char *key, const struct settings *settings) {
	const struct player_option *found = NULL;
	for (int i = 0; i < PLAYER_TOPIC_COUNT; i++) {
		for (const struct player_option *option = PLAYER_TOPICS[i].options; option->key; option++) {
			if (strcmp(option->key, key) == 0 &&
				(!found || (option->applies && option->applies(settings)))) {
				found = option;
			}
		}
	}
	return found;
}

void option_take(const struct player_option *option, const struct settings *settings,
	const char *value, struct outcome *outcome) {
	if (option->take) {
		option->take(outcome, settings, value);
	} else {
		outcome_set(outcome, option->key, value);
	}
}

void offers_add(struct offers *offers, const char *value, const char *label) {
	if (offers->count < OFFERS_MAX - 1) { // the last place is for the value in force
		struct offer *item = &offers->items[offers->count++];
		*item = (struct offer){0};
		g_strlcpy(item->value, value, sizeof item->value);
		g_strlcpy(item->label, label, sizeof item->label);
	}
}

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
	if (!table_find(settings, option->key, &field, &error)) {
		abort();
	}
	char current[VALUE_TEXT_MAX];
	value_format(field.setting, field.value, current);
	offers->count = 0;
	offers->current = -1;
	if (option->offer) {
		option->offer(settings, offers);
	} else {
		offer_usual(offers, option, field.setting);
	}
	if (offers->current >= 0) {
		return;
	}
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
