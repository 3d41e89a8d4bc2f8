#include "compositor/seat/characters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/interfaces/wlr_keyboard.h>

#include "util/text.h"

enum { LAST_X11_KEYCODE = 255 };

static xkb_keysym_t keysym_of(uint32_t character) {
	return character == '\n' ? XKB_KEY_Return : xkb_utf32_to_keysym(character);
}

bool characters_decode(const char *text, uint32_t *characters) {
	for (size_t length = 0; *text; text += length, characters++) {
		length = utf8_length(text);
		*characters = length == 1 ? (uint8_t)*text : (uint8_t)*text & 0x7fU >> length;
		for (size_t i = 1; i < length; i++) {
			*characters = *characters << 6 | ((uint8_t)text[i] & 0x3fU);
		}
		if (length == 0 || keysym_of(*characters) == XKB_KEY_NoSymbol) {
			return false;
		}
	}
	*characters = 0;
	return true;
}

/* By what each key would write now, so that Caps Lock and a second layout count. */
static struct chord find_keys(
	struct xkb_keymap *keymap, const struct wlr_keyboard_modifiers *modifiers, uint32_t character) {
	struct xkb_state *state = xkb_state_new(keymap);
	struct chord chord = {0};
	for (int shifted = 0; shifted <= 1 && !chord.count; shifted++) {
		xkb_mod_mask_t depressed = shifted ? WLR_MODIFIER_SHIFT : 0;
		xkb_state_update_mask(state, depressed, 0, modifiers->locked, 0, 0, modifiers->group);
		for (uint16_t code = 1; code + XKB_CODE_OFFSET <= LAST_X11_KEYCODE && !chord.count;
			code++) {
			if (xkb_state_key_get_one_sym(state, code + XKB_CODE_OFFSET) == keysym_of(character)) {
				chord = shifted ? (struct chord){.codes = {KEY_LEFTSHIFT, code}, .count = 2}
								: (struct chord){.codes = {code}, .count = 1};
			}
		}
	}
	xkb_state_unref(state);
	return chord;
}

/* The type keeps Caps Lock from changing the character. */
static void write_extra_keys(FILE *text, struct xkb_keymap *layout,
	const struct wlr_keyboard_modifiers *modifiers, const uint32_t *characters) {
	for (xkb_keycode_t key = XKB_CODE_OFFSET + 1; key <= LAST_X11_KEYCODE; key++) {
		const char *name = xkb_keymap_key_get_name(layout, key);
		if (!name || xkb_keymap_num_layouts_for_key(layout, key) > 0) {
			continue;
		}
		while (*characters && find_keys(layout, modifiers, *characters).count) {
			characters++;
		}
		if (*characters) {
			xkb_keysym_t keysym = keysym_of(*characters++);
			fprintf(
				text, "key <%s> { type = \"ALPHABETIC\", [ %#x, %#x ] };\n", name, keysym, keysym);
		}
	}
}

static void extend(
	struct seat_keyboard *keyboard, struct xkb_keymap *layout, const uint32_t *characters) {
	char *plain = xkb_keymap_get_as_string(layout, XKB_KEYMAP_FORMAT_TEXT_V1);
	const char *symbols = plain ? strstr(plain, "xkb_symbols") : NULL;
	char *extended = NULL;
	size_t size = 0;
	FILE *text = symbols ? open_memstream(&extended, &size) : NULL;
	if (text) {
		const char *body = strchr(symbols, '\n');
		fwrite(plain, 1, (size_t)(body - plain), text);
		write_extra_keys(text, layout, &keyboard->wlr.modifiers, characters);
		fputs(body, text);
		fclose(text);
		struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
		struct xkb_keymap *keymap = xkb_keymap_new_from_string(
			context, extended, XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS);
		struct wlr_keyboard_modifiers before = keyboard->wlr.modifiers;
		seat_keyboard_use_layout(keyboard, keymap);
		// A new keymap would otherwise end Caps Lock.
		wlr_keyboard_notify_modifiers(
			&keyboard->wlr, before.depressed, before.latched, before.locked, before.group);
		xkb_keymap_unref(keymap);
		xkb_context_unref(context);
	}
	free(extended);
	free(plain);
}

struct chord characters_find_keys(
	struct seat_keyboard *keyboard, struct xkb_keymap *layout, const uint32_t *characters) {
	const struct wlr_keyboard_modifiers *modifiers = &keyboard->wlr.modifiers;
	if (!find_keys(keyboard->configured_keymap, modifiers, *characters).count) {
		extend(keyboard, layout, characters);
	}
	return find_keys(keyboard->configured_keymap, modifiers, *characters);
}
