#include "storage/vet.h"

enum { SUSPECTS_MAX = 64 }; // lines to drop or try, before the whole layer goes

static const enum config_layer STORED[] = {LAYER_LEARNT, LAYER_PLAYER};

struct vetting {
	struct layers *layers;
	struct config *bare; // with nothing stored; it lends its keymap
	int tries_left;
};

static struct config *resolve_bare(
	const struct layers *layers, const struct config *previous, struct config_error *error) {
	struct layers bare = *layers;
	bare.at[LAYER_LEARNT] = bare.at[LAYER_PLAYER] = NULL;
	return config_resolve(&bare, previous, error);
}

static bool resolves_without(struct vetting *vetting, enum config_layer which, const char *key) {
	struct config_error unused;
	struct layers layers = layers_share(vetting->layers);
	layer_remove(&layers.at[which], key);
	struct config *config = config_resolve(&layers, vetting->bare, &unused);
	bool resolves = config != NULL;
	config_destroy(config);
	layers_drop(&layers);
	return resolves;
}

/* The error may blame a line that is right by itself, as a key that the player's layout lacks. */
static bool drop_culprit(struct vetting *vetting, struct config_error *error) {
	struct layer **layers = vetting->layers->at;
	enum config_layer blamed = layers_find(vetting->layers, error->key, LAYER_COUNT);
	if (blamed == LAYER_LEARNT || blamed == LAYER_PLAYER) {
		layer_remove(&layers[blamed], error->key);
		return true;
	}
	for (size_t i = 0; i < sizeof STORED / sizeof *STORED; i++) {
		for_each_entry (entry, layers[STORED[i]]) {
			if (vetting->tries_left-- > 0 && resolves_without(vetting, STORED[i], entry->key)) {
				config_blame(error, "%s", entry->key);
				place_blame(entry->place, error);
				layer_remove(&layers[STORED[i]], entry->key);
				return true;
			}
		}
	}
	return false;
}

static bool drop_games_line(struct layers *layers, const struct config_error *error) {
	const struct layer_entry *entry = layers_entry(layers, error->key, LAYER_LEARNT);
	bool is_games = entry && entry->place.is_games;
	if (is_games) {
		layer_remove(&layers->at[layers_find(layers, error->key, LAYER_LEARNT)], error->key);
	}
	return is_games;
}

struct config *vet(
	struct loaded *loaded, const struct config *previous, struct config_error *error) {
	struct layers *layers = &loaded->layers;
	struct config *config = config_resolve(layers, previous, error);
	if (config) {
		return config;
	}
	struct vetting vetting = {.layers = layers, .tries_left = SUSPECTS_MAX};
	while (
		!(vetting.bare = resolve_bare(layers, previous, error)) && drop_games_line(layers, error)) {
		add_complaint(&loaded->complaints, error);
	}
	if (!vetting.bare && loaded->match_state == MATCH_MATCHED) {
		loaded_drop_match(loaded, error);
		vetting.bare = resolve_bare(layers, previous, error);
	}
	while (vetting.bare && !(config = config_resolve(layers, vetting.bare, error))) {
		if (vetting.tries_left-- <= 0 || !drop_culprit(&vetting, error)) {
			config_blame(error, "none of the saved settings is in use");
			layer_drop(&layers->at[LAYER_LEARNT]);
			layer_drop(&layers->at[LAYER_PLAYER]);
		}
		add_complaint(&loaded->complaints, error);
	}
	config_destroy(vetting.bare);
	return config;
}
