/* The settings in force, as a function of the layers, and the way back to text. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

#include "config/layers.h"
#include "core/base/settings.h"

struct xkb_keymap;

enum { CONFIG_LINE_MAX_BYTES = 8192 };

/* Checked as a whole and never changed: a new one replaces it, so nothing is half applied. */
struct config {
	json_object *layers;
	struct xkb_keymap *keymap;
	struct config_error warning;            // a binding that the mode never fires; empty for none
	bool restores_menu;                     // the stored layers would have left no way to it
	int first_own_control, end_own_control; // those that only the player's layer has
	struct settings settings;
};

struct assignment {
	const char *key, *value;
};

/*
 * The one function from layers to values. It takes `layers` over, and shares the keymap of
 * `previous`, which may be NULL, if that fits. Returns NULL and fills `error` on failure.
 */
struct config *config_resolve(
	json_object *layers, const struct config *previous, struct config_error *error);
/* The same, but unchecked: there is no keymap, and keys have names but no codes. */
struct config *config_stack(json_object *layers, struct config_error *error);
/* These resolve the layers of `base` with more in LAYER_SET. */
struct config *config_with_all(const struct config *base, const struct assignment *assignments,
	int count, struct config_error *error);
struct config *config_with(
	const struct config *base, const char *key, const char *value, struct config_error *error);
void config_destroy(struct config *config);

/* Puts changes to `base` into an edit. Fills `error` on failure. */
bool config_edit(const struct config *base, json_object *edit, const struct assignment *assignments,
	int count, struct config_error *error);
/* The layer that a value is from, as `get` names it. `key` must be in its standard spelling. */
const char *config_layer_name(const struct config *config, const char *key);

/* Indexed by enum game_kind. */
extern const char *const kind_names[];

/* `key` is "section.key", or "section.name.key" in a named section such as [control fire]. */
typedef void config_visitor(void *data, const char *key, const char *value);

/* Visits one setting. Returns false and fills `error` for an unknown key. */
bool config_get(const struct config *config, const char *key, config_visitor *visit, void *data,
	struct config_error *error);
void config_each(const struct config *config, config_visitor *visit, void *data);
