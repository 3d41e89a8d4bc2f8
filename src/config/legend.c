#include "config/legend.h"

#include <stdio.h>
#include <string.h>

static const char *const GESTURES[BIND_COUNT] = {
	[BIND_TAP] = "Tap",
	[BIND_LONG_PRESS] = "Long press",
	[BIND_DRAG] = "Drag",
	[BIND_HOLD_DRAG] = "Hold, then drag",
	[BIND_TAP_DRAG] = "Tap, then drag",
	[BIND_TWO_FINGER_TAP] = "Two-finger tap",
	[BIND_THREE_FINGER_TAP] = "Three-finger tap",
	[BIND_TWO_FINGER_DRAG] = "Two-finger drag",
	[BIND_LIFT_ONE_DRAG] = "Two fingers, lift one, slide",
	[BIND_THREE_FINGER_DRAG] = "Three-finger drag",
	[BIND_PINCH_OUT] = "Pinch out",
	[BIND_PINCH_IN] = "Pinch in",
	[BIND_TWIST_RIGHT] = "Twist right",
	[BIND_TWIST_LEFT] = "Twist left",
	[BIND_TILT_DOWN] = "Three fingers down",
	[BIND_TILT_UP] = "Three fingers up",
	[BIND_PEN_TIP] = "Pen tip",
	[BIND_PEN_ERASER] = "Pen eraser",
	[BIND_PEN_BUTTON1] = "Pen button 1",
	[BIND_PEN_BUTTON2] = "Pen button 2",
};

/* Returns NULL for a key, which goes by its own name. */
static const char *code_words(uint16_t code) {
	static const struct {
		uint16_t code;
		const char *words;
	} phrases[] = {
		{BTN_LEFT, "Left"},
		{BTN_RIGHT, "Right"},
		{BTN_MIDDLE, "Middle"},
		{BTN_SIDE, "Side"},
		{BTN_EXTRA, "Extra"},
		{CODE_WHEEL_UP, "Wheel up"},
		{CODE_WHEEL_DOWN, "Wheel down"},
		{CODE_WHEEL_LEFT, "Wheel left"},
		{CODE_WHEEL_RIGHT, "Wheel right"},
		{CODE_LEGEND, "Show or hide this legend"},
		{CODE_CONTROLS, "Show or hide the controls"},
		{CODE_RELEASE_POINTER, "Release the pointer"},
		{CODE_QUIT, "Quit"},
		{CODE_RESTART, "Restart the game"},
		{CODE_MENU, "Menu"},
		{CODE_KEYBOARD, "Keyboard"},
		{CODE_MAGNIFIER, "Magnifier"},
		{CODE_PAN, "Move the map"},
		{CODE_SCROLL, "Scroll a list"},
		{CODE_HOVER, "Look without clicking"},
	};
	for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++) {
		if (phrases[i].code == code) {
			return phrases[i].words;
		}
	}
	return NULL;
}

static struct legend_row *add_row(struct legend *legend, const char *input, const char *effect) {
	struct legend_row *row = &legend->rows[legend->row_count++];
	snprintf(row->input, sizeof row->input, "%s", input);
	snprintf(row->effect, sizeof row->effect, "%s", effect);
	return row;
}

static bool is_of_pen(enum binding binding) {
	return binding == BIND_PEN_TIP || binding == BIND_PEN_ERASER || binding == BIND_PEN_BUTTON1 ||
		binding == BIND_PEN_BUTTON2;
}

/* What the gesture does with a mouse button. */
static const char *button_verb(const struct settings *settings, enum binding binding) {
	switch (binding) {
	case BIND_DRAG:
	case BIND_HOLD_DRAG:
	case BIND_TAP_DRAG:
	case BIND_TWO_FINGER_DRAG:
	case BIND_LIFT_ONE_DRAG:
	case BIND_THREE_FINGER_DRAG:
		return " drag";
	case BIND_LONG_PRESS:
		return settings->touch.hold_long_press && !settings->bind[BIND_HOLD_DRAG].chord.count
			? " button, held"
			: " click";
	default:
		return is_of_pen(binding) ? " button" : " click";
	}
}

