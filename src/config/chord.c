#include "config/chord.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <xkbcommon/xkbcommon.h>

#include "core/base/gamepad.h"
#include "util/text.h"

/* One part of a chord: a code of ours, or a symbol to look for on the keyboard layout. */
struct part {
	const char *name;
	uint16_t code;
	xkb_keysym_t symbol;
};

static const struct part PARTS[] = {
	{"button-left", .code = BTN_LEFT},
	{"button-right", .code = BTN_RIGHT},
	{"button-middle", .code = BTN_MIDDLE},
	{"button-side", .code = BTN_SIDE},
	{"button-extra", .code = BTN_EXTRA},
	{"wheel-up", .code = CODE_WHEEL_UP},
	{"wheel-down", .code = CODE_WHEEL_DOWN},
	{"wheel-left", .code = CODE_WHEEL_LEFT},
	{"wheel-right", .code = CODE_WHEEL_RIGHT},
	{"legend", .code = CODE_LEGEND},
	{"controls", .code = CODE_CONTROLS},
	{"release-pointer", .code = CODE_RELEASE_POINTER},
	{"quit", .code = CODE_QUIT},
	{"restart", .code = CODE_RESTART},
	{"menu", .code = CODE_MENU},
	{"keyboard", .code = CODE_KEYBOARD},
	{"magnifier", .code = CODE_MAGNIFIER},
	{"enlarge", .code = CODE_ENLARGE},
	{"shrink", .code = CODE_SHRINK},
	{"pan", .code = CODE_PAN},
	{"scroll", .code = CODE_SCROLL},
	{"hover", .code = CODE_HOVER},
	{"Shift", .symbol = XKB_KEY_Shift_L},
	{"Ctrl", .symbol = XKB_KEY_Control_L},
	{"Control", .symbol = XKB_KEY_Control_L},
	{"Alt", .symbol = XKB_KEY_Alt_L},
	{"Super", .symbol = XKB_KEY_Super_L},
	{"Escape", .symbol = XKB_KEY_Escape},
	{"Esc", .symbol = XKB_KEY_Escape},
	{"Return", .symbol = XKB_KEY_Return},
	{"Enter", .symbol = XKB_KEY_Return},
};

static const struct part *const PARTS_END = PARTS + sizeof PARTS / sizeof *PARTS;

/* Menu is also a key. Only "menu" in lower case, where an action can stand, is ours. */
static struct part part_named(const char *name, bool may_be_action) {
	if (strcasecmp(name, "menu") == 0 && !(may_be_action && strcmp(name, "menu") == 0)) {
		return (struct part){.symbol = XKB_KEY_Menu};
	}
	for (const struct part *part = PARTS; part < PARTS_END; part++) {
		if (strcasecmp(part->name, name) == 0) {
			return *part;
		}
	}
	return (struct part){.symbol = xkb_keysym_from_name(name, XKB_KEYSYM_CASE_INSENSITIVE)};
}

static void spell(struct part part, char name[ACTION_TEXT_MAX]) {
	for (const struct part *known = PARTS; known < PARTS_END; known++) {
		if (known->code == part.code && known->symbol == part.symbol) {
			snprintf(name, ACTION_TEXT_MAX, "%s", known->name);
			return;
		}
	}
	if (part.symbol) {
		xkb_keysym_get_name(part.symbol, name, ACTION_TEXT_MAX);
	} else {
		snprintf(name, ACTION_TEXT_MAX, "code-%d", part.code);
	}
}

static xkb_keysym_t symbol_at(
	struct xkb_keymap *keymap, uint16_t code, xkb_layout_index_t layout, xkb_level_index_t level) {
	const xkb_keysym_t *symbols = NULL;
	int count =
		xkb_keymap_key_get_syms_by_level(keymap, code + XKB_CODE_OFFSET, layout, level, &symbols);
	return count > 0 ? symbols[0] : XKB_KEY_NoSymbol;
}

static uint16_t find_key(struct xkb_keymap *keymap, xkb_keysym_t symbol, xkb_level_index_t level) {
	for (xkb_layout_index_t layout = 0; layout < xkb_keymap_num_layouts(keymap); layout++) {
		for (uint16_t code = 1; code < BTN_MISC; code++) {
			if (symbol_at(keymap, code, layout, level) == symbol) {
				return code;
			}
		}
	}
	return 0;
}

