/* Fills the layers that come from files. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clerk/command.h"
#include "clerk/file.h"
#include "clerk/match.h"
#include "clerk/player.h"
#include "clerk/tasks.h"
#include "config/table.h"
#include "util/process.h"

static const char SAFE_PROFILE[] = "unknown";

static struct reading begin(
	json_object *draft, enum config_layer which, struct config_error *error) {
	layer_replace(member(draft, "layers"), which, NULL);
	const json_object *game = member(draft, "game");
	return (struct reading){.layer = layer_at(member(draft, "layers"), which),
		.error = error,
		.is_guarded = json_object_get_boolean(member(game, "is_guarded")),
		.complaints = member(game, "complaints")};
}

/* What the user has named */

static bool read_named_profile(json_object *draft, bool may_wait, struct config_error *error) {
	const char *name = member_text(member(draft, "sources"), "profile");
	struct reading reading = begin(draft, LAYER_PROFILE, error);
	reading.may_wait = may_wait;
	if (name) {
		member_put_text(member(draft, "game"), "named_profile", name);
	}
	return !name || read_profile(&reading, name);
}

static bool read_named(json_object *draft, bool may_wait, struct config_error *error) {
	const json_object *sources = member(draft, "sources");
	const char *file = member_text(sources, "file");
	// A user who is their own owner has only their own files, or names one of them.
	bool is_guarded = member_int(member(sources, "options"), "kiosk") &&
		(file ? !path_is_users(file) : has_systems_file());
	json_object_object_add(
		member(draft, "game"), "is_guarded", json_object_new_boolean(is_guarded));
	struct reading reading = begin(draft, LAYER_MACHINE, error);
	reading.may_wait = may_wait;
	bool valid = file ? read_file(&reading, file) : read_standard_files(&reading);
	member_put_text(
		member(draft, "game"), "named_profile", reading.profile[0] ? reading.profile : NULL);
	layer_replace(member(draft, "layers"), LAYER_KEPT, NULL);
	valid = valid && read_named_profile(draft, may_wait, error);
	reading = begin(draft, LAYER_COMMAND_LINE, error);
	char **overrides = words_of(member(sources, "overrides"));
	for (int i = 0; valid && overrides[i]; i++) {
		valid = read_override(&reading, overrides[i]);
	}
	free((void *)overrides);
	return valid;
}

static void keep_machines_settings(const json_object *layers, enum config_layer which) {
	for_each_key (key, layer_at(layers, which)) {
		if (key_is_machines(key) && layers_find(layers, key, LAYER_LEARNT) == which) {
			member_copy(layer_at(layers, LAYER_KEPT), layer_at(layers, which), key);
		}
	}
}

/* NULL if the user's files and flags are silent. */
static const char *named_value(const json_object *layers, const char *key) {
	static const enum config_layer named[] = {
		LAYER_COMMAND_LINE, LAYER_PROFILE, LAYER_KEPT, LAYER_MACHINE};
	const char *value = NULL;
	for (size_t i = 0; i < sizeof named / sizeof *named && !value; i++) {
		value = layer_entry(layer_at(layers, named[i]), key).value;
	}
	return value;
}

/* Windows */

static void put_executable(json_object *window, const char *name, pid_t pid) {
	char link[32];
	char target[PATH_MAX] = "";
	snprintf(link, sizeof link, "/proc/%d/exe", pid);
	// The kernel adds this once an upgrade has replaced the file.
	char *note =
		readlink(link, target, sizeof target - 1) > 0 ? strstr(target, " (deleted)") : NULL;
	if (note) {
		*note = '\0';
	}
	member_put_text(window, name, target);
}

/* One process is one game, whatever it execs and whatever it calls its windows. */
static void note_window(json_object *game, json_object *window) {
	pid_t pid = json_object_get_int(member(window, "pid"));
	put_executable(window, "path", pid);
	put_executable(window, "parent_path", process_read(pid).parent);
	member_put_text(window, "executable", base_name(member_text(window, "path")));
	if (pid <= 0 || pid != json_object_get_int(member(member(game, "first_window"), "pid"))) {
		json_object_object_add(game, "first_window", json_object_get(window));
	}
	json_object_object_add(game, "window", json_object_get(window));
}

static struct identity identity_of(char *const *argv, const json_object *window) {
	return (struct identity){.argv = (const char *const *)argv,
		.executable = window ? member_text(window, "path") : "",
		.parent_executable = window ? member_text(window, "parent_path") : "",
		.window_class = window ? member_text(window, "class") : ""};
}

/* The game's profile */

static bool read_safe_profile(json_object *draft, struct config_error *error) {
	struct reading reading = begin(draft, LAYER_SAFE, error);
	if (!profile_exists(SAFE_PROFILE)) {
		return true;
	}
	member_put_text(member(draft, "game"), "profile", SAFE_PROFILE);
	return read_profile(&reading, SAFE_PROFILE);
}

