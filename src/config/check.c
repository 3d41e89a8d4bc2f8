/* What can be judged only once every value is in. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wordexp.h>
#include <xkbcommon/xkbcommon.h>

#include "config/chord.h"
#include "config/draft.h"
#include "config/value.h"
#include "core/base/density.h"
#include "core/input/layout.h"
#include "core/input/shortcut.h"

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
	} else if (field->setting->type == VALUE_COMMAND && text[0]) {
		wordexp_t words;
		valid = wordexp(text, &words, WRDE_NOCMD) == 0;
		if (valid) {
			wordfree(&words);
		} else {
			config_fail(draft->error,
				"expected a program and its arguments, with closed quotes and no | & ; < > ( ) { } or `");
		}
	}
	return valid || draft_blame(draft, field->value, field->setting->size);
}

/* Of two shortcuts in conflict, the one that the user wrote is the one to name. */
static bool check_written_shortcut(void *data, const struct field *field) {
	return field->setting->type != VALUE_SHORTCUT || !draft_origin(data, field->value) ||
		check_field(data, field);
}

/* Whether the first `length` bytes of `name` are a program's path, or its name in PATH. */
static bool is_program(const char *name, size_t length) {
	const char *folders = memchr(name, '/', length) ? NULL : getenv("PATH");
	do {
		int folder_length = folders ? (int)strcspn(folders, ":") : 0;
		char path[2 * PATH_MAX];
		snprintf(path, sizeof path, "%.*s%s%.*s", folder_length, folders ? folders : "",
			folder_length ? "/" : "", (int)length, name);
		struct stat file;
		if (stat(path, &file) == 0 && S_ISREG(file.st_mode) && (file.st_mode & S_IXUSR)) {
			return true;
		}
		folders = folders && folders[folder_length] ? folders + folder_length + 1 : NULL;
	} while (folders);
	return false;
}

/* The quotes of "/opt/my game" are the shell's and stay. Those of "openttd -f" are ours. */
static void unquote_command(char *command) {
	const char *quote = closing_quote(command);
	const char *inside = command + 1;
	size_t length = quote ? (size_t)(quote - inside) : 0;
	if (quote &&
		(length == 0 ||
			(is_program(inside, strcspn(inside, " \"")) && !is_program(inside, length)))) {
		memmove(command, inside, length);
		command[length] = '\0';
	}
}

/* A list of words has no program to judge by, so double quotes around all of it are ours. */
static void unquote_words(char *words) {
	if (closing_quote(words)) {
		const char *inside = bare_value(words);
		memmove(words, inside, strlen(inside) + 1);
	}
}

/* --print-config writes every binding, whatever the mode. These are the ones that it always had. */
static bool all_bindings_written(const struct draft *draft) {
	static const enum binding bindings[] = {BIND_TAP, BIND_LONG_PRESS, BIND_DRAG, BIND_HOLD_DRAG,
		BIND_TWO_FINGER_TAP, BIND_THREE_FINGER_TAP, BIND_TWO_FINGER_DRAG, BIND_PINCH_OUT,
		BIND_PINCH_IN, BIND_TWIST_RIGHT, BIND_TWIST_LEFT, BIND_TILT_DOWN, BIND_TILT_UP};
	for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
		if (!draft_origin(draft, &draft->config->settings.bind[bindings[i]])) {
			return false;
		}
	}
	return true;
}

/* Fails on a binding that the user chose and the mode never fires. */
static bool check_binding(void *data, const struct field *field) {
	struct draft *draft = data;
	const struct settings *settings = &draft->config->settings;
	const struct place *origin = draft_origin(draft, field->value);
	if (!origin || origin->shipped || strcmp(field->section->name, "bind") != 0) {
		return true;
	}
	const struct action *action = field->value;
	if (action->chord.count == 0 ||
		binding_is_live(settings, settings->touch.mode, (enum binding)(action - settings->bind)) ||
		(all_bindings_written(draft) && strcmp(action->text, field->setting->preset) == 0)) {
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
		bool fits = control->type != CONTROL_LOOK &&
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

bool draft_check(struct draft *draft) {
	struct settings *settings = &draft->config->settings;
	unquote_words(settings->launch.environment);
	unquote_words(settings->launch.arguments);
	if (draft_origin(draft, settings->game.command)) {
		unquote_command(settings->game.command);
	}
	bool valid = (draft->config->keymap || compile_keymap(draft)) &&
		table_each(settings, resolve_action, draft) &&
		table_each(settings, check_written_shortcut, draft) &&
		table_each(settings, check_field, draft) && check_gamepad_parts(draft);
	bool warns = valid && !table_each(settings, check_binding, draft);
	draft->config->warning = warns ? *draft->error : (struct config_error){0};
	return valid;
}

bool config_check_control(const struct settings *settings, int index, const struct screen *screen,
	struct config_error *error) {
	const struct control_settings *other = NULL;
	switch (layout_check(settings, index, screen, &other)) {
	case LAYOUT_FINE:
		return true;
	case LAYOUT_OFF_SCREEN:
		config_fail(error, "is partly off the screen");
		break;
	case LAYOUT_TOO_SMALL:
		config_fail(error, "is less than %d mm across", CONTROL_MIN_MM);
		break;
	case LAYOUT_OVERLAP:
		config_fail(error, "overlaps control \"%s\"", other->name);
		break;
	}
	return config_blame(error, "control \"%s\" at %gx%g and %.1f px/mm",
		settings->controls[index].name, screen->output_px.width, screen->output_px.height,
		screen->px_per_mm);
}

/* The configured screen, or a small tablet. */
static struct screen reference_screen(const struct settings *settings) {
	const struct output_mode *mode = &settings->output.mode;
	struct size size = {.width = mode->width_px ? mode->width_px : 1280,
		.height = mode->height_px ? mode->height_px : 800};
	int transform = settings->output.transform;
	bool sideways = transform < TRANSFORM_AUTO && transform % 2 == 1; // as in wl_output_transform
	struct density_clues clues = {
		.setting_px_per_mm = settings->touch.px_per_mm, .output_scale = settings->output.scale};
	return (struct screen){
		.output_px = sideways ? (struct size){.width = size.height, .height = size.width} : size,
		.px_per_mm = density_choose(&clues).px_per_mm};
}

bool draft_check_layout(struct draft *draft) {
	const struct settings *settings = &draft->config->settings;
	struct screen screen = reference_screen(settings);
	for (int i = 0; i < settings->control_count; i++) {
		if (!config_check_control(settings, i, &screen, draft->error)) {
			return draft_blame(draft, &settings->controls[i], sizeof *settings->controls);
		}
	}
	return true;
}
