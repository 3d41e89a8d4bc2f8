/* Stacks the layers of settings. */
#include "config/config.h"

#include <stdlib.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "config/draft.h"
#include "config/value.h"

static bool apply_override(struct draft *draft, const char *assignment) {
	const char *equals = strchr(assignment, '=');
	if (!equals) {
		return config_fail(draft->error, "--set %.200s: expected section.key=value", assignment);
	}
	char key[2 * FIELD_KEY_MAX];
	snprintf(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
	return draft_set(draft, (struct place){.source = "--set"}, trim(key), equals + 1);
}

/* NULL for a setting that is not the machine's. */
static bool *live_mark(const struct config *config, const struct field *field) {
	ptrdiff_t offset = (const char *)field->value - (const char *)&config->settings;
	bool machine = field->section->machine || field->setting->machine;
	return machine ? (bool *)&config->set_live[offset] : NULL;
}

struct carry {
	const struct config *base;
	struct draft *draft;
	bool live_only;
};

static bool carry_field(void *data, const struct field *from) {
	const struct carry *carry = data;
	const bool *live = live_mark(carry->base, from);
	if (!live || (carry->live_only && !*live)) {
		return true;
	}
	// By key, because a device's section may have another index in the new configuration.
	char key[FIELD_KEY_MAX];
	field_key(from, key);
	struct config *config = carry->draft->config;
	struct field to;
	if (!table_find(&config->settings, key, true, &to, carry->draft->error)) {
		return false;
	}
	memcpy(to.value, from->value, from->setting->size);
	*live_mark(config, &to) = *live;
	return true;
}

static bool carry_machine(struct draft *draft, const struct config *base, bool live_only) {
	struct carry carry = {.base = base, .draft = draft, .live_only = live_only};
	return !base || table_each(&base->settings, carry_field, &carry);
}

static void share_keymap(struct config *config, const struct config *previous) {
	const struct settings *settings = &config->settings;
	if (previous &&
		memcmp(&settings->keyboard, &previous->settings.keyboard, sizeof settings->keyboard) == 0) {
		config->keymap = xkb_keymap_ref(previous->keymap);
	}
}

/* The player may have moved a button of a profile that is not in use now. It stays out of sight. */
static void hide_if_idle(struct control_settings *control) {
	bool is_idle = control->type == CONTROL_BUTTON && strcmp(control->action.text, "none") == 0 &&
		!control->switch_to[0];
	control->hidden = control->hidden || is_idle;
}

/* `base`, if not NULL, gives the machine's settings: all of them, or only those set live. */
static bool stack_layers(struct draft *draft, const struct config *base, bool live_only,
	const struct config_sources *sources) {
	struct settings *settings = &draft->config->settings;
	draft->must_not_wait = base || sources->must_not_wait;
	table_preset(settings);
	bool valid = !sources->matched || draft_read_profile(draft, sources->matched);
	valid = valid &&
		(sources->file ? draft_read_file(draft, sources->file) : draft_read_standard_files(draft));
	valid = valid && carry_machine(draft, base, live_only);
	valid = valid && (!sources->profile || draft_read_profile(draft, sources->profile));
	int players_first = settings->control_count;
	valid = valid && draft_read_player_file(draft, sources);
	int players_end = settings->control_count;
	for (int i = 0; i < sources->override_count; i++) {
		valid = valid && apply_override(draft, sources->overrides[i]);
	}
	for (int i = players_first; i < players_end; i++) {
		hide_if_idle(&settings->controls[i]);
	}
	return valid && carry_machine(draft, base, true);
}

struct config *config_read_unchecked(
	const struct config_sources *sources, struct config_error *error) {
	struct draft draft;
	return draft_begin(&draft, error)
		? draft_finish(&draft, stack_layers(&draft, NULL, false, sources))
		: NULL;
}

static struct config *load(const struct config *base, bool live_only,
	const struct config_sources *sources, struct config_error *error) {
	struct draft draft;
	if (!draft_begin(&draft, error)) {
		return NULL;
	}
	bool valid = stack_layers(&draft, base, live_only, sources);
	share_keymap(draft.config, base ? base : sources->previous);
	valid = valid && draft_check(&draft);
	if (valid && sources->check_layout) {
		const char *warning = draft.config->warning.text;
		valid = warning[0] ? config_fail(error, "%s", warning) : draft_check_layout(&draft);
	}
	return draft_finish(&draft, valid);
}

struct config *config_load(const struct config_sources *sources, struct config_error *error) {
	return load(NULL, false, sources, error);
}

struct config *config_with_profile(
	const struct config *base, const struct config_sources *sources, struct config_error *error) {
	return load(base, false, sources, error);
}

struct config *config_for_other_game(
	const struct config *base, const struct config_sources *sources, struct config_error *error) {
	return load(base, true, sources, error);
}

static bool runs_the_same(const struct settings *a, const struct settings *b) {
	return strcmp(a->game.command, b->game.command) == 0 &&
		strcmp(a->launch.environment, b->launch.environment) == 0 &&
		strcmp(a->launch.arguments, b->launch.arguments) == 0;
}

static bool set_live(struct draft *draft, const struct assignment *assignment) {
	struct field field;
	bool valid = draft_set(draft, (struct place){0}, assignment->key, assignment->value) &&
		table_find(&draft->config->settings, assignment->key, false, &field, draft->error);
	bool *live = valid ? live_mark(draft->config, &field) : NULL;
	if (live) {
		*live = true;
	}
	return valid;
}

struct config *config_with(
	const struct config *base, const char *key, const char *value, struct config_error *error) {
	return config_with_all(base, &(struct assignment){.key = key, .value = value}, 1, error);
}

struct config *config_with_all(const struct config *base, const struct assignment *assignments,
	int count, struct config_error *error) {
	struct draft draft;
	if (!draft_begin(&draft, error)) {
		return NULL;
	}
	struct config *config = draft.config;
	// Unused controls are most of the structure. Left uncopied, their pages cost no memory.
	memcpy(config, base,
		offsetof(struct config, settings.controls) +
			(size_t)base->settings.control_count * sizeof *base->settings.controls);
	config->keymap = NULL;
	bool valid = true;
	for (int i = 0; i < count; i++) {
		valid = valid && set_live(&draft, &assignments[i]);
	}
	share_keymap(config, base);
	valid = valid && draft_check(&draft);
	if (valid && !runs_the_same(&config->settings, &base->settings)) {
		valid = config_fail(error, "%s is read once, when tapbooth starts", assignments[0].key);
	}
	return draft_finish(&draft, valid);
}

void config_destroy(struct config *config) {
	if (config) {
		xkb_keymap_unref(config->keymap);
		free(config);
	}
}
