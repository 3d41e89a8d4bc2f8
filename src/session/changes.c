#include "session/changes.h"

#include <string.h>

#include "util/log.h"

/* The layers must also hold without what is tried, which can end at any moment. */
static struct config *resolve_lasting(
	const struct config *now, const struct layers *layers, struct config_error *error) {
	if (layer_first(layers->at[LAYER_TRIED])) {
		struct layers lasting = *layers;
		lasting.at[LAYER_TRIED] = NULL;
		struct config *config = config_resolve(&lasting, now, error);
		if (!config) {
			return NULL;
		}
		config_destroy(config);
	}
	return config_resolve(layers, now, error);
}

/* Setting and trying */

/* Makes it the newest trial, with that layer, which it takes over. NULL ends the trial. */
static void replace_trial(
	struct configuration *configuration, struct trial *trial, struct layer *layer) {
	if (trial->layer) {
		wl_list_remove(&trial->link);
		layer_drop(&trial->layer);
	}
	trial->layer = layer;
	if (layer) {
		wl_list_insert(configuration->trials.prev, &trial->link);
	}
}

/* Takes `tried` over, as the trial's new layer. `set_edit` goes into the layer of what is set. */
static bool adopt_trial(struct configuration *configuration, struct trial *trial,
	struct layer *tried, const struct layer *set_edit, struct config_error *error) {
	const struct config *now = configuration->config;
	struct layers layers = layers_share(&now->layers);
	layer_apply(&layers.at[LAYER_SET], set_edit);
	layer_drop(&layers.at[LAYER_TRIED]);
	const struct trial *other;
	wl_list_for_each (other, &configuration->trials, link) {
		layer_apply(&layers.at[LAYER_TRIED], other == trial ? NULL : other->layer);
	}
	layer_apply(&layers.at[LAYER_TRIED], tried);
	struct config *config =
		set_edit ? resolve_lasting(now, &layers, error) : config_resolve(&layers, now, error);
	layers_drop(&layers);
	if (config) {
		replace_trial(configuration, trial, tried);
	} else {
		layer_drop(&tried);
	}
	return configuration_adopt(configuration, config);
}

bool change_try(struct configuration *configuration, struct trial *trial, const struct layer *edit,
	struct config_error *error) {
	struct layer *tried = layer_share(trial->layer);
	layer_apply(&tried, edit);
	return adopt_trial(configuration, trial, tried, NULL, error);
}

bool change_set(struct configuration *configuration, struct trial *trial, const struct layer *edit,
	struct config_error *error) {
	struct trial none = {0};
	trial = trial ? trial : &none;
	struct layer *tried = layer_share(trial->layer);
	for_each_entry (entry, edit) {
		layer_remove(&tried, entry->key);
	}
	return adopt_trial(configuration, trial, tried, edit, error);
}

void change_end_trial(struct configuration *configuration, struct trial *trial) {
	struct config_error error;
	if (!trial->layer || adopt_trial(configuration, trial, NULL, NULL, &error)) {
		return;
	}
	// Another trial leant on this one.
	say("dropped all that was tried: %s", error.text);
	struct trial *other;
	struct trial *next;
	wl_list_for_each_safe (other, next, &configuration->trials, link) {
		replace_trial(configuration, other, NULL);
	}
	adopt_trial(configuration, trial, NULL, NULL, &error);
}

/* Steps */

/* The edit that takes that one back; NULL if it changes nothing. */
static struct layer *way_back(const struct layer *now, const struct layer *edit) {
	struct layer *back = NULL;
	for_each_entry (entry, edit) {
		const struct layer_entry *old = layer_find(now, entry->key);
		if (old) {
			layer_add(&back, old);
		} else if (entry->value) {
			layer_add_removal(&back, entry);
		}
	}
	return back;
}

enum step_kind { STEP_CHANGE, STEP_SAVE, STEP_UNDO, STEP_LEARN };

static void remember_way_back(
	struct configuration *configuration, const struct undo_step *step, enum step_kind kind) {
	struct layer *const *now = configuration->config->layers.at;
	struct undo_step back = {.player = way_back(now[LAYER_PLAYER], step->player),
		.learnt = way_back(now[LAYER_LEARNT], step->learnt),
		// After a save, bringing back what was set would leave the same values in force.
		.set = kind == STEP_SAVE ? NULL : way_back(now[LAYER_SET], step->set)};
	if (back.player || back.learnt || back.set) {
		undo_push(&configuration->undo, back);
	}
}

static void hand_to_writer(
	struct configuration *configuration, const struct undo_step *step, enum step_kind kind) {
	struct batch *batch = writer_batch(configuration);
	layer_merge(&batch->player, step->player);
	layer_merge(&batch->learnt, step->learnt);
	batch->has_player |= step->player || kind == STEP_SAVE;
	if (kind != STEP_LEARN) {
		batch->has_undo = true;
		undo_copy_stored(&batch->undo, &configuration->undo);
	}
	if (kind == STEP_SAVE || !configuration->settings->kiosk.is_public) {
		writer_write(configuration);
	}
}

