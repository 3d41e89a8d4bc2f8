#include "config/check.h"

#include <stdio.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "config/chord.h"
#include "config/table.h"
#include "core/input/shortcut.h"

struct draft {
	struct config *config;
	const struct config *previous; // NULL unless it has the same keymap
	struct config_error *error;
};

/* Blame */

struct origin {
	enum config_layer layer;
	const struct layer_entry *entry; // NULL for a default
};

static struct origin origin_of(const struct config *config, const struct field *field) {
	char key[FIELD_KEY_MAX];
	field_key(field, key);
	enum config_layer layer = layers_find(&config->layers, key, LAYER_COUNT);
	return (struct origin){
		layer, layer == LAYER_COUNT ? NULL : layer_find(config->layers.at[layer], key)};
}

static bool is_above(struct origin origin, struct origin other) {
	return origin.layer == other.layer ? origin.entry->place.line >= other.entry->place.line
									   : origin.layer > other.layer;
}

struct search {
	const struct config *config;
	const char *start, *end;
	struct origin topmost;
};

static bool note_if_topmost(void *data, const struct field *field) {
	struct search *search = data;
	if ((const char *)field->value < search->start || (const char *)field->value >= search->end) {
		return true;
	}
	struct origin origin = origin_of(search->config, field);
	if (origin.entry && (!search->topmost.entry || is_above(origin, search->topmost))) {
		search->topmost = origin;
	}
	return true;
}

bool config_blame_values(
	const struct config *config, const void *values, size_t size, struct config_error *error) {
	struct search search = {.config = config, .start = values, .end = (const char *)values + size};
	table_each(&config->settings, note_if_topmost, &search);
	const struct layer_entry *blamed = search.topmost.entry;
	snprintf(error->key, sizeof error->key, "%s", blamed ? blamed->key : "");
	if (blamed) {
		config_blame(error, "%s", blamed->key);
		place_blame(blamed->place, error);
	}
	return false;
}

static bool draft_blame(const struct draft *draft, const void *values, size_t size) {
	return config_blame_values(draft->config, values, size, draft->error);
}

/* Checks */

static bool compile_keymap(struct draft *draft) {
	const struct settings *settings = &draft->config->settings;
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
	if (!context) {
		return config_fail(draft->error, "no keyboard layouts are installed (xkb-data)");
	}
	xkb_context_set_log_level(context, XKB_LOG_LEVEL_CRITICAL);
	const struct xkb_rule_names names = {.layout = settings->keyboard.layout,
		.variant = settings->keyboard.variant,
		.options = settings->keyboard.options[0] ? settings->keyboard.options : NULL};
	draft->config->keymap = xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS);
	xkb_context_unref(context);
	if (!draft->config->keymap) {
		config_fail(draft->error, "expected a keyboard layout and variant that xkb knows");
		return draft_blame(draft, &settings->keyboard, sizeof settings->keyboard);
	}
	return true;
}

static bool is_action(const struct field *field) {
	enum value_type type = field->setting->type;
	return type == VALUE_ACTION || type == VALUE_DRAG_ACTION || type == VALUE_SHORTCUT;
}

/* Searching the keymap is slow, so an action that has not changed keeps its codes. */
static bool resolve_action(void *data, const struct field *field) {
	struct draft *draft = data;
	struct action *action = field->value;
	if (!is_action(field) || strcmp(action->text, "none") == 0) {
		return true;
	}
	if (draft->previous) {
		ptrdiff_t offset = (char *)action - (char *)&draft->config->settings;
		const struct action *old =
			(const void *)((const char *)&draft->previous->settings + offset);
		if (strcmp(old->text, action->text) == 0) {
			action->chord = old->chord;
			return true;
		}
	}
	return action_parse(
			   field->setting->type, action->text, draft->config->keymap, action, draft->error) ||
		draft_blame(draft, action, sizeof *action);
}

struct rivalry {
	struct draft *draft;
	const struct action *shortcut;
};

static bool check_rival(void *data, const struct field *field) {
	const struct rivalry *rivalry = data;
	const struct action *other = field->value;
	return !is_action(field) || other == rivalry->shortcut ||
		!chord_equivalent(&other->chord, &rivalry->shortcut->chord) ||
		config_fail(rivalry->draft->error, "%s is also %s.%s; expected one meaning for each chord",
			rivalry->shortcut->text, field->section->name, field->setting->key);
}

