#include "storage/load.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "storage/player.h"
#include "util/memory.h"
#include "util/process.h"

static const char SAFE_PROFILE[] = "unknown";

struct loaded *loaded_create(const struct sources *sources) {
	struct loaded *loaded = allocate(sizeof *loaded);
	loaded->sources = *sources;
	if (sources->profile) {
		snprintf(loaded->chosen_profile, sizeof loaded->chosen_profile, "%s", sources->profile);
	}
	return loaded;
}

struct loaded *loaded_copy(const struct loaded *loaded) {
	struct loaded *copy = allocate(sizeof *copy);
	*copy = *loaded;
	copy->layers = layers_share(&loaded->layers);
	copy->undo.count = 0;
	copy->complaints.count = 0;
	return copy;
}

void loaded_destroy(struct loaded *loaded) {
	if (loaded) {
		layers_drop(&loaded->layers);
		undo_clear(&loaded->undo);
		free(loaded);
	}
}

const char *loaded_profile(const struct loaded *loaded, enum game_kind kind) {
	bool has_safe = layer_first(loaded->layers.at[LAYER_SAFE]);
	if (kind != KIND_AUTO && kind != KIND_STRATEGY) {
		return kind_names[kind];
	}
	if (kind == KIND_STRATEGY && has_safe) {
		return SAFE_PROFILE;
	}
	if (loaded->stored_profile[0]) {
		return loaded->stored_profile;
	}
	if (loaded->named_profile[0]) {
		return loaded->named_profile;
	}
	if (loaded->match_state == MATCH_MATCHED) {
		return loaded->match.profile;
	}
	return has_safe ? SAFE_PROFILE : "rts";
}

bool loaded_is_whole(const struct loaded *loaded, struct config_error *error) {
	if (loaded->match_state == MATCH_FAILED) {
		return config_fail(error, "%s", loaded->match_error.text);
	}
	return loaded->complaints.count == 0 ||
		config_fail(error, "%s", loaded->complaints.items[0].text);
}

static struct reading begin(struct loaded *loaded, bool may_wait, struct config_error *error) {
	return (struct reading){.error = error,
		.is_for_desktop = loaded->sources.is_for_desktop,
		.may_wait = may_wait,
		.is_guarded = loaded->is_guarded,
		.complaints = &loaded->complaints};
}

static void replace(struct layer **layer, struct layer *with) {
	layer_drop(layer);
	*layer = with;
}

/* An empty name empties the layer. */
static bool load_layer(struct loaded *loaded, struct layer **layer, const char *profile,
	bool may_wait, struct config_error *error) {
	struct reading reading = begin(loaded, may_wait, error);
	bool valid = !profile[0] || read_profile(&reading, profile);
	replace(layer, reading.layer);
	return valid;
}

/* What the user has named */

static bool load_chosen(struct loaded *loaded, bool may_wait, struct config_error *error) {
	const char *name = loaded->chosen_profile;
	if (name[0]) {
		snprintf(loaded->named_profile, PROFILE_NAME_MAX, "%.*s", PROFILE_NAME_MAX - 1, name);
	}
	return load_layer(loaded, &loaded->layers.at[LAYER_PROFILE], name, may_wait, error);
}

/* A kind whose profile is broken must not stop a game that is of another kind. */
static void load_kinds(struct loaded *loaded) {
	for (enum game_kind kind = KIND_STRATEGY + 1; kind < KIND_COUNT; kind++) {
		struct config_error error;
		const char *name = profile_exists(kind_names[kind]) ? kind_names[kind] : "";
		if (!load_layer(loaded, &loaded->layers.kinds[kind], name, false, &error)) {
			add_complaint(&loaded->complaints, &error);
		}
	}
}

bool load_machine(struct loaded *loaded, bool may_wait, struct config_error *error) {
	const struct sources *sources = &loaded->sources;
	struct layer **layers = loaded->layers.at;
	// A user who is their own owner has only their own files, or names one of them.
	loaded->is_guarded =
		sources->is_kiosk && (sources->file ? !path_is_users(sources->file) : has_systems_file());
	struct reading reading = begin(loaded, may_wait, error);
	bool valid = sources->file ? read_file(&reading, sources->file) : read_standard_files(&reading);
	replace(&layers[LAYER_MACHINE], reading.layer);
	layer_drop(&layers[LAYER_KEPT]);
	memcpy(loaded->named_profile, reading.profile, PROFILE_NAME_MAX);
	valid = valid && load_chosen(loaded, may_wait, error);
	reading = begin(loaded, false, error);
	for (int i = 0; valid && i < sources->override_count; i++) {
		valid = read_override(&reading, sources->overrides[i]);
	}
	replace(&layers[LAYER_COMMAND_LINE], reading.layer);
	load_kinds(loaded);
	return valid;
}

