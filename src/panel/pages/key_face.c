#include "panel/pages/key_face.h"

#include <stdio.h>

static const struct key_legend {
	const char *text;
	xkb_keysym_t symbol;
	enum icon icon;
} LEGENDS[] = {
	{.symbol = XKB_KEY_Escape, .text = "Esc"},
	{.symbol = XKB_KEY_Tab, .text = "Tab"},
	{.symbol = XKB_KEY_space, .text = "Space"},
	{.symbol = XKB_KEY_Caps_Lock, .text = "Caps"},
	{.symbol = XKB_KEY_Control_L, .text = "Ctrl"},
	{.symbol = XKB_KEY_Control_R, .text = "Ctrl"},
	{.symbol = XKB_KEY_Alt_L, .text = "Alt"},
	{.symbol = XKB_KEY_Alt_R, .text = "Alt"},
	{.symbol = XKB_KEY_ISO_Level3_Shift, .text = "AltGr"},
	{.symbol = XKB_KEY_Super_L, .text = "Super"},
	{.symbol = XKB_KEY_Scroll_Lock, .text = "ScrLk"},
	{.symbol = XKB_KEY_Insert, .text = "Ins"},
	{.symbol = XKB_KEY_Delete, .text = "Del"},
	{.symbol = XKB_KEY_Prior, .text = "PgUp"},
	{.symbol = XKB_KEY_Next, .text = "PgDn"},
	{.symbol = XKB_KEY_Shift_L, .text = "Shift", .icon = ICON_SHIFT},
	{.symbol = XKB_KEY_Shift_R, .text = "Shift", .icon = ICON_SHIFT},
	{.symbol = XKB_KEY_Return, .text = "Enter", .icon = ICON_ENTER},
	{.symbol = XKB_KEY_BackSpace, .text = "Backspace", .icon = ICON_BACKSPACE},
	{.symbol = XKB_KEY_Left, .text = "←", .icon = ICON_ARROW_LEFT},
	{.symbol = XKB_KEY_Right, .text = "→", .icon = ICON_ARROW_RIGHT},
	{.symbol = XKB_KEY_Up, .text = "↑", .icon = ICON_ARROW_UP},
	{.symbol = XKB_KEY_Down, .text = "↓", .icon = ICON_ARROW_DOWN},
};

/* Dead keys type nothing by themselves. These are their accents, from dead_grave on. */
static const char *const ACCENTS[] = {
	"`", "´", "^", "~", "¯", "˘", "˙", "¨", "˚", "˝", "ˇ", "¸", "˛"};

static const struct key_legend *legend_of(xkb_keysym_t symbol) {
	for (size_t i = 0; i < sizeof LEGENDS / sizeof *LEGENDS; i++) {
		if (LEGENDS[i].symbol == symbol) {
			return &LEGENDS[i];
		}
	}
	return NULL;
}

const char *key_legend(xkb_keysym_t symbol) {
	const struct key_legend *legend = legend_of(symbol);
	return legend ? legend->text : NULL;
}

/* Returns false, with `text` empty, for a symbol that is no character. */
static bool write_character(xkb_keysym_t symbol, char *text, size_t size) {
	text[0] = '\0';
	if (symbol >= XKB_KEY_dead_grave && symbol <= XKB_KEY_dead_ogonek) {
		snprintf(text, size, "%s", ACCENTS[symbol - XKB_KEY_dead_grave]);
	} else if (xkb_keysym_to_utf32(symbol) > ' ' && symbol != XKB_KEY_Delete) {
		xkb_keysym_to_utf8(symbol, text, size);
	}
	return text[0] != '\0';
}

static xkb_keysym_t symbol_at(struct xkb_state *state, xkb_keycode_t key, xkb_level_index_t level) {
	const xkb_keysym_t *symbols = NULL;
	int count = xkb_keymap_key_get_syms_by_level(
		xkb_state_get_keymap(state), key, xkb_state_key_get_layout(state, key), level, &symbols);
	return count > 0 ? symbols[0] : XKB_KEY_NoSymbol;
}

bool key_face_read(struct key_face *face, struct xkb_state *state, uint16_t code) {
	xkb_keycode_t key = code + XKB_CODE_OFFSET;
	xkb_keysym_t plain = symbol_at(state, key, 0);
	*face = (struct key_face){0};
	if (plain == XKB_KEY_NoSymbol) {
		return false;
	}
	xkb_keysym_get_name(plain, face->name, sizeof face->name);
	if (write_character(plain, face->label, sizeof face->label)) {
		xkb_keysym_t now = xkb_state_key_get_one_sym(state, key);
		xkb_keysym_t shifted = symbol_at(state, key, 1);
		write_character(now, face->label, sizeof face->label);
		if (now == plain && shifted != xkb_keysym_to_upper(plain)) {
			write_character(shifted, face->shifted, sizeof face->shifted);
		}
		face->types = true;
		return true;
	}
	const struct key_legend *legend = legend_of(plain);
	face->types = plain == XKB_KEY_space;
	if (!face->types) {
		snprintf(face->label, sizeof face->label, "%s", legend ? legend->text : face->name);
	}
	face->icon = legend ? legend->icon : ICON_NONE;
	face->is_locked = plain == XKB_KEY_Caps_Lock &&
		xkb_state_mod_name_is_active(state, XKB_MOD_NAME_CAPS, XKB_STATE_MODS_LOCKED) > 0;
	return true;
}