/* Takes `step` over. */
static bool take_step(struct configuration *configuration, struct undo_step step,
	enum step_kind kind, struct config_error *error) {
	struct layers layers = layers_share(&configuration->config->layers);
	layer_apply(&layers.at[LAYER_PLAYER], step.player);
	layer_apply(&layers.at[LAYER_LEARNT], step.learnt);
	layer_apply(&layers.at[LAYER_SET], step.set);
	struct config *config = resolve_lasting(configuration->config, &layers, error);
	layers_drop(&layers);
	if (config && (kind == STEP_CHANGE || kind == STEP_SAVE)) {
		remember_way_back(configuration, &step, kind);
	}
	if (config && !configuration->has_had_window) {
		layer_merge(&configuration->early_edit, step.player);
	}
	bool is_taken = configuration_adopt(configuration, config);
	if (is_taken) {
		hand_to_writer(configuration, &step, kind);
	}
	undo_step_drop(&step);
	return is_taken;
}

/* What goes into the player's layer */

/* NULL unless the entry is of a control that only the player's layer has. */
static const struct control_settings *own_control_of(
	const struct config *config, const struct layer_entry *entry) {
	for (int i = config->first_own_control; i < config->end_own_control; i++) {
		const struct control_settings *control = &config->settings.controls[i];
		if (key_is_in(entry->key, "control") && strcmp(entry->name, control->name) == 0) {
			return control;
		}
	}
	return NULL;
}

/* A button that the player made and then deleted leaves nothing behind. */
static void erase_if_deleted(
	const struct config *config, const struct layer_entry *entry, struct layer **edit) {
	bool deletes = strcmp(entry->setting->key, "hidden") == 0 && *(const bool *)entry->value;
	if (deletes && own_control_of(config, entry)) {
		layer_add_removal(edit, entry);
		for_each_entry (its, config->layers.at[LAYER_PLAYER]) {
			if (its->section == entry->section && strcmp(its->name, entry->name) == 0) {
				layer_add_removal(edit, its);
			}
		}
	}
}

/* The step that makes those values the player's, and puts them in force. */
static struct undo_step players_step(const struct config *config, const struct layer *values) {
	struct undo_step step = {0};
	for_each_entry (entry, values) {
		if (entry_is_players(entry)) {
			layer_add(&step.player, entry);
		}
		if (!entry_is_players(entry) ||
			layer_find(config->layers.at[LAYER_COMMAND_LINE], entry->key)) {
			layer_add(&step.set, entry);
		} else {
			layer_add_removal(&step.set, entry);
		}
	}
	for_each_entry (entry, values) {
		erase_if_deleted(config, entry, &step.player);
	}
	return step;
}

/* In a file, a threshold alone would turn slips off. So what is in force is stored beside it. */
static void keep_slip(const struct config *config, struct layer **edit) {
	bool has_threshold = false;
	for_each_entry (entry, *edit) {
		has_threshold |= entry_is_threshold(entry);
	}
	struct config_error unused;
	if (has_threshold && !layer_find(*edit, "touch.slip")) {
		layer_put(edit, "touch.slip", config->settings.touch.slip ? "true" : "false",
			(struct place){0}, &unused);
	}
}

bool change_as_player(
	struct configuration *configuration, const struct layer *edit, struct config_error *error) {
	return take_step(configuration, players_step(configuration->config, edit), STEP_CHANGE, error);
}

bool change_save(
	struct configuration *configuration, const struct layer *values, struct config_error *error) {
	struct undo_step step = players_step(configuration->config, values);
	struct layers lasting = configuration->config->layers;
	lasting.at[LAYER_TRIED] = NULL;
	struct config *config = config_resolve(&lasting, configuration->config, error);
	if (config) {
		keep_slip(config, &step.player);
	}
	config_destroy(config);
	return take_step(configuration, step, STEP_SAVE, error);
}

/* The step goes even if it fails, or it would bar the way to earlier ones. */
bool change_undo(struct configuration *configuration, struct config_error *error) {
	struct undo *undo = &configuration->undo;
	if (undo->count == 0) {
		return true;
	}
	undo->count--;
	return take_step(configuration, undo->steps[undo->count], STEP_UNDO, error);
}

/* Learning, and starting afresh */

bool change_learn(
	struct configuration *configuration, struct layer *edit, struct config_error *error) {
	for_each_entry (entry, edit) {
		if (entry_is_machines(entry)) {
			return config_fail(error, "%s describes the machine, not a game", entry->key);
		}
	}
	return take_step(
		configuration, (struct undo_step){.learnt = layer_share(edit)}, STEP_LEARN, error);
}

static struct undo_step forgetting_step(const struct config *config) {
	struct undo_step step = {0};
	for_each_entry (entry, config->layers.at[LAYER_LEARNT]) {
		layer_add_removal(&step.learnt, entry);
	}
	return step;
}

bool change_forget(struct configuration *configuration, struct config_error *error) {
	return take_step(configuration, forgetting_step(configuration->config), STEP_CHANGE, error);
}

bool change_to_defaults(struct configuration *configuration, struct config_error *error) {
	const struct config *config = configuration->config;
	struct undo_step step = forgetting_step(config);
	for_each_entry (entry, config->layers.at[LAYER_PLAYER]) {
		const struct control_settings *own = own_control_of(config, entry);
		if (!own || !own->hidden) {
			layer_add_removal(&step.player, entry);
		}
	}
	for_each_entry (entry, config->layers.at[LAYER_SET]) {
		if (entry_is_players(entry)) {
			layer_add_removal(&step.set, entry);
		}
	}
	return take_step(configuration, step, STEP_CHANGE, error);
}
