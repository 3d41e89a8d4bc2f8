/* The settings in force, as a function of the layers, and the way back to text. */
#pragma once

#include "config/layers.h"

struct xkb_keymap;

/* Checked as a whole and never changed: a new one replaces it, so nothing is half applied. */
struct config {
	struct layers layers;
	struct xkb_keymap *keymap;
	struct config_error warning;            // a binding that the mode never fires; empty for none
	bool restores_menu;                     // the stored layers would have left no way to it
	int first_own_control, end_own_control; // those that only the player's layer has
	struct settings settings;
};

/*
 * The one function from layers to values. It shares the keymap of `previous`, which may be NULL, if
 * that fits. Returns NULL and fills `error` on failure.
 */
struct config *config_resolve(
	const struct layers *layers, const struct config *previous, struct config_error *error);
void config_destroy(struct config *config);

/* As layer_put(), for a change to `base` while it runs. It refuses what is read only at start. */
bool config_edit(const struct config *base, struct layer **edit, const char *key, const char *text,
	struct config_error *error);
/* The layer that a value is from, as `get` names it. `key` must be in its standard spelling. */
const char *config_layer_name(const struct config *config, const char *key);
/* Whether it is one of the two settings that say how far a finger moves before it drags. */
bool entry_is_threshold(const struct layer_entry *entry);

/* `key` is "section.key", or "section.name.key" in a named section such as [control fire]. */
typedef void config_visitor(void *data, const char *key, const char *value);

/* Visits one setting. Returns false and fills `error` for an unknown key. */
bool config_get(const struct config *config, const char *key, config_visitor *visit, void *data,
	struct config_error *error);
void config_each(const struct config *config, config_visitor *visit, void *data);
