/* The editor's page on which a key is chosen, for a control or a gesture. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/keymap.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/keys.h"
#include "panel/pages/pages.h"

struct key_choice {
	char subject[SUBJECT_MAX];
	uint16_t modifiers[CHORD_MAX - 1]; // in the order of their tapping
	int modifier_count;
};

/* What a button can do besides pressing keys. */
static const struct {
	uint16_t code;
	const char *label;
} OTHER_ACTIONS[] = {
	{.code = BTN_LEFT, .label = N_("Left click")},
	{.code = BTN_RIGHT, .label = N_("Right click")},
	{.code = BTN_MIDDLE, .label = N_("Middle click")},
	{.code = CODE_WHEEL_UP, .label = N_("Wheel up")},
	{.code = CODE_WHEEL_DOWN, .label = N_("Wheel down")},
	{.code = CODE_KEYBOARD, .label = N_("Keyboard")},
	{.code = CODE_MAGNIFIER, .label = N_("Magnifier")},
	{.code = 0, .label = N_("Nothing")},
};

enum { OTHER_ACTION_COUNT = G_N_ELEMENTS(OTHER_ACTIONS) };

/* Empty where the action's own spelling will do. */
static void label_key(uint16_t code, const char *name, char label[NAME_MAX_BYTES]) {
	xkb_keysym_t symbol = xkb_keysym_from_name(name, XKB_KEYSYM_NO_FLAGS);
	const char *words = key_legend(symbol);
	for (int i = 0; i < OTHER_ACTION_COUNT; i++) {
		words = OTHER_ACTIONS[i].code == code ? OTHER_ACTIONS[i].label : words;
	}
	g_strlcpy(label, words ? words : "", NAME_MAX_BYTES);
	if (!words && xkb_keysym_to_utf32(symbol) > ' ') {
		xkb_keysym_to_utf8(xkb_keysym_to_upper(symbol), label, NAME_MAX_BYTES);
	}
}

/* Under the right thumb, and called after its key, as in "button-p". */
static bool edit_new_button(
	struct outcome *outcome, const struct page_context *context, const char *key) {
	g_autofree char *small = g_ascii_strdown(key, -1);
	g_autofree char *stem =
		g_strdup_printf("%s%.24s", g_str_has_prefix(key, "button-") ? "" : "button-", small);
	return edit_new(outcome, context, stem, CONTROL_BUTTON, NEW_SIDE_MM, (struct point){1, 0.5});
}

static bool names_action(const char *subject) {
	struct address address;
	struct config_error unused;
	return table_locate(subject, &address, &unused);
}

/* A modifier makes a button a latch, and any other key makes a latch a button. */
static enum control_type type_for(const struct control_settings *old, uint16_t code) {
	if (old && (old->type == CONTROL_AIM || (old->type == CONTROL_LATCH && code_is_button(code)))) {
		return old->type;
	}
	return code_is_modifier(code) ? CONTROL_LATCH : CONTROL_BUTTON;
}

static struct outcome take_chord(const struct press *press, const struct chord *chord) {
	const struct key_choice *choice = press->self;
	const struct page_context *context = press->context;
	g_autoptr(GString) action = g_string_new("");
	char key[ACTION_TEXT_MAX] = "";
	for (int i = 0; i < chord->count; i++) {
		keymap_code_name(context->settings, chord->codes[i], key);
		g_string_append_printf(action, "%s%s", i ? "+" : "", key);
	}
	struct outcome outcome = outcome_going(WAY_BACK, NULL, choice->subject);
	if (names_action(choice->subject)) {
		outcome_set(&outcome, choice->subject, action->str);
		return outcome;
	}
	char label[NAME_MAX_BYTES] = "";
	if (chord->count == 1) {
		label_key(chord_last(chord), key, label);
	}
	const struct control_settings *old = control_named(context, choice->subject);
	if (choice->subject[0] ? !old : !edit_new_button(&outcome, context, key)) {
		return outcome;
	}
	const char *name = outcome.subject;
	edit_text(&outcome, name, "type", control_type_names[type_for(old, chord_last(chord))]);
	edit_text(&outcome, name, "action", action->str);
	edit_text(&outcome, name, "gamepad", "none");
	edit_text(&outcome, name, "label", label);
	edit_text(&outcome, name, "switch_to", "");
	// A button that the player has just made must not be out of sight.
	edit_shown(&outcome, context, true);
	return outcome;
}

static struct outcome choose_other_action(const struct press *press) {
	return take_chord(
		press, &(struct chord){.codes = {(uint16_t)press->index}, .count = press->index != 0});
}

static struct outcome choose_key(const struct press *press) {
	struct key_choice *choice = press->self;
	uint16_t code = (uint16_t)press->index;
	struct chord chord = {0};
	for (int i = 0; i < choice->modifier_count; i++) {
		if (choice->modifiers[i] != code) {
			chord.codes[chord.count++] = choice->modifiers[i];
		}
	}
	// A modifier waits for its key. Tapped again, it is the key.
	if (code_is_modifier(code) && chord.count == choice->modifier_count &&
		chord.count < CHORD_MAX - 1) {
		choice->modifiers[choice->modifier_count++] = code;
		return (struct outcome){0};
	}
	chord.codes[chord.count++] = code;
	return take_chord(press, &chord);
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct key_choice *choice = self;
	struct latches latches = {0};
	for (int i = 0; i < choice->modifier_count; i++) {
		latches_set(&latches, choice->modifiers[i], LATCH_ONCE);
	}
	double room_px = keys_list_docked(sheet, context,
		(struct keys){.latches = &latches,
			.key.tapped = choose_key,
			.modifier.tapped = choose_key,
			.hide = go_back});
	struct tray tray = {.text = N_("Choose the button's key, or one of these"),
		.cell_count = OTHER_ACTION_COUNT,
		.cell = {18, 10}};
	struct grid grid = tray_list(sheet, context, &tray, room_px / 2);
	for (int i = 0; i < OTHER_ACTION_COUNT; i++) {
		char name[ACTION_TEXT_MAX];
		keymap_code_name(context->settings, OTHER_ACTIONS[i].code, name);
		sheet_add(sheet,
			(struct widget){.area_px = grid_cell_px(&grid, i),
				.family = "action",
				.name = OTHER_ACTIONS[i].code ? name : "none",
				.disabled = !OTHER_ACTIONS[i].code && !names_action(choice->subject),
				.label = OTHER_ACTIONS[i].label,
				.tapped = choose_other_action,
				.index = OTHER_ACTIONS[i].code});
	}
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct key_choice *choice = self;
	g_strlcpy(choice->subject, subject, sizeof choice->subject);
}

const struct page KEY_CHOICE_PAGE = {.name = "editor",
	.route = "menu",
	.size = sizeof(struct key_choice),
	.is_modal = true,
	.list = list,
	.enter = enter};
