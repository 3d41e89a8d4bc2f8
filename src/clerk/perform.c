#include "clerk/perform.h"

#include <errno.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "clerk/changes.h"
#include "clerk/options.h"
#include "clerk/refresh.h"
#include "clerk/store.h"
#include "clerk/tasks.h"
#include "config/table.h"
#include "ipc/wire/json.h"
#include "util/memory.h"

enum { EXIT_USAGE = 2 };

/* `get` */

struct listing {
	const struct config *config;
	json_object *reply;
	bool is_lone;
};

static void list_setting(void *data, const char *key, const char *value) {
	const struct listing *listing = data;
	const char *layer = config_layer_name(listing->config, key);
	member_put_text(member_object(listing->reply, "settings"), key, value);
	member_put_text(member_object(listing->reply, "layers"), key, layer);
	if (listing->is_lone) {
		put_text(listing->reply, "value", value);
		put_text(listing->reply, "layer", layer);
	}
}

/* A NULL key lists them all. */
static bool list(struct state *state, const char *key, struct config_error *error) {
	struct listing listing = {
		.config = state->config, .reply = member(state->answer, "reply"), .is_lone = key};
	if (!key) {
		config_each(state->config, list_setting, &listing);
	}
	return !key || config_get(state->config, key, list_setting, &listing, error);
}

/* Edits */

static bool add_value(const struct state *state, json_object *edit, const char *key,
	const char *value, struct config_error *error) {
	return config_edit(state->config, edit, &(struct assignment){key, value}, 1, error);
}

static bool add_learnt(
	const struct state *state, json_object *edit, const char *text, struct config_error *error) {
	char *copy = strdup(text);
	bool valid = true;
	char *rest = copy;
	for (char *word; valid && (word = strtok_r(rest, " \t", &rest));) {
		const char *key = strsep(&word, "=");
		valid = word ? add_value(state, edit, key, word[0] ? word : NULL, error)
					 : config_fail(error, "learn: expected KEY=VALUE, not \"%.40s\"", key);
	}
	free(copy);
	return valid;
}

static bool fill_edit(const struct state *state, enum errand_task task, const json_object *errand,
	json_object *edit, struct config_error *error) {
	if (task == ERRAND_LEARN) {
		return add_learnt(state, edit, member_text(errand, "text"), error);
	}
	const char *key = member_text(errand, "key");
	bool valid = !key || add_value(state, edit, key, member_text(errand, "text"), error);
	for_each_key (name, member(errand, "values")) {
		valid = valid &&
			add_value(state, edit, name, member_text(member(errand, "values"), name), error);
	}
	return valid;
}

/* Saving */

static bool write_unsaved(struct state *state, struct config_error *error) {
	const json_object *batches = member(state->root, "unsaved");
	bool is_players = false;
	bool is_saved = task_save(batches, error);
	for (size_t i = 0; i < json_object_array_length(batches); i++) {
		const json_object *batch = json_object_array_get_idx(batches, i);
		is_players |= member(batch, "undo") || member(batch, "player");
		if (is_saved && member(batch, "player") && same_game(batch, state_game(state))) {
			member_copy(state_game(state), batch, "saved");
		}
	}
	if (is_saved) {
		json_object_object_add(state->root, "unsaved", json_object_new_array());
	} else if (is_players) {
		state_give_notice(state, "Not saved, but in use for now", config_cause(error));
	}
	return is_saved || config_blame(error, "not saved");
}

static bool save(struct state *state, struct config_error *error) {
	bool is_saved = change_keep_set(state, error) && write_unsaved(state, error);
	if (!is_saved) {
		state_log(state, "%s", error->text);
	}
	member_put_int(state->answer, "must_write", false);
	put_text(member(state->answer, "reply"), "path", member_text(state_game(state), "saved"));
	return is_saved;
}

/* Tasks */

static bool describe(struct state *state, bool prints, struct config_error *error) {
	struct config *config = task_load(state->root, error);
	bool is_done = config && (prints || task_check(config, error));
	if (is_done && prints) {
		task_print(config, stdout);
		is_done = (fflush(stdout) == 0 && !ferror(stdout)) ||
			config_fail(error, "cannot write to standard output: %s", strerror(errno));
	}
	config_destroy(config);
	return is_done;
}

static bool read_all(struct state *state, struct config_error *error) {
	// A save of the last run may still be under way. Without the lock a file is whole too.
	if (store_lock(false, error)) {
		store_sweep();
		store_unlock();
	}
	return refresh(state, ERRAND_START, NULL, error);
}

/* It leaves the state without a configuration if tapbooth is only to exit. */
static bool start(struct state *state, const json_object *errand, struct config_error *error) {
	json_object *sources = member(state->root, "sources");
	enum options_verdict verdict = options_parse(member(errand, "argv"), sources, error);
	bool is_done = verdict == OPTIONS_ANSWERED;
	if (verdict == OPTIONS_CHECK || verdict == OPTIONS_PRINT) {
		is_done = describe(state, verdict == OPTIONS_PRINT, error);
	} else if (verdict == OPTIONS_RUN) {
		is_done = read_all(state, error);
		sources = member(state->root, "sources");
		if (is_done && !member(sources, "command") &&
			!member(member(sources, "options"), "list-devices")) {
			verdict = OPTIONS_WRONG;
			is_done = config_fail(error,
				"no game: name one after --, or set command under [game]; see tapbooth --help");
		}
	}
	member_put_int(state->answer, "status", verdict == OPTIONS_WRONG ? EXIT_USAGE : !is_done);
	return is_done;
}

