#include "panel/pages/legend_rows.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "core/filter.h"
#include "panel/base/language.h"

static const struct {
	const char *input;
	enum picture picture;
	const char *how;
} GESTURES[BIND_COUNT] = {
	[BIND_TAP] = {"Tap", PICTURE_TAP, N_("Tap")},
	[BIND_LONG_PRESS] = {"Long press", PICTURE_HOLD, N_("Hold still")},
	[BIND_DRAG] = {"Drag", PICTURE_DRAG, N_("Slide")},
	[BIND_HOLD_DRAG] = {"Hold, then drag", PICTURE_HOLD_DRAG, N_("Hold, then slide")},
	[BIND_TAP_DRAG] = {"Tap, then drag", PICTURE_TAP_DRAG, N_("Tap, then slide")},
	[BIND_TWO_FINGER_TAP] = {"Two-finger tap", PICTURE_TWO_TAP, N_("Tap with two fingers")},
	[BIND_THREE_FINGER_TAP] = {"Three-finger tap", PICTURE_THREE_TAP, N_("Tap with three fingers")},
	[BIND_TWO_FINGER_DRAG] = {"Two-finger drag", PICTURE_TWO_DRAG, N_("Slide two fingers")},
	[BIND_LIFT_ONE_DRAG] = {"Two fingers, lift one, slide", PICTURE_LIFT_ONE,
		N_("Two down, lift one, slide")},
	[BIND_THREE_FINGER_DRAG] = {"Three-finger drag", PICTURE_THREE_DRAG, N_("Slide three fingers")},
	[BIND_PINCH_OUT] = {"Pinch out", PICTURE_SPREAD, N_("Spread two fingers")},
	[BIND_PINCH_IN] = {"Pinch in", PICTURE_PINCH, N_("Close two fingers")},
	[BIND_TWIST_RIGHT] = {"Twist right", PICTURE_TWIST_RIGHT, N_("Twist to the right")},
	[BIND_TWIST_LEFT] = {"Twist left", PICTURE_TWIST_LEFT, N_("Twist to the left")},
	[BIND_TILT_DOWN] = {"Three fingers down", PICTURE_THREE_DOWN, N_("Three fingers down")},
	[BIND_TILT_UP] = {"Three fingers up", PICTURE_THREE_UP, N_("Three fingers up")},
	[BIND_CANCEL_DRAG] = {"Second finger in a drag", PICTURE_TWO_TAP,
		N_("Add a finger while you slide")},
	[BIND_PEN_TIP] = {"Pen tip", PICTURE_PEN, N_("The pen's tip")},
	[BIND_PEN_ERASER] = {"Pen eraser", PICTURE_ERASER, N_("The pen's eraser")},
	[BIND_PEN_BUTTON1] = {"Pen button 1", PICTURE_PEN_BUTTON, N_("The pen's first button")},
	[BIND_PEN_BUTTON2] = {"Pen button 2", PICTURE_PEN_BUTTON, N_("The pen's second button")},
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
		{CODE_WHEEL_UP, N_("Wheel up")},
		{CODE_WHEEL_DOWN, N_("Wheel down")},
		{CODE_WHEEL_LEFT, N_("Wheel left")},
		{CODE_WHEEL_RIGHT, N_("Wheel right")},
		{CODE_LEGEND, N_("Show or hide this legend")},
		{CODE_CONTROLS, N_("Show or hide the controls")},
		{CODE_RELEASE_POINTER, N_("Release the pointer")},
		{CODE_QUIT, N_("Quit")},
		{CODE_RESTART, N_("Restart the game")},
		{CODE_MENU, N_("Menu")},
		{CODE_KEYBOARD, N_("Keyboard")},
		{CODE_MAGNIFIER, N_("Magnifier")},
		{CODE_ENLARGE, N_("Enlarge the picture")},
		{CODE_SHRINK, N_("Shrink the picture")},
		{CODE_PAN, N_("Move the map")},
		{CODE_SCROLL, N_("Scroll a list")},
		{CODE_HOVER, N_("Look without clicking")},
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
	*row = (struct legend_row){0};
	g_strlcpy(row->input, input, sizeof row->input);
	g_strlcpy(row->effect, effect, sizeof row->effect);
	g_strlcpy(row->words, effect, sizeof row->words);
	return row;
}

