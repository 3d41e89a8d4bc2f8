#include "clerk/state.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "ipc/wire/json.h"
#include "util/memory.h"
#include "util/state_folder.h"

bool same_text(const char *a, const char *b) {
	return strcmp(a ? a : "", b ? b : "") == 0;
}

bool same_game(const json_object *a, const json_object *b) {
	return same_text(
		member_text(member(a, "name"), "hash"), member_text(member(b, "name"), "hash"));
}

const char *matched_profile(const json_object *game) {
	return member(game, "match_error") ? NULL : member_text(member(game, "match"), "profile");
}

char **words_of(const json_object *array) {
	size_t count = array ? json_object_array_length(array) : 0;
	char **words = (char **)allocate((count + 1) * sizeof *words);
	for (size_t i = 0; i < count; i++) {
		words[i] = (char *)json_object_get_string(json_object_array_get_idx(array, i));
	}
	return words;
}

json_object *state_new(void) {
	json_object *root = json_object_new_object();
	member_object(root, "sources");
	json_object_object_add(root, "layers", layers_new());
	json_object_object_add(root, "unsaved", json_object_new_array());
	member_object(root, "trials");
	member_object(root, "early");
	member_object(root, "game");
	return root;
}

bool state_adopt(struct state *state, struct config *config) {
	if (!config) {
		return false;
	}
	const char *warning = config->warning.text;
	if (warning[0] && !(state->config && same_text(state->config->warning.text, warning))) {
		state_log(state, "%s", warning);
	}
	config_destroy(state->config);
	state->config = config;
	json_object_object_add(state->root, "layers", json_object_get(config->layers));
	return true;
}

json_object *state_batch(struct state *state) {
	json_object *unsaved = member(state->root, "unsaved");
	size_t count = json_object_array_length(unsaved);
	json_object *batch = count ? json_object_array_get_idx(unsaved, count - 1) : NULL;
	if (!batch || !same_game(batch, state_game(state))) {
		batch = json_object_new_object();
		member_copy(batch, state_game(state), "name");
		member_copy(batch, state_game(state), "saved");
		json_object_array_add(unsaved, batch);
	}
	return batch;
}

void state_ask_to_write(struct state *state) {
	member_put_int(state->answer, "must_write", !state->config->settings.kiosk.is_public);
}

/* The answer */

void state_log(struct state *state, const char *format, ...) {
	char line[1024];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	if (!member(state->answer, "log")) {
		json_object_object_add(state->answer, "log", json_object_new_array());
	}
	json_object_array_add(member(state->answer, "log"), json_object_new_string(line));
}

void state_give_notice(struct state *state, const char *title, const char *detail) {
	put_text(member_object(state->answer, "notice"), "title", title);
	put_text(member(state->answer, "notice"), "detail", detail);
}

bool state_missed_launch(const struct state *state) {
	const char *matched = matched_profile(state_game(state));
	const struct launch_settings *launch = &state->config->settings.launch;
	return matched && !same_text(matched, member_text(state_game(state), "started_profile")) &&
		(launch->environment[0] || launch->arguments[0]);
}

static const char *unless_empty(const char *text) {
	return text && text[0] ? text : NULL;
}

static void report_status(const struct state *state, json_object *facts) {
	const json_object *game = state_game(state);
	const json_object *found = member(game, "match");
	put_text(facts, "profile", member(game, "profile") ? member_text(game, "profile") : "rts");
	json_object *match = member_object(facts, "match");
	put_text(match, "state", member_text(game, "state"));
	put_text(match, "profile", member_text(found, "profile"));
	put_text(match, "by", member_text(found, "by"));
	put_text(match, "name", member_text(found, "name"));
	put_bool(match, "missed_launch", state_missed_launch(state));
	put_text(match, "error", member_text(game, "match_error"));
	put_text(match, "saved", member_text(game, "saved"));
	json_object *names = member_object(facts, "game");
	put_text(names, "name", member_text(member(game, "name"), "words"));
	put_text(names, "executable", unless_empty(member_text(member(game, "window"), "executable")));
	put_text(names, "class", unless_empty(member_text(member(game, "window"), "class")));
}

static bool has_own_controls(const struct config *config) {
	for (int i = config->first_own_control; i < config->end_own_control; i++) {
		if (!config->settings.controls[i].hidden) {
			return true;
		}
	}
	return false;
}

void state_report(struct state *state) {
	const json_object *game = state_game(state);
	const json_object *layers = state->config->layers;
	json_object *learnt = layer_at(layers, LAYER_LEARNT);
	json_object *facts = member_object(state->answer, "facts");
	report_status(state, facts);
	member_copy(facts, member(state->root, "sources"), "command");
	member_copy(facts, member(state->root, "sources"), "options");
	char marker[PATH_MAX]; // an empty file, which the panel writes
	put_bool(
		facts, "dismissed", state_path("legend-dismissed", marker) && access(marker, F_OK) == 0);
	member_put_int(facts, "launch_word",
		matched_profile(game) ? member_int(member(game, "match"), "word") : 0);
	member_put_text(facts, "learnt", json_object_to_json_string(learnt));
	put_bool(facts, "knows_game",
		matched_profile(game) || member(game, "named_profile") || member(game, "saved") ||
			member(learnt, "pan.style"));
	put_bool(facts, "is_safe", json_object_object_length(layer_at(layers, LAYER_SAFE)) > 0);
	put_bool(facts, "can_undo",
		member(game, "undo") && json_object_array_length(member(game, "undo")) > 0);
	put_bool(facts, "has_own_controls", has_own_controls(state->config));
	put_bool(facts, "has_unsaved",
		!state->config->settings.kiosk.is_public &&
			json_object_array_length(member(state->root, "unsaved")) > 0);
	member_put_text(state->answer, "state", json_object_to_json_string_ext(state->root, 0));
}
