#include "config/config.h"

#include <stdlib.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "config/draft.h"
#include "config/value.h"

struct origin {
	struct origin *older;
	const char *value;
	char place[];
};

bool draft_set(struct draft *draft, const char *place, const char *key, const char *value) {
	const char *separator = place ? ": " : "";
	place = place ? place : "";
	struct field field;
	if (!table_find(&draft->config->settings, key, true, &field, draft->error)) {
		return config_blame(draft->error, "%s%s%.200s", place, separator, key);
	}
	if (!value_parse(field.setting, value, field.value, draft->error)) {
		return config_blame(draft->error, "%s%s%s = %.200s", place, separator, key, value);
	}
	size_t size = strlen(place) + strlen(separator) + strlen(key) + 1;
	struct origin *origin = malloc(sizeof *origin + size);
	if (!origin) {
		return config_fail(draft->error, "out of memory");
	}
	*origin = (struct origin){draft->origins, field.value};
	snprintf(origin->place, size, "%s%s%s", place, separator, key);
	draft->origins = origin;
	return true;
}

static const struct origin *newest_origin(
	const struct draft *draft, const char *start, size_t size) {
	const struct origin *origin = draft->origins;
	while (origin && (origin->value < start || origin->value >= start + size)) {
		origin = origin->older;
	}
	return origin;
}

bool draft_has_origin(const struct draft *draft, const void *value) {
	return newest_origin(draft, value, 1) != NULL;
}

bool draft_blame(const struct draft *draft, const void *values, size_t size) {
	const struct origin *origin = newest_origin(draft, values, size);
	return origin && config_blame(draft->error, "%s", origin->place);
}

static bool begin(struct draft *draft, struct config_error *error) {
	*draft = (struct draft){.config = calloc(1, sizeof(struct config)), .error = error};
	if (!draft->config) {
		config_fail(error, "out of memory");
	}
	return draft->config != NULL;
}

static struct config *finish(struct draft *draft, bool valid) {
	while (draft->origins) {
		struct origin *newest = draft->origins;
		draft->origins = newest->older;
		free(newest);
	}
	if (!valid) {
		config_destroy(draft->config);
		return NULL;
	}
	return draft->config;
}

static bool apply_override(struct draft *draft, const char *assignment) {
	const char *equals = strchr(assignment, '=');
	if (!equals) {
		return config_fail(draft->error, "--set %.200s: expected section.key=value", assignment);
	}
	char key[2 * FIELD_KEY_MAX];
	snprintf(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
	return draft_set(draft, "--set", trim(key), equals + 1);
}

struct config *config_load(const struct config_sources *sources, struct config_error *error) {
	struct draft draft;
	if (!begin(&draft, error)) {
		return NULL;
	}
	table_preset(&draft.config->settings);
	bool valid =
		sources->file ? draft_read_file(&draft, sources->file) : draft_read_standard_files(&draft);
	valid = valid && (!sources->profile || draft_read_profile(&draft, sources->profile));
	for (int i = 0; i < sources->override_count; i++) {
		valid = valid && apply_override(&draft, sources->overrides[i]);
	}
	valid = valid && draft_check(&draft) && (!sources->check_layout || draft_check_layout(&draft));
	return finish(&draft, valid);
}

struct config *config_with(
	const struct config *base, const char *key, const char *value, struct config_error *error) {
	struct draft draft;
	if (!begin(&draft, error)) {
		return NULL;
	}
	struct settings *settings = &draft.config->settings;
	memcpy(draft.config->profile, base->profile, sizeof base->profile);
	// The unused tail of the controls is most of the structure, and stays untouched memory.
	memcpy(settings, &base->settings,
		offsetof(struct settings, controls) +
			(size_t)base->settings.control_count * sizeof *settings->controls);
	bool valid = draft_set(&draft, NULL, key, value);
	if (valid && strcmp(settings->game.command, base->settings.game.command) != 0) {
		valid = config_fail(error, "game.command is read once, when tapbooth starts");
	}
	if (memcmp(&settings->keyboard, &base->settings.keyboard, sizeof settings->keyboard) == 0) {
		draft.config->keymap = xkb_keymap_ref(base->keymap);
	}
	return finish(&draft, valid && draft_check(&draft));
}

void config_destroy(struct config *config) {
	if (config) {
		xkb_keymap_unref(config->keymap);
		free(config);
	}
}
