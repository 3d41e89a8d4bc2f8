#include "clerk/changes.h"

#include <string.h>

#include "config/value.h"

/* A step is an object with an edit for any of these layers. The first two are stored. */
static const struct {
	const char *name;
	enum config_layer layer;
} STEP_PARTS[] = {{"player", LAYER_PLAYER}, {"learnt", LAYER_LEARNT}, {"set", LAYER_SET}};
enum { STORED_PART_COUNT = 2, STEP_PART_COUNT = sizeof STEP_PARTS / sizeof *STEP_PARTS };

static json_object *layer_now(const struct state *state, enum config_layer which) {
	return layer_at(state->config->layers, which);
}

/* Takes `layers` over. They must also hold without what is tried, which can end at any moment. */
static struct config *resolve(
	const struct state *state, json_object *layers, struct config_error *error) {
	if (json_object_object_length(layer_at(layers, LAYER_TRIED)) > 0) {
		json_object *lasting = layers_copy(layers);
		layer_replace(lasting, LAYER_TRIED, NULL);
		struct config *config = config_resolve(lasting, state->config, error);
		if (!config) {
			json_object_put(layers);
			return NULL;
		}
		config_destroy(config);
	}
	return config_resolve(layers, state->config, error);
}

/* Setting and trying */

/* Takes `trials` over. `edit` goes into the layer of what is set. */
static bool adopt_trials(
	struct state *state, json_object *trials, const json_object *edit, struct config_error *error) {
	json_object *layers = layers_copy(state->config->layers);
	layer_apply(layer_at(layers, LAYER_SET), edit);
	layer_replace(layers, LAYER_TRIED, NULL);
	for_each_key (connection, trials) {
		layer_apply(layer_at(layers, LAYER_TRIED), member(trials, connection));
	}
	bool is_adopted = state_adopt(
		state, edit ? resolve(state, layers, error) : config_resolve(layers, state->config, error));
	if (is_adopted) {
		json_object_object_add(state->root, "trials", json_object_get(trials));
	}
	json_object_put(trials);
	return is_adopted;
}

static json_object *trials_without(const struct state *state, const char *connection) {
	json_object *trials = layer_copy(member(state->root, "trials"));
	json_object_object_del(trials, connection);
	return trials;
}

bool change_try(struct state *state, const char *connection, const json_object *edit,
	struct config_error *error) {
	json_object *trials = trials_without(state, connection);
	layer_merge(
		member_object(trials, connection), member(member(state->root, "trials"), connection));
	layer_merge(member(trials, connection), edit);
	return adopt_trials(state, trials, NULL, error);
}

bool change_set(struct state *state, const char *connection, const json_object *edit,
	struct config_error *error) {
	json_object *trials = trials_without(state, connection);
	const json_object *tried = member(member(state->root, "trials"), connection);
	for_each_key (key, tried) {
		if (!member(edit, key)) {
			member_copy(member_object(trials, connection), tried, key);
		}
	}
	return adopt_trials(state, trials, edit, error);
}

void change_end_trial(struct state *state, const char *connection) {
	struct config_error error;
	if (!adopt_trials(state, trials_without(state, connection), NULL, &error)) {
		// Another trial leant on this one.
		state_log(state, "dropped all that was tried: %s", error.text);
		adopt_trials(state, json_object_new_object(), NULL, &error);
	}
}

/* Steps */

static json_object *undo_steps(const struct state *state) {
	return member(state_game(state), "undo");
}

static void remember_way_back(struct state *state, const json_object *step) {
	json_object *back = json_object_new_object();
	for (int i = 0; i < STEP_PART_COUNT; i++) {
		const json_object *now = layer_now(state, STEP_PARTS[i].layer);
		const json_object *edit = member(step, STEP_PARTS[i].name);
		for_each_key (key, edit) {
			if (member(edit, key) || member(now, key)) {
				member_copy(member_object(back, STEP_PARTS[i].name), now, key);
			}
		}
	}
	json_object *steps = undo_steps(state);
	if (json_object_object_length(back) == 0) {
		json_object_put(back);
		return;
	}
	json_object_array_add(steps, back);
	if (json_object_array_length(steps) > UNDO_STEPS_MAX) {
		json_object_array_del_idx(steps, 0, 1);
	}
}

enum step_kind { STEP_CHANGE, STEP_SAVE, STEP_UNDO, STEP_LEARN };

/* Takes `step` over. Applies it, and adds it to what is to be written. */
static bool take_step(
	struct state *state, json_object *step, enum step_kind kind, struct config_error *error) {
	json_object *layers = layers_copy(state->config->layers);
	for (int i = 0; i < STEP_PART_COUNT; i++) {
		layer_apply(layer_at(layers, STEP_PARTS[i].layer), member(step, STEP_PARTS[i].name));
	}
	struct config *config = resolve(state, layers, error);
	json_object *steps = undo_steps(state);
	if (kind == STEP_UNDO) {
		// Even if it failed, or it would bar the way to earlier ones.
		json_object_array_del_idx(steps, json_object_array_length(steps) - 1, 1);
	}
	if (!config) {
		json_object_put(step);
		return false;
	}
	if (kind == STEP_SAVE) {
		json_object_object_del(step, "set"); // or Undo would leave the same values in force
	}
	if (kind == STEP_CHANGE || kind == STEP_SAVE) {
		remember_way_back(state, step);
	}
	json_object *batch = state_batch(state);
	for (int i = 0; i < STORED_PART_COUNT; i++) {
		if (member(step, STEP_PARTS[i].name)) {
			layer_merge(member_object(batch, STEP_PARTS[i].name), member(step, STEP_PARTS[i].name));
		}
	}
	if (kind != STEP_LEARN) {
		json_object_object_add(batch, "undo", json_object_get(steps));
	}
	if (member(state->root, "early")) {
		layer_merge(member(state->root, "early"), member(step, "player"));
	}
	json_object_put(step);
	state_adopt(state, config);
	state_ask_to_write(state);
	return true;
}