/* Even if the files no longer load, nothing of the last visitor's stays. */
static bool begin_next_visit(struct state *state, struct config_error *error) {
	json_object_object_add(state->root, "unsaved", json_object_new_array());
	json_object_object_add(state->root, "early", NULL);
	json_object *layers = layers_copy(state->config->layers);
	layer_replace(layers, LAYER_SET, NULL);
	state_adopt(state, config_resolve(layers, state->config, error));
	return refresh(state, ERRAND_RELOAD, NULL, error) || refresh(state, ERRAND_WINDOW, NULL, error);
}

static bool change(struct state *state, enum errand_task task, const json_object *errand,
	const json_object *edit, struct config_error *error) {
	const char *connection = member(errand, "connection") ? member_text(errand, "connection") : "";
	const char *key = member_text(errand, "key");
	switch (task) {
	case ERRAND_SET:
		return change_set(state, connection, edit, error) && list(state, key, error);
	case ERRAND_SET_ALL:
	case ERRAND_TEST_ALL:
		return change_set(state, connection, edit, error);
	case ERRAND_TRY:
		if (!key) {
			change_end_trial(state, connection);
		}
		return !key || (change_try(state, connection, edit, error) && list(state, key, error));
	case ERRAND_LEARN:
		return change_learn(state, edit, error);
	case ERRAND_FORGET:
		return change_forget(state, error);
	case ERRAND_UNDO:
		return change_undo(state, error);
	case ERRAND_DEFAULTS:
		return change_to_defaults(state, error);
	default:
		return change_as_player(state, edit, error);
	}
}

static bool run(struct state *state, enum errand_task task, const json_object *errand,
	struct config_error *error) {
	switch (task) {
	case ERRAND_WINDOW:
		return refresh(state, task, errand, error) ||
			config_blame(error, "the settings stay as they were");
	case ERRAND_NEXT_VISIT:
		return begin_next_visit(state, error);
	case ERRAND_WRITE:
		return write_unsaved(state, error);
	case ERRAND_SAVE:
		return save(state, error);
	case ERRAND_GET:
		return list(state, member_text(errand, "text"), error);
	case ERRAND_PROFILE:
		return !member(errand, "text") || refresh(state, task, errand, error);
	case ERRAND_RELOAD:
		return refresh(state, task, errand, error);
	default:
		break;
	}
	json_object *edit = json_object_new_object();
	bool is_changed =
		fill_edit(state, task, errand, edit, error) && change(state, task, errand, edit, error);
	json_object_put(edit);
	// Nobody waits for the answer to what the player did on the glass.
	if (!is_changed && !member(errand, "connection") && task != ERRAND_SET_ALL &&
		task != ERRAND_TEST_ALL) {
		state_give_notice(state, "That cannot be changed", config_cause(error));
	}
	return is_changed;
}

static void follow_kind(struct state *state) {
	struct config_error error;
	const char *kind = member_text(state_game(state), "kind");
	if (kind && !same_text(kind, kind_names[state->config->settings.play.kind]) &&
		!refresh(state, ERRAND_WINDOW, NULL, &error)) {
		state_log(state, "the kind of game is not in use: %s", error.text);
	}
}

/* `before` is NULL at the start. Returns whether the settings differ from it. */
static bool report(struct state *state, enum errand_task task, const struct settings *before) {
	const struct settings *now = &state->config->settings;
	state_report(state);
	if (task == ERRAND_PROFILE || task == ERRAND_RELOAD) {
		member_copy(member(state->answer, "reply"), member(state->answer, "facts"), "profile");
	}
	if (task == ERRAND_WRITE) {
		return false;
	}
	if (!before || memcmp(&before->keyboard, &now->keyboard, sizeof now->keyboard) != 0) {
		char *text = xkb_keymap_get_as_string(state->config->keymap, XKB_KEYMAP_FORMAT_TEXT_V1);
		member_put_text(state->answer, "keymap", text);
		free(text);
	}
	// Whoever changes a setting to what it is still wants it applied, as after a failed mode.
	return task != ERRAND_WINDOW || !before || memcmp(before, now, settings_used_bytes(now)) != 0;
}

bool perform(struct state *state, const json_object *errand) {
	enum errand_task task = member_int(errand, "task");
	const char *known = member_text(errand, "state");
	*state = (struct state){.root = known ? json_tokener_parse(known) : state_new(),
		.answer = json_object_new_object()};
	put_bool(member_object(state->answer, "reply"), "ok", true);
	struct config_error error = {0};
	bool needs_keys = task != ERRAND_GET && task != ERRAND_WRITE;
	struct settings *before = NULL;
	if (known) {
		json_object *layers = json_object_get(member(state->root, "layers"));
		state->config =
			needs_keys ? config_resolve(layers, NULL, &error) : config_stack(layers, &error);
	}
	if (state->config) {
		before = memcpy(allocate(sizeof *before), &state->config->settings,
			settings_used_bytes(&state->config->settings));
	}
	bool is_done = task == ERRAND_START ? start(state, errand, &error)
										: state->config && run(state, task, errand, &error);
	if (!is_done) {
		member_put_text(state->answer, "error", error.text);
	}
	if (is_done && needs_keys && state->config) {
		follow_kind(state);
	}
	// A failed save has still made the values the player's.
	bool has_news = task != ERRAND_GET && task != ERRAND_TEST_ALL && state->config &&
		(is_done || task == ERRAND_SAVE || task == ERRAND_UNDO || task == ERRAND_NEXT_VISIT);
	bool has_changed = has_news && report(state, task, before);
	free(before);
	return has_changed;
}

void perform_finish(struct state *state) {
	json_object_put(state->root);
	json_object_put(state->answer);
	config_destroy(state->config);
}
