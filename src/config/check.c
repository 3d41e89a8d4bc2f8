#include "config/check.h"

#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "config/chord.h"
#include "config/table.h"
#include "core/input/shortcut.h"

struct draft {
	struct config *config;
	struct config_error *error;
};

/* Blame */

struct origin {
	char key[FIELD_KEY_MAX];
	enum config_layer layer;
	struct entry entry; // with no value for a default
};

static struct origin origin_of(const struct config *config, const struct field *field) {
	struct origin origin;
	field_key(field, origin.key);
	origin.layer = layers_find(config->layers, origin.key, LAYER_COUNT);
	origin.entry = layer_entry(layer_at(config->layers, origin.layer), origin.key);
	return origin;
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
	const struct origin *topmost = &search->topmost;
	bool is_later = origin.layer == topmost->layer
		? origin.entry.place.line >= topmost->entry.place.line
		: origin.layer > topmost->layer;
	if (origin.entry.value && is_later) {
		search->topmost = origin;
	}
	return true;
}

bool config_blame_values(
	const struct config *config, const void *values, size_t size, struct config_error *error) {
	struct search search = {.config = config, .start = values, .end = (const char *)values + size};
	table_each(&config->settings, note_if_topmost, &search);
	memcpy(error->key, search.topmost.key, sizeof error->key);
	if (error->key[0]) {
		config_blame(error, "%s", error->key);
	}
	return place_blame(search.topmost.entry.place, error);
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

static bool resolve_action(void *data, const struct field *field) {
	struct draft *draft = data;
	struct action *action = field->value;
	return !is_action(field) ||
		action_parse(
			field->setting->type, action->text, draft->config->keymap, action, draft->error) ||
		draft_blame(draft, action, sizeof *action);
}

/* A shortcut swallows its chord, so a second shortcut or a pan key on it could never work. */
static bool check_shortcut(struct draft *draft, const struct action *shortcut) {
	const struct settings *settings = &draft->config->settings;
	for (const struct section *section = sections; section->name; section++) {
		bool pan = strcmp(section->name, "pan") == 0;
		for (const struct setting *setting = section->settings; setting->key; setting++) {
			if (setting->type != VALUE_SHORTCUT && !(pan && setting->type == VALUE_ACTION)) {
				continue;
			}
			const struct action *other = (const void *)((const char *)settings + setting->offset);
			if (other != shortcut && chord_equivalent(&other->chord, &shortcut->chord)) {
				return config_fail(draft->error,
					"%s is also %s.%s; expected one meaning for each chord", shortcut->text,
					section->name, setting->key);
			}
		}
	}
	return true;
}

static bool check_field(void *data, const struct field *field) {
	struct draft *draft = data;
	const struct settings *settings = &draft->config->settings;
	const char *text = field->value;
	bool valid = true;
	if (field->setting->type == VALUE_SHORTCUT) {
		valid = check_shortcut(draft, field->value);
	} else if (field->setting->type == VALUE_NAME && text[0] && !layer_exists(settings, text)) {
		valid = config_fail(draft->error, "no control is on \"%s\"; expected a layer's name", text);
	}
	return valid || draft_blame(draft, field->value, field->setting->size);
}

/* Of two shortcuts in conflict, the one that the user wrote is the one to name. */
static bool check_written_shortcut(void *data, const struct field *field) {
	const struct draft *draft = data;
	return field->setting->type != VALUE_SHORTCUT || !origin_of(draft->config, field).entry.value ||
		check_field(data, field);
}

/* --print-config writes every binding, whatever the mode, and so most stand beside this one. */
static bool is_printed(const struct config *config, const struct field *binding) {
	int count = 0;
	for_each_key (key, layer_at(config->layers, origin_of(config, binding).layer)) {
		count += key_is_in(key, "bind");
	}
	return count > BIND_COUNT / 2;
}

/* Fails on a binding that the user chose and the mode never fires. */
static bool check_binding(void *data, const struct field *field) {
	struct draft *draft = data;
	const struct settings *settings = &draft->config->settings;
	if (strcmp(field->section->name, "bind") != 0) {
		return true;
	}
	struct entry origin = origin_of(draft->config, field).entry;
	const struct action *action = field->value;
	if (!origin.value || origin.place.is_shipped || action->chord.count == 0 ||
		(strcmp(action->text, field->setting->preset) == 0 && is_printed(draft->config, field)) ||
		binding_is_live(settings, settings->touch.mode, (enum binding)(action - settings->bind))) {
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

bool config_check(struct config *config, struct config_error *error) {
	struct draft *draft = &(struct draft){.config = config, .error = error};
	const struct settings *settings = &config->settings;
	bool valid = (draft->config->keymap || compile_keymap(draft)) &&
		table_each(settings, resolve_action, draft) &&
		table_each(settings, check_written_shortcut, draft) &&
		table_each(settings, check_field, draft) && check_gamepad_parts(draft) && check_pin(draft);
	bool warns = valid && !table_each(settings, check_binding, draft);
	draft->config->warning = warns ? *draft->error : (struct config_error){0};
	return valid;
}