/* What goes into the player's layer */

/* A value that a profile or a default gives anyway is left out, so that it follows their changes.
 */
static bool goes_without_saying(const json_object *layers, const char *key, const char *value) {
	enum config_layer below = layers_find(layers, key, LAYER_PLAYER);
	struct address address;
	struct config_error unused;
	char preset[VALUE_TEXT_MAX];
	if (below != LAYER_COUNT) {
		// Learning may replace the values of these two, but not the player's choice of the same.
		return below != LAYER_SAFE && below != LAYER_LEARNT &&
			strcmp(layer_entry(layer_at(layers, below), key).value, value) == 0;
	}
	// A video mode's gains replace those of [relative] even when they are the defaults.
	return !key_is_in(key, "gain") && table_locate(key, &address, &unused) &&
		value_respell(address.setting, address.setting->preset, preset, &unused) &&
		strcmp(preset, value) == 0;
}

static bool is_of_control(const char *key, const struct control_settings *control) {
	struct address address;
	struct config_error unused;
	return table_locate(key, &address, &unused) && strcmp(address.section->name, "control") == 0 &&
		strcmp(address.entry_name, control->name) == 0;
}

/* NULL unless the key is of a control that only the player's layer has. */
static const struct control_settings *own_control_of(const struct config *config, const char *key) {
	for (int i = config->first_own_control; i < config->end_own_control; i++) {
		if (is_of_control(key, &config->settings.controls[i])) {
			return &config->settings.controls[i];
		}
	}
	return NULL;
}

/* The step that makes those values the player's, and puts them in force. */
static json_object *players_step(const struct config *config, const json_object *values) {
	json_object *step = json_object_new_object();
	json_object *player = member_object(step, "player");
	json_object *set = member_object(step, "set");
	for_each_key (key, values) {
		bool is_flagged = member(layer_at(config->layers, LAYER_COMMAND_LINE), key);
		member_copy(set, is_flagged || !key_is_players(key) ? values : NULL, key);
		if (key_is_players(key)) {
			bool is_said =
				!goes_without_saying(config->layers, key, layer_entry(values, key).value);
			member_copy(player, is_said ? values : NULL, key);
		}
	}
	// A button that the player made and then deleted leaves nothing behind.
	for_each_key (changed, values) {
		bool deletes = strcmp(strrchr(changed, '.'), ".hidden") == 0 &&
			strcmp(layer_entry(values, changed).value, "true") == 0;
		const struct control_settings *own = deletes ? own_control_of(config, changed) : NULL;
		if (own) {
			member_copy(player, NULL, changed);
			for_each_key (its, layer_at(config->layers, LAYER_PLAYER)) {
				if (is_of_control(its, own)) {
					member_copy(player, NULL, its);
				}
			}
		}
	}
	return step;
}

bool change_as_player(struct state *state, const json_object *edit, struct config_error *error) {
	return take_step(state, players_step(state->config, edit), STEP_CHANGE, error);
}

bool change_keep_set(struct state *state, struct config_error *error) {
	json_object *step = players_step(state->config, layer_now(state, LAYER_SET));
	return take_step(state, step, STEP_SAVE, error);
}

bool change_undo(struct state *state, struct config_error *error) {
	const json_object *steps = undo_steps(state);
	size_t count = json_object_array_length(steps);
	return count == 0 ||
		take_step(
			state, json_object_get(json_object_array_get_idx(steps, count - 1)), STEP_UNDO, error);
}

/* Learning, and starting afresh */

bool change_learn(struct state *state, const json_object *edit, struct config_error *error) {
	for_each_key (key, edit) {
		if (key_is_machines(key)) {
			return config_fail(error, "%s describes the machine, not a game", key);
		}
	}
	json_object *step = json_object_new_object();
	layer_merge(member_object(step, "learnt"), edit);
	return take_step(state, step, STEP_LEARN, error);
}

static json_object *forgetting_step(const struct state *state) {
	json_object *step = json_object_new_object();
	for_each_key (key, layer_now(state, LAYER_LEARNT)) {
		member_copy(member_object(step, "learnt"), NULL, key);
	}
	return step;
}

bool change_forget(struct state *state, struct config_error *error) {
	return take_step(state, forgetting_step(state), STEP_CHANGE, error);
}

bool change_to_defaults(struct state *state, struct config_error *error) {
	json_object *step = forgetting_step(state);
	json_object *player = member_object(step, "player");
	for_each_key (key, layer_now(state, LAYER_PLAYER)) {
		const struct control_settings *own = own_control_of(state->config, key);
		if (!own || !own->hidden) {
			member_copy(player, NULL, key);
		}
	}
	for_each_key (set_key, layer_now(state, LAYER_SET)) {
		if (key_is_players(set_key)) {
			member_copy(member_object(step, "set"), NULL, set_key);
		}
	}
	return take_step(state, step, STEP_CHANGE, error);
}