static void illustrate(struct legend_row *row, enum picture picture, const char *how) {
	row->picture = picture;
	row->how = how;
}

static bool is_of_pen(enum binding binding) {
	return binding == BIND_PEN_TIP || binding == BIND_PEN_ERASER || binding == BIND_PEN_BUTTON1 ||
		binding == BIND_PEN_BUTTON2;
}

static bool is_drag(enum binding binding) {
	return binding == BIND_DRAG || binding == BIND_HOLD_DRAG || binding == BIND_TAP_DRAG ||
		binding == BIND_TWO_FINGER_DRAG || binding == BIND_LIFT_ONE_DRAG ||
		binding == BIND_THREE_FINGER_DRAG;
}

/* What the gesture does with a mouse button. */
static const char *button_verb(const struct settings *settings, enum binding binding) {
	if (is_drag(binding)) {
		return " drag";
	}
	if (binding == BIND_LONG_PRESS && settings->touch.hold_long_press &&
		!settings->bind[BIND_HOLD_DRAG].chord.count) {
		return " button, held";
	}
	return is_of_pen(binding) ? " button" : " click";
}

/* The profile's words for what the gesture is bound to now, or NULL. */
static const char *games_words(const struct settings *settings, enum binding binding) {
	for (int i = 0; i < settings->words_count; i++) {
		const struct words_settings *words = &settings->words[i];
		const char *text = is_drag(binding) ? words->drag : words->press;
		if (text[0] && g_ascii_strcasecmp(words->name, settings->bind[binding].text) == 0) {
			return text;
		}
	}
	return NULL;
}

/* What the action most often does, with no word of a mouse. NULL if there is no telling. */
static const char *usual_words(uint16_t code, enum binding binding) {
	bool pinches = binding == BIND_PINCH_OUT || binding == BIND_PINCH_IN;
	if (pinches && code_is_wheel(code)) {
		return binding == BIND_PINCH_OUT ? N_("Come closer") : N_("See more");
	}
	switch (code) {
	case BTN_LEFT:
		return is_drag(binding) ? N_("Move or mark things") : N_("Choose");
	case BTN_RIGHT:
		return is_drag(binding) ? N_("A special action") : N_("More choices");
	case CODE_HOVER:
		return N_("Aim at small things");
	default:
		return code_is_button(code) ? N_("A special action") : code_words(code);
	}
}

static void add_gesture(
	struct legend *legend, const struct settings *settings, enum binding binding) {
	const struct action *action = &settings->bind[binding];
	uint16_t code = chord_last(&action->chord);
	struct legend_row *row = add_row(legend, GESTURES[binding].input, action->text);
	const char *plus = strrchr(action->text, '+');
	int modifiers_length = plus ? (int)(plus + 1 - action->text) : 0;
	if (code_words(code)) {
		snprintf(row->effect, sizeof row->effect, "%.*s%s%s", modifiers_length, action->text,
			code_words(code), code_is_button(code) ? button_verb(settings, binding) : "");
	}
	if (games_words(settings, binding)) {
		g_strlcpy(row->words, games_words(settings, binding), sizeof row->words);
	} else if (usual_words(code, binding)) {
		snprintf(row->words, sizeof row->words, "%.*s%s", modifiers_length, action->text,
			plus ? translate(usual_words(code, binding)) : usual_words(code, binding));
	}
	illustrate(row, GESTURES[binding].picture, GESTURES[binding].how);
}