static void keep_machines_settings(struct layers *layers, enum config_layer which) {
	for_each_entry (entry, layers->at[which]) {
		if (entry_is_machines(entry) && layers_find(layers, entry->key, LAYER_LEARNT) == which) {
			layer_add(&layers->at[LAYER_KEPT], entry);
		}
	}
}

bool load_profile(struct loaded *loaded, const char *name, struct config_error *error) {
	keep_machines_settings(&loaded->layers, LAYER_MATCHED);
	keep_machines_settings(&loaded->layers, LAYER_PROFILE);
	snprintf(loaded->chosen_profile, sizeof loaded->chosen_profile, "%s", name);
	return load_chosen(loaded, false, error);
}

/* NULL if the user's files and flags are silent. */
static const void *named_value(const struct loaded *loaded, const char *key) {
	static const enum config_layer named[] = {
		LAYER_COMMAND_LINE, LAYER_PROFILE, LAYER_KEPT, LAYER_MACHINE};
	const struct layer_entry *entry = NULL;
	for (size_t i = 0; i < sizeof named / sizeof *named && !entry; i++) {
		entry = layer_find(loaded->layers.at[named[i]], key);
	}
	return entry ? entry->value : NULL;
}

const char *loaded_command(const struct loaded *loaded) {
	return named_value(loaded, "game.command");
}

/* Windows */

static void find_executable(pid_t pid, char target[PATH_MAX / 4]) {
	char path[32];
	snprintf(path, sizeof path, "/proc/%d/exe", pid);
	// The kernel adds this once an upgrade has replaced the file.
	char *note = readlink(path, target, PATH_MAX / 4 - 1) > 0 ? strstr(target, " (deleted)") : NULL;
	if (note) {
		*note = '\0';
	}
}

/* One process is one game, whatever it execs and whatever it calls its windows. */
void load_window(struct loaded *loaded, pid_t pid, const char *window_class) {
	struct window_owner *window = &loaded->window;
	*window = (struct window_owner){.pid = pid};
	find_executable(pid, window->executable);
	find_executable(process_read(pid).parent, window->parent_executable);
	snprintf(window->window_class, sizeof window->window_class, "%s", window_class);
	if (pid <= 0 || pid != loaded->first_window.pid) {
		loaded->first_window = *window;
	}
}

static struct identity identity_of(const struct loaded *loaded, const struct window_owner *window) {
	return (struct identity){.argv = (const char *const *)loaded->sources.command,
		.executable = window->executable,
		.parent_executable = window->parent_executable,
		.window_class = window->window_class};
}

/* The game's profile */

void loaded_drop_match(struct loaded *loaded, const struct config_error *why) {
	loaded->match_state = MATCH_FAILED;
	loaded->match_error = *why;
	loaded->layers.has_profile = false;
	layer_drop(&loaded->layers.at[LAYER_MATCHED]);
}

bool load_game(struct loaded *loaded, struct config_error *error) {
	static const struct window_owner no_window;
	struct layers *layers = &loaded->layers;
	const bool *matches = named_value(loaded, "game.match");
	bool is_off = matches && !*matches;
	struct identity first = identity_of(loaded, is_off ? &no_window : &loaded->first_window);
	struct identity latest = identity_of(loaded, is_off ? &no_window : &loaded->window);
	loaded->match = (struct match){0};
	loaded->match_error.text[0] = '\0';
	if (is_off || loaded->named_profile[0]) {
		loaded->match_state = is_off ? MATCH_OFF : MATCH_NAMED;
	} else {
		loaded->match = match_find(&latest);
		if (!loaded->match.profile[0] &&
			memcmp(&loaded->first_window, &loaded->window, sizeof loaded->window) != 0) {
			loaded->match = match_find(&first);
		}
		loaded->match_state = loaded->match.profile[0] ? MATCH_MATCHED : MATCH_UNKNOWN;
	}
	layers->has_profile = loaded->named_profile[0] || loaded->match.profile[0];
	if (!load_layer(loaded, &layers->at[LAYER_MATCHED], loaded->match.profile, false, error)) {
		loaded_drop_match(loaded, error);
	}
	player_read(loaded, &first, &latest);
	const char *safe = profile_exists(SAFE_PROFILE) ? SAFE_PROFILE : "";
	return load_layer(loaded, &layers->at[LAYER_SAFE], safe, false, error) || layers->has_profile;
}
