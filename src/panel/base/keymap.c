#include "panel/base/keymap.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "config/chord.h"

static struct xkb_keymap *compile(const struct xkb_rule_names *names) {
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
	struct xkb_keymap *keymap =
		context ? xkb_keymap_new_from_names(context, names, XKB_KEYMAP_COMPILE_NO_FLAGS) : NULL;
	xkb_context_unref(context);
	return keymap;
}

struct xkb_keymap *keymap_of(const struct settings *settings) {
	static struct xkb_keymap *keymap;
	static char compiled_for[sizeof settings->keyboard];
	if (!keymap || memcmp(compiled_for, &settings->keyboard, sizeof compiled_for) != 0) {
		memcpy(compiled_for, &settings->keyboard, sizeof compiled_for);
		xkb_keymap_unref(keymap);
		keymap = compile(&(struct xkb_rule_names){.layout = settings->keyboard.layout,
			.variant = settings->keyboard.variant,
			.options = settings->keyboard.options[0] ? settings->keyboard.options : NULL});
	}
	if (!keymap) {
		g_printerr("tapbooth-panel: cannot compile the keyboard layout\n");
		exit(EXIT_FAILURE);
	}
	return keymap;
}

void keymap_code_name(const struct settings *settings, uint16_t code, char name[ACTION_TEXT_MAX]) {
	code_name(keymap_of(settings), code, name);
}

bool layout_has_usual_keys(const char *layout, const char *variant) {
	struct xkb_keymap *keymap =
		compile(&(struct xkb_rule_names){.layout = layout, .variant = variant});
	bool has_all = true;
	for (const char *key = "abcdefghijklmnopqrstuvwxyz0123456789+-"; keymap && has_all && *key;
		key++) {
		char name[ACTION_TEXT_MAX];
		struct action action;
		struct config_error unused;
		xkb_keysym_get_name((xkb_keysym_t)*key, name, sizeof name);
		has_all = action_parse(VALUE_ACTION, name, keymap, &action, &unused);
	}
	xkb_keymap_unref(keymap);
	return has_all;
}