/* A shortcut swallows its chord, so a second shortcut or a pan key on it could never work. */
static bool check_shortcut(void *data, const struct field *field) {
	struct rivalry rivalry = {.draft = data, .shortcut = field->value};
	const struct settings *settings = &rivalry.draft->config->settings;
	return (table_each_in(settings, "pan", check_rival, &rivalry) &&
			   table_each_in(settings, "shortcut", check_rival, &rivalry)) ||
		draft_blame(rivalry.draft, field->value, field->setting->size);
}

/* Of two shortcuts in conflict, the one that the user wrote is the one to name. */
static bool check_written_shortcut(void *data, const struct field *field) {
	const struct draft *draft = data;
	return !origin_of(draft->config, field).entry || check_shortcut(data, field);
}

static bool check_layer_name(struct draft *draft, const char *name) {
	if (!name[0] || layer_exists(&draft->config->settings, name)) {
		return true;
	}
	config_fail(draft->error, "no control is on \"%s\"; expected a layer's name", name);
	return draft_blame(draft, name, NAME_MAX_BYTES);
}

static bool check_layer_names(struct draft *draft) {
	const struct settings *settings = &draft->config->settings;
	bool valid = check_layer_name(draft, settings->overlay.layer);
	for (int i = 0; valid && i < settings->control_count; i++) {
		valid = check_layer_name(draft, settings->controls[i].switch_to);
	}
	return valid;
}

/* --print-config writes every binding, whatever the mode, and so most stand beside this one. */
static bool is_printed(const struct config *config, const struct field *binding) {
	int count = 0;
	for_each_entry (entry, config->layers.at[origin_of(config, binding).layer]) {
		count += entry->section == binding->section;
	}
	return count > BIND_COUNT / 2;
}

/* Fails on a binding that the user chose and the mode never fires. */
static bool check_binding(void *data, const struct field *field) {
	struct draft *draft = data;
	const struct settings *settings = &draft->config->settings;
	const struct action *action = field->value;
	if (action->chord.count == 0 ||
		mode_has_gesture(settings->touch.mode, (enum binding)(action - settings->bind))) {
		return true;
	}
	const struct layer_entry *entry = origin_of(draft->config, field).entry;
	if (!entry || entry->place.is_shipped ||
		(strcmp(action->text, field->setting->preset) == 0 && is_printed(draft->config, field))) {
		return true;
	}
	config_fail(draft->error,
		"%s is never sent, because touch.mode = %s has no such gesture; expected none, or another mode",
		action->text, mode_names[settings->touch.mode]);
	return draft_blame(draft, action, sizeof *action);
}

static bool check_gamepad_parts(struct draft *draft) {
	const struct settings *settings = &draft->config->settings;
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		enum gamepad_part part = control->gamepad;
		bool fits = control->type < CONTROL_LOOK &&
			(gamepad_part_is_trigger(part) ||
				gamepad_part_is_stick(part) == (control->type == CONTROL_STICK));
		if (part != GAMEPAD_NONE && !fits) {
			config_fail(draft->error,
				"this type of control cannot be %s; expected a stick or trigger for a stick, and a button or trigger for a button",
				gamepad_part_names[part]);
			return draft_blame(draft, &control->gamepad, sizeof control->gamepad);
		}
	}
	return true;
}

static bool check_pin(struct draft *draft) {
	const char *pin = draft->config->settings.kiosk.pin;
	if (!pin[0] || pin[0] == '$') {
		return true;
	}
	config_fail(
		draft->error, "expected the hash that `tapboothctl pin` prints, and not the PIN itself");
	return draft_blame(draft, pin, 1);
}

bool config_check(
	struct config *config, const struct config *previous, struct config_error *error) {
	struct draft *draft = &(struct draft){.config = config, .error = error};
	const struct settings *settings = &config->settings;
	if (previous &&
		memcmp(&settings->keyboard, &previous->settings.keyboard, sizeof settings->keyboard) == 0) {
		config->keymap = xkb_keymap_ref(previous->keymap);
		draft->previous = previous;
	}
	bool valid = (config->keymap || compile_keymap(draft)) &&
		table_each(settings, resolve_action, draft) &&
		table_each_in(settings, "shortcut", check_written_shortcut, draft) &&
		table_each_in(settings, "shortcut", check_shortcut, draft) && check_layer_names(draft) &&
		check_gamepad_parts(draft) && check_pin(draft);
	if (valid && !table_each_in(settings, "bind", check_binding, draft)) {
		config->warning = *error;
	}
	return valid;
}