static bool append(struct chord *chord, uint16_t code, struct config_error *error) {
	for (int i = 0; i < chord->count; i++) {
		if (chord->codes[i] == code) {
			return true;
		}
	}
	if (chord->count == CHORD_MAX) {
		return config_fail(error, "expected a chord of at most %d keys", CHORD_MAX);
	}
	chord->codes[chord->count++] = code;
	return true;
}

static bool append_symbol(struct chord *chord, struct xkb_keymap *keymap, xkb_keysym_t symbol,
	const char *name, struct config_error *error) {
	uint16_t plain = find_key(keymap, symbol, 0);
	if (plain) {
		return append(chord, plain, error);
	}
	uint16_t shifted = find_key(keymap, symbol, 1);
	if (shifted) {
		return append(chord, KEY_LEFTSHIFT, error) && append(chord, shifted, error);
	}
	return config_fail(error, "the keyboard layout has no key \"%s\"", name);
}

static bool stands_alone(uint16_t code) {
	return !code_is_held(code) && !code_is_wheel(code);
}

static bool check_part(enum value_type type, struct part part, const char *name, bool first,
	bool last, struct config_error *error) {
	if (!part.code && !part.symbol) {
		return config_fail(error,
			"\"%s\" names nothing; expected none, button-left, button-right, button-middle, wheel-up, "
			"wheel-down, a built-in action, or xkb key names joined by +",
			name);
	}
	if (type == VALUE_SHORTCUT && part.code) {
		return config_fail(error, "expected keys only");
	}
	if (code_needs_drag(part.code) && type != VALUE_DRAG_ACTION) {
		return config_fail(
			error, "only a drag can %s; expected a button, wheel, key or action", name);
	}
	if (stands_alone(part.code) && !(first && last)) {
		return config_fail(error, "expected \"%s\" alone", name);
	}
	return last || !code_is_wheel(part.code) ||
		config_fail(error, "expected \"%s\" last in the chord", name);
}

bool action_parse(enum value_type type, const char *text, struct xkb_keymap *keymap,
	struct action *action, struct config_error *error) {
	char buffer[3 * ACTION_TEXT_MAX]; // room for spaces and longer spellings
	if (!memccpy(buffer, text, '\0', sizeof buffer)) {
		return config_fail(error, "expected a chord of at most %d bytes", ACTION_TEXT_MAX - 1);
	}
	*action = (struct action){.text = "none"};
	if (!buffer[0] || strcasecmp(buffer, "none") == 0) {
		return true;
	}
	size_t used = 0;
	for (char *rest = buffer; rest;) {
		const char *written = trim(strsep(&rest, "+"));
		struct part part = part_named(written, type != VALUE_SHORTCUT && used == 0 && !rest);
		if (!check_part(type, part, written, used == 0, !rest, error)) {
			return false;
		}
		char name[ACTION_TEXT_MAX];
		spell(part, name);
		used += (size_t)snprintf(
			action->text + used, ACTION_TEXT_MAX - used, "%s%s", used ? "+" : "", name);
		if (used >= ACTION_TEXT_MAX) {
			return config_fail(error, "expected a chord of at most %d bytes", ACTION_TEXT_MAX - 1);
		}
		if (keymap &&
			!(part.code ? append(&action->chord, part.code, error)
						: append_symbol(&action->chord, keymap, part.symbol, name, error))) {
			return false;
		}
	}
	return true;
}

void code_name(struct xkb_keymap *keymap, uint16_t code, char name[ACTION_TEXT_MAX]) {
	if (gamepad_part_of(code) != GAMEPAD_NONE) {
		snprintf(name, ACTION_TEXT_MAX, "gamepad-%s", gamepad_part_names[gamepad_part_of(code)]);
		return;
	}
	bool is_key = code_is_held(code) && !code_is_button(code);
	xkb_keysym_t symbol = is_key ? symbol_at(keymap, code, 0, 0) : XKB_KEY_NoSymbol;
	spell((struct part){.code = symbol ? 0 : code, .symbol = symbol}, name);
}
