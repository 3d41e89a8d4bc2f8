#include "clerk/refresh.h"

#include <stdlib.h>
#include <string.h>

#include "clerk/tasks.h"
#include "config/table.h"

/* Only the layers that come from files and flags, so that the others are never blamed for them. */
static json_object *begin_draft(
	const struct state *state, enum errand_task task, const json_object *errand) {
	json_object *draft = json_object_new_object();
	json_object *layers = layers_copy(member(state->root, "layers"));
	enum config_layer kinds_layer = layers_find(layers, "play.kind", LAYER_COUNT);
	if (task == ERRAND_WINDOW &&
		(!errand || kinds_layer == LAYER_SET || kinds_layer == LAYER_TRIED)) {
		member_put_text(draft, "kind", kind_names[state->config->settings.play.kind]);
	}
	layer_replace(layers, LAYER_SET, NULL);
	layer_replace(layers, LAYER_TRIED, NULL);
	json_object_object_add(draft, "layers", layers);
	json_object_object_add(draft, "sources", layer_copy(member(state->root, "sources")));
	json_object *game = NULL;
	json_object_deep_copy(state_game(state), &game, NULL);
	json_object_object_add(draft, "game", game);
	if (task == ERRAND_PROFILE) {
		member_put_text(member(draft, "sources"), "profile", member_text(errand, "text"));
	} else if (task == ERRAND_WINDOW && errand) {
		member_copy(member_object(draft, "window"), errand, "pid");
		member_copy(member(draft, "window"), errand, "class");
	}
	return draft;
}

/* A new window keeps what was set, another profile the machine's part of it, and a reload none. */
static struct config *resolve_draft(const struct state *state, const json_object *draft,
	enum errand_task task, struct config_error *error) {
	json_object *layers = layers_copy(member(draft, "layers"));
	const json_object *unsaved = member(state->root, "unsaved");
	for (size_t i = 0; i < json_object_array_length(unsaved); i++) {
		const json_object *batch = json_object_array_get_idx(unsaved, i);
		if (same_game(batch, member(draft, "game"))) {
			layer_apply(layer_at(layers, LAYER_PLAYER), member(batch, "player"));
			layer_apply(layer_at(layers, LAYER_LEARNT), member(batch, "learnt"));
		}
	}
	const json_object *now = member(state->root, "layers");
	layer_apply(layer_at(layers, LAYER_PLAYER), member(state->root, "early"));
	layer_apply(layer_at(layers, LAYER_TRIED), layer_at(now, LAYER_TRIED));
	for_each_key (key, layer_at(now, LAYER_SET)) {
		if (task == ERRAND_WINDOW || (task == ERRAND_PROFILE && key_is_machines(key))) {
			member_copy(layer_at(layers, LAYER_SET), layer_at(now, LAYER_SET), key);
		}
	}
	return config_resolve(layers, state->config, error);
}

static struct config *resolve_or_vet(
	struct state *state, json_object *draft, enum errand_task task, struct config_error *error) {
	struct config *config = resolve_draft(state, draft, task, error);
	if (config) {
		return config;
	}
	struct config *vetted = task_vet(draft, error);
	if (!vetted) {
		return NULL;
	}
	config_destroy(vetted);
	config = resolve_draft(state, draft, task, error);
	if (!config && task == ERRAND_WINDOW) {
		state_log(state, "dropped what was set while running: %s", error->text);
		config = resolve_draft(state, draft, ERRAND_RELOAD, error);
	}
	return config;
}

/* `old` is what was known before, and need not be told again; it may be NULL. */
static void tell_faults(struct state *state, const json_object *old) {
	const json_object *game = state_game(state);
	const char *match_error = member_text(game, "match_error");
	if (match_error && !same_text(match_error, member_text(old, "match_error"))) {
		state_log(state, "the profile %s is not in use: %s",
			member_text(member(game, "match"), "profile"), match_error);
	}
	if (json_object_equal(member(game, "complaints"), member(old, "complaints"))) {
		return;
	}
	char **complaints = words_of(member(game, "complaints"));
	for (int i = 0; complaints[i]; i++) {
		state_log(state, "not in use: %s", complaints[i]);
	}
	if (complaints[0]) {
		// Without its folder, which would leave no room for the line's number.
		const char *name = memrchr(complaints[0], '/', strcspn(complaints[0], ":"));
		state_give_notice(state, "A saved line is not in use", name ? name + 1 : complaints[0]);
	}
	free((void *)complaints);
}

/* What the player changed while the game was loading goes with the game of its first window. */
static void hand_on_early_changes(struct state *state, const json_object *old_game) {
	const json_object *early = member(state->root, "early");
	if (early && json_object_object_length(early) > 0 && !same_game(old_game, state_game(state))) {
		layer_merge(member_object(state_batch(state), "player"), early);
		state_ask_to_write(state);
	}
	json_object_object_add(state->root, "early", NULL);
}

static void take_draft(
	struct state *state, const json_object *draft, enum errand_task task, struct config *config) {
	bool had_missed_launch = !state->config || state_missed_launch(state);
	json_object *old = json_object_get(state_game(state));
	member_copy(state->root, draft, "game");
	member_copy(state->root, draft, "sources");
	state_adopt(state, config);
	if (task == ERRAND_START) {
		member_put_text(state_game(state), "started_profile", matched_profile(state_game(state)));
	} else if (task == ERRAND_WINDOW && same_game(old, state_game(state))) {
		member_copy(state_game(state), old, "undo"); // ours also knows what was set
	}
	if (member(draft, "window")) {
		hand_on_early_changes(state, old);
	}
	tell_faults(state, task == ERRAND_WINDOW ? old : NULL);
	if (!had_missed_launch && state_missed_launch(state)) {
		state_log(state,
			"the game was recognised too late for [launch]; start it with --profile %s",
			matched_profile(state_game(state)));
	}
	json_object_put(old);
}

bool refresh(struct state *state, enum errand_task task, const json_object *errand,
	struct config_error *error) {
	json_object *draft = begin_draft(state, task, errand);
	struct config *config =
		task_read(draft, task, error) ? resolve_or_vet(state, draft, task, error) : NULL;
	const char *match_error = member_text(member(draft, "game"), "match_error");
	// Whoever asked for a reload is there to be told. A game that starts must not be kept waiting.
	bool is_taken =
		config && (task != ERRAND_RELOAD || !match_error || config_fail(error, "%s", match_error));
	if (is_taken) {
		take_draft(state, draft, task, config);
	} else {
		config_destroy(config);
	}
	json_object_put(draft);
	return is_taken;
}