/* A pen's rows appear once a pen has. A bound tilt takes the place of a three-finger scroll. */
static bool is_listed(
	const struct settings *settings, const struct panel_state *state, enum binding binding) {
	bool tilts =
		settings->bind[BIND_TILT_UP].chord.count || settings->bind[BIND_TILT_DOWN].chord.count;
	bool is_shadowed = binding == BIND_THREE_FINGER_DRAG && tilts &&
		chord_last(&settings->bind[binding].chord) == CODE_SCROLL;
	return binding_is_live(settings, state->mode, binding) && !is_shadowed &&
		(state->has_seen_pen || !is_of_pen(binding));
}

static void add_edge(
	struct legend *legend, const struct settings *settings, const struct panel_state *state) {
	bool off = settings->edge.output >= EDGE_OFF || state->mode == MODE_LOOK;
	struct legend_row *row = add_row(legend, "Drag and hold at an edge", off ? "Off" : "Scroll");
	illustrate(row, off ? PICTURE_NONE : PICTURE_TO_EDGE, N_("Slide to an edge and stay"));
	g_strlcpy(row->words, N_("Keep the map moving"), sizeof row->words);
	// The legend itself pauses scrolling, which is no news to whoever reads it.
	unsigned causes = off ? 0 : state->suppression & ~(unsigned)SUPPRESSED_BY_LEGEND;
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
		row->is_shortcut = true;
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
		bool by_hold = menu->gesture == MENU_BY_HOLD;
		illustrate(row, (by_hold ? PICTURE_HOLD_LEFT : PICTURE_FROM_LEFT) + menu->side,
			by_hold ? N_("Hold at this edge") : N_("Slide in from this edge"));
	}
}

/* What one finger does, where that is no binding. */
static void add_mode(struct legend *legend, const struct panel_state *state) {
	if (state->has_loupe) {
		illustrate(add_row(legend, "Slide, then lift", N_("Aim with the loupe, and click")),
			PICTURE_DRAG, N_("Slide, then lift"));
	} else if (state->mode == MODE_LOOK) {
		illustrate(add_row(legend, "Swipe", N_("Look around")), PICTURE_DRAG, N_("Slide"));
	} else if (state->mode == MODE_HOVER || state->mode == MODE_TRACKPAD) {
		illustrate(add_row(legend, "Slide", N_("Move the pointer")), PICTURE_DRAG, N_("Slide"));
	} else if (state->mode == MODE_DIRECT) {
		illustrate(add_row(legend, "Touch", N_("Press, for as long as the finger stays")),
			PICTURE_HOLD, N_("Hold still"));
	}
}

/* A game can be played with a tap, a hold, a slide, a slide of two fingers and a pinch. */
static bool leads(enum binding binding) {
	return binding == BIND_TAP || binding == BIND_LONG_PRESS || binding == BIND_DRAG ||
		binding == BIND_TWO_FINGER_DRAG || binding == BIND_PINCH_OUT || binding == BIND_PINCH_IN;
}

static void add_gestures(struct legend *legend, const struct page_context *context, bool leading) {
	for (enum binding binding = 0; binding < BIND_COUNT; binding++) {
		if (leads(binding) == leading && is_listed(context->settings, context->state, binding)) {
			add_gesture(legend, context->settings, binding);
		}
	}
}

void legend_fill(struct legend *legend, const struct page_context *context) {
	const struct settings *settings = context->settings;
	const struct panel_state *state = context->state;
	legend->row_count = 0;
	add_mode(legend, state);
	add_gestures(legend, context, true);
	for (int i = 0; i < legend->row_count; i++) {
		legend->rows[i].leads = true;
	}
	if (state->menu_items) {
		add_menu(legend, &settings->menu);
	}
	add_gestures(legend, context, false);
	add_edge(legend, settings, state);
	for (int i = 0; i < SHORTCUT_COUNT; i++) {
		uint16_t code = (uint16_t)(CODE_LEGEND + i);
		if ((code != CODE_QUIT || state->can_quit) &&
			(code != CODE_CONTROLS || settings->control_count)) {
			add_shortcut(legend, settings->shortcuts[i], code);
		}
	}
}