static void add_gesture(
	struct legend *legend, const struct settings *settings, enum binding binding) {
	const struct action *action = &settings->bind[binding];
	uint16_t code = chord_last(&action->chord);
	const char *words = code_words(code);
	struct legend_row *row = add_row(legend, GESTURES[binding], action->text);
	if (words) {
		const char *plus = strrchr(action->text, '+');
		int modifiers_length = plus ? (int)(plus + 1 - action->text) : 0;
		snprintf(row->effect, sizeof row->effect, "%.*s%s%s", modifiers_length, action->text, words,
			code_is_button(code) ? button_verb(settings, binding) : "");
	}
}

/* A pen's rows appear once a pen has. A bound tilt takes the place of a three-finger scroll. */
static bool is_listed(
	const struct settings *settings, const struct filter_status *status, enum binding binding) {
	bool tilts =
		settings->bind[BIND_TILT_UP].chord.count || settings->bind[BIND_TILT_DOWN].chord.count;
	bool is_shadowed = binding == BIND_THREE_FINGER_DRAG && tilts &&
		chord_last(&settings->bind[binding].chord) == CODE_SCROLL;
	return binding_is_live(settings, status->mode, binding) && !is_shadowed &&
		(status->has_seen_pen || !is_of_pen(binding));
}

static void add_edge(
	struct legend *legend, const struct settings *settings, const struct filter_status *status) {
	bool off = settings->edge.output == EDGE_OFF || status->mode == MODE_LOOK;
	struct legend_row *row = add_row(legend, "Drag and hold at an edge", off ? "Off" : "Scroll");
	// The legend itself pauses scrolling, which is no news to whoever reads it.
	unsigned causes = off ? 0 : status->suppression & ~(unsigned)SUPPRESSED_BY_LEGEND;
	for (unsigned bit = 0; suppression_names[bit]; bit++) {
		if (causes & 1U << bit) {
			snprintf(
				row->effect, sizeof row->effect, "Scroll (paused: %s)", suppression_names[bit]);
			return;
		}
	}
}

static void add_shortcut(struct legend *legend, const struct action chords[2], uint16_t code) {
	bool primary = chords[0].chord.count > 0;
	bool alternate = chords[1].chord.count > 0;
	if (primary || alternate) {
		struct legend_row *row = add_row(legend, "", code_words(code));
		snprintf(row->input, sizeof row->input, "%s%s%s", primary ? chords[0].text : "",
			primary && alternate ? " or " : "", alternate ? chords[1].text : "");
	}
}

static void add_menu(struct legend *legend, const struct menu_settings *menu) {
	static const char *const sides[] = {[DIRECTION_LEFT] = "left",
		[DIRECTION_RIGHT] = "right",
		[DIRECTION_UP] = "top",
		[DIRECTION_DOWN] = "bottom"};
	if (menu->gesture != MENU_BY_NOTHING) {
		struct legend_row *row = add_row(legend, "", code_words(CODE_MENU));
		snprintf(row->input, sizeof row->input, "%s the %s edge",
			menu->gesture == MENU_BY_HOLD ? "Hold at" : "Swipe in from", sides[menu->side]);
	}
}

void legend_fill(struct legend *legend, const struct settings *settings,
	const struct filter_status *status, bool can_quit) {
	legend->row_count = 0;
	if (status->own.has_menu) {
		add_menu(legend, &settings->menu);
	}
	if (status->own.has_loupe) {
		add_row(legend, "Slide, then lift", "Aim with the loupe, and click");
	} else if (status->mode == MODE_LOOK) {
		add_row(legend, "Swipe", "Look around");
	} else if (status->mode == MODE_HOVER || status->mode == MODE_TRACKPAD) {
		add_row(legend, "Slide", "Move the pointer");
	} else if (status->mode == MODE_DIRECT) {
		add_row(legend, "Touch", "Press, for as long as the finger stays");
	}
	for (enum binding binding = 0; binding < BIND_COUNT; binding++) {
		if (is_listed(settings, status, binding)) {
			add_gesture(legend, settings, binding);
		}
	}
	add_edge(legend, settings, status);
	for (int i = 0; i < SHORTCUT_COUNT; i++) {
		uint16_t code = (uint16_t)(CODE_LEGEND + i);
		if ((code != CODE_QUIT || can_quit) && (code != CODE_CONTROLS || settings->control_count)) {
			add_shortcut(legend, settings->shortcuts[i], code);
		}
	}
}
