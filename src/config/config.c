/* Resolves the layers. */
#include "config/config.h"

#include <stdio.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "config/check.h"
#include "config/value.h"
#include "util/memory.h"

static const double NARROWEST_MENU_EDGE_MM = 1;
static const char *const MENU_EDGE_KEYS[] = {"menu.gesture", "menu.edge_mm"};

bool entry_is_threshold(const struct layer_entry *entry) {
	return !entry->name[0] &&
		(entry->setting->offset == offsetof(struct settings, touch.threshold_mm) ||
			entry->setting->offset == offsetof(struct settings, touch.threshold_min_px));
}

/* Files set a threshold to that end before there was touch.slip, and so does a low one. */
static bool forbids_slip(const struct layer_entry *threshold) {
	const struct setting *setting = threshold->setting;
	double value = setting->type == VALUE_INT ? *(const int *)threshold->value
											  : *(const double *)threshold->value;
	return threshold->place.line > 0 || value <= strtod(setting->preset, NULL);
}

static bool stack_layer(
	struct config *config, enum config_layer which, struct config_error *error) {
	const struct layer *layer = config->layers.at[which];
	for_each_entry (entry, layer) {
		if (!layers_count(&config->layers, which, entry)) {
			continue;
		}
		char *values = table_values(&config->settings, entry->section, entry->name, true, error);
		if (!values) {
			snprintf(error->key, sizeof error->key, "%s", entry->key);
			config_blame(error, "%s", entry->key);
			return place_blame(entry->place, error);
		}
		memcpy(values + entry->setting->offset, entry->value, entry->setting->size);
		if (entry_is_threshold(entry) && forbids_slip(entry) && !layer_find(layer, "touch.slip")) {
			config->settings.touch.slip = false;
		}
	}
	return true;
}

static bool stack_layers(struct config *config, enum config_layer first, enum config_layer end,
	struct config_error *error) {
	bool valid = true;
	for (enum config_layer which = first; valid && which < end; which++) {
		valid = stack_layer(config, which, error);
	}
	return valid;
}

/* The way to the menu */

static bool opens_menu(const struct action *action) {
	return strcmp(action->text, "menu") == 0;
}

/* By fingers alone. */
static bool menu_is_reachable(const struct settings *settings) {
	bool is_reachable = settings->menu.gesture != MENU_BY_NOTHING &&
		settings->menu.edge_mm >= NARROWEST_MENU_EDGE_MM;
	for (enum binding binding = 0; binding < BIND_PEN_TIP; binding++) {
		is_reachable |=
			opens_menu(&settings->bind[binding]) && mode_has_gesture(settings->touch.mode, binding);
	}
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		is_reachable |= opens_menu(&control->action) && settings->overlay.show != PRESENCE_HIDE &&
			control_is_on_layer(control, settings->overlay.layer);
	}
	return is_reachable;
}

static void restore_menu_edge(struct config *config) {
	for (size_t i = 0; i < sizeof MENU_EDGE_KEYS / sizeof *MENU_EDGE_KEYS; i++) {
		struct field field;
		struct config_error unused;
		if (table_find(&config->settings, MENU_EDGE_KEYS[i], &field, &unused)) {
			value_parse(field.setting, field.setting->preset, field.value, &unused);
		}
	}
}

/* Resolving */

/* The player may have moved a button of a profile that is not in use now. It stays out of sight. */
static void hide_if_idle(struct control_settings *control) {
	bool is_idle = control->type == CONTROL_BUTTON && strcmp(control->action.text, "none") == 0 &&
		!control->switch_to[0];
	control->hidden = control->hidden || is_idle;
}

static bool stack_all(struct config *config, struct config_error *error) {
	struct settings *settings = &config->settings;
	table_preset(settings);
	if (!stack_layers(config, 0, LAYER_LEARNT, error)) {
		return false;
	}
	bool menu_was_reachable = menu_is_reachable(settings);
	config->first_own_control = settings->control_count;
	if (!stack_layers(config, LAYER_LEARNT, LAYER_COMMAND_LINE, error)) {
		return false;
	}
	config->end_own_control = settings->control_count;
	config->restores_menu = menu_was_reachable && !menu_is_reachable(settings);
	if (config->restores_menu) {
		restore_menu_edge(config);
	}
	bool valid = stack_layers(config, LAYER_COMMAND_LINE, LAYER_COUNT, error);
	for (int i = config->first_own_control; i < config->end_own_control; i++) {
		hide_if_idle(&settings->controls[i]);
	}
	return valid;
}

struct config *config_resolve(
	const struct layers *layers, const struct config *previous, struct config_error *error) {
	struct config *config = allocate(sizeof *config);
	config->layers = layers_share(layers);
	layers_choose_kind(&config->layers);
	error->key[0] = '\0';
	if (!stack_all(config, error) || !config_check(config, previous, error)) {
		config_destroy(config);
		return NULL;
	}
	return config;
}

void config_destroy(struct config *config) {
	if (config) {
		layers_drop(&config->layers);
		xkb_keymap_unref(config->keymap);
		free(config);
	}
}

const char *config_layer_name(const struct config *config, const char *key) {
	static const char *const names[] = {[LAYER_SAFE] = "shipped",
		[LAYER_MATCHED] = "profile",
		[LAYER_MACHINE] = "machine",
		[LAYER_KEPT] = "machine",
		[LAYER_PROFILE] = "profile",
		[LAYER_KIND] = "profile",
		[LAYER_LEARNT] = "learnt",
		[LAYER_PLAYER] = "player",
		[LAYER_COMMAND_LINE] = "command-line",
		[LAYER_SET] = "set",
		[LAYER_TRIED] = "tried",
		[LAYER_COUNT] = "shipped"};
	enum config_layer which = layers_find(&config->layers, key, LAYER_COUNT);
	bool is_restored = config->restores_menu && which < LAYER_COMMAND_LINE &&
		(strcmp(key, MENU_EDGE_KEYS[0]) == 0 || strcmp(key, MENU_EDGE_KEYS[1]) == 0);
	return names[is_restored ? LAYER_COUNT : which];
}

bool config_edit(const struct config *base, struct layer **edit, const char *key, const char *text,
	struct config_error *error) {
	struct address address;
	if (!table_locate(key, &address, error) || address.setting->type != VALUE_COMMAND) {
		return layer_put(edit, key, text, (struct place){0}, error);
	}
	const char *command = (const char *)&base->settings + address.setting->offset;
	return (text && strcmp(text, command) == 0) ||
		config_fail(error, "%s is read once, when tapbooth starts", key);
}
