/* Finds the stored lines that keep the layers from resolving, so that each costs only itself. */
#include "clerk/file.h"
#include "clerk/tasks.h"

enum { SUSPECTS_MAX = 64 }; // lines to drop or try, before the whole layer goes

static const enum config_layer STORED[] = {LAYER_LEARNT, LAYER_PLAYER};
enum { STORED_COUNT = sizeof STORED / sizeof *STORED };

struct vetting {
	json_object *layers, *complaints;
	struct config *bare; // with nothing stored; it lends its keymap
	int tries_left;
};

static struct config *resolve_bare(const json_object *layers, struct config_error *error) {
	json_object *bare = layers_copy(layers);
	for (int i = 0; i < STORED_COUNT; i++) {
		layer_replace(bare, STORED[i], NULL);
	}
	return config_resolve(bare, NULL, error);
}

static bool resolves_without(struct vetting *vetting, enum config_layer which, const char *key) {
	struct config_error unused;
	json_object *layers = layers_copy(vetting->layers);
	json_object_object_del(layer_at(layers, which), key);
	struct config *config = config_resolve(layers, vetting->bare, &unused);
	bool resolves = config != NULL;
	config_destroy(config);
	return resolves;
}

/* The error may blame a line that is right by itself, as a key that the player's layout lacks. */
static bool drop_culprit(struct vetting *vetting, struct config_error *error) {
	enum config_layer blamed = layers_find(vetting->layers, error->key, LAYER_COUNT);
	if (blamed == LAYER_LEARNT || blamed == LAYER_PLAYER) {
		json_object_object_del(layer_at(vetting->layers, blamed), error->key);
		return true;
	}
	for (int i = 0; i < STORED_COUNT; i++) {
		json_object *layer = layer_at(vetting->layers, STORED[i]);
		for_each_key (key, layer) {
			if (vetting->tries_left-- > 0 && resolves_without(vetting, STORED[i], key)) {
				config_blame(error, "%s", key);
				place_blame(layer_entry(layer, key).place, error);
				json_object_object_del(layer, key);
				return true;
			}
		}
	}
	return false;
}

static bool drop_games_line(struct vetting *vetting, const struct config_error *error) {
	json_object *layer =
		layer_at(vetting->layers, layers_find(vetting->layers, error->key, LAYER_LEARNT));
	bool is_games = layer_entry(layer, error->key).place.is_games;
	if (is_games) {
		json_object_object_del(layer, error->key);
	}
	return is_games;
}

struct config *task_vet(json_object *draft, struct config_error *error) {
	json_object *game = member(draft, "game");
	struct vetting vetting = {.layers = member(draft, "layers"),
		.complaints = member(game, "complaints"),
		.tries_left = SUSPECTS_MAX};
	struct config *config = config_resolve(layers_copy(vetting.layers), NULL, error);
	if (config) {
		return config;
	}
	while (
		!(vetting.bare = resolve_bare(vetting.layers, error)) && drop_games_line(&vetting, error)) {
		add_complaint(vetting.complaints, error);
	}
	if (!vetting.bare && member(game, "match") && !member(game, "match_error")) {
		task_drop_match(draft, error);
		vetting.bare = resolve_bare(vetting.layers, error);
	}
	while (vetting.bare &&
		!(config = config_resolve(layers_copy(vetting.layers), vetting.bare, error))) {
		if (vetting.tries_left-- <= 0 || !drop_culprit(&vetting, error)) {
			config_blame(error, "none of the saved settings is in use");
			layer_replace(vetting.layers, LAYER_LEARNT, NULL);
			layer_replace(vetting.layers, LAYER_PLAYER, NULL);
		}
		add_complaint(vetting.complaints, error);
	}
	config_destroy(vetting.bare);
	return config;
}