void task_drop_match(json_object *draft, const struct config_error *why) {
	json_object *game = member(draft, "game");
	struct config_error unused;
	member_put_text(game, "state", "failed");
	member_put_text(game, "match_error", why->text);
	member_put_text(game, "profile", NULL);
	layer_replace(member(draft, "layers"), LAYER_MATCHED, NULL);
	read_safe_profile(draft, &unused);
}

static bool read_match(json_object *draft, const struct match *match, struct config_error *error) {
	json_object *game = member(draft, "game");
	json_object *written = member_object(game, "match");
	member_put_text(written, "profile", match->profile);
	member_put_text(written, "by", clue_kind_names[match->by]);
	member_put_text(written, "name", match->name);
	json_object_object_add(written, "word", json_object_new_int(match->word));
	member_put_text(game, "state", "matched");
	member_put_text(game, "profile", match->profile);
	struct reading reading = begin(draft, LAYER_MATCHED, error);
	return read_profile(&reading, match->profile);
}

static bool read_kind(json_object *draft, struct config_error *error) {
	json_object *layers = member(draft, "layers");
	json_object *game = member(draft, "game");
	struct reading reading = begin(draft, LAYER_KIND, error);
	const json_object *stating = layer_at(layers, layers_find(layers, "play.kind", LAYER_COUNT));
	const char *stated = layer_entry(stating, "play.kind").value;
	const char *kind = member(draft, "kind") ? member_text(draft, "kind") : stated;
	member_put_text(game, "kind", kind ? kind : kind_names[KIND_AUTO]);
	if (!kind || strcmp(kind, kind_names[KIND_AUTO]) == 0) {
		return true;
	}
	if (strcmp(kind, kind_names[KIND_STRATEGY]) == 0) {
		// Their maps move in too many ways for one profile. The layer only silences the others.
		return layer_put(reading.layer, "play.kind", kind, (struct place){0}, error) &&
			read_safe_profile(draft, error);
	}
	layer_replace(layers, LAYER_SAFE, NULL);
	member_put_text(game, "profile", kind);
	if (!read_profile(&reading, kind)) {
		add_complaint(member(game, "complaints"), error);
	}
	return true;
}

static bool read_game(
	json_object *draft, enum errand_task task, char *const *argv, struct config_error *error) {
	json_object *game = member(draft, "game");
	json_object *layers = member(draft, "layers");
	const char *matches = named_value(layers, "game.match");
	bool is_off = matches && strcmp(matches, "false") == 0;
	const char *named = member_text(game, "named_profile");
	struct identity first = identity_of(argv, is_off ? NULL : member(game, "first_window"));
	struct identity latest = identity_of(argv, is_off ? NULL : member(game, "window"));
	struct match match = is_off || named ? (struct match){0} : match_find(&latest);
	if (!is_off && !named && !match.profile[0] && task != ERRAND_START) {
		match = match_find(&first);
	}
	const char *unmatched = named ? "named" : "unknown";
	member_put_text(game, "state", is_off ? "off" : unmatched);
	member_put_text(game, "profile", named);
	member_put_text(game, "match", NULL);
	member_put_text(game, "match_error", NULL);
	layer_replace(layers, LAYER_SAFE, NULL);
	layer_replace(layers, LAYER_MATCHED, NULL);
	if (match.profile[0] && !read_match(draft, &match, error)) {
		task_drop_match(draft, error);
	} else if (!match.profile[0] && !named && !read_safe_profile(draft, error)) {
		return false;
	}
	player_read(layers, game, &first, &latest);
	return read_kind(draft, error);
}

bool task_read(json_object *draft, enum errand_task task, struct config_error *error) {
	json_object *sources = member(draft, "sources");
	const json_object *layers = member(draft, "layers");
	bool valid = true;
	json_object_object_add(member(draft, "game"), "complaints", json_object_new_array());
	if (task == ERRAND_WINDOW) {
		if (member(draft, "window")) {
			note_window(member(draft, "game"), member(draft, "window"));
		}
	} else if (task == ERRAND_PROFILE) {
		keep_machines_settings(layers, LAYER_MATCHED);
		keep_machines_settings(layers, LAYER_PROFILE);
		valid = read_named_profile(draft, false, error);
	} else {
		valid = read_named(draft, task == ERRAND_START, error);
	}
	if (valid && !member(sources, "command")) {
		json_object_object_add(
			sources, "command", command_words(named_value(layers, "game.command")));
	}
	char **argv = words_of(member(sources, "command"));
	valid = valid && (!argv[0] || read_game(draft, task, argv, error));
	free((void *)argv);
	return valid;
}
