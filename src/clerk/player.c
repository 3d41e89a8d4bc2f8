#include "clerk/player.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clerk/file.h"
#include "clerk/released_name.h"
#include "clerk/store.h"
#include "config/table.h"

/* Finding the player's file */

static bool find_by_names(const struct identity *identity, char path[PATH_MAX]) {
	struct game_name names[GAME_NAMES_MAX];
	int count = game_names(identity, names);
	for (int i = 0; i < count; i++) {
		if (store_find_own(&names[i], path) ||
			(i == 0 && store_find_unclaimed(names[i].words, path))) {
			return true;
		}
	}
	return false;
}

static bool find_released(const struct identity *identity, int rank, char path[PATH_MAX]) {
	char names[RELEASED_NAME_COUNT][GAME_NAME_MAX];
	released_names(identity, names);
	return store_find_unclaimed(names[rank], path);
}

/* What a game reads until it has a file of its own. That of its launcher comes late. */
static bool find_nearest_file(
	const struct identity *first, const struct identity *latest, char path[PATH_MAX]) {
	const struct identity command = {
		.argv = first->argv, .executable = "", .parent_executable = "", .window_class = ""};
	return find_released(latest, RELEASED_OWN, path) || find_released(first, RELEASED_OWN, path) ||
		find_by_names(first, path) || find_by_names(&command, path) ||
		find_released(latest, RELEASED_COMMAND, path) ||
		find_released(latest, RELEASED_EXECUTABLE, path);
}

/* Reading */

static json_object *read_stored(const char *path, json_object *game) {
	struct config_error error;
	struct reading reading = {.layer = json_object_new_object(),
		.error = &error,
		.is_stored = true,
		.is_guarded = json_object_get_boolean(member(game, "is_guarded")),
		.complaints = member(game, "complaints")};
	read_file(&reading, path);
	if (reading.profile[0]) {
		member_put_text(game, "profile", reading.profile);
	}
	return reading.layer;
}

static void copy_edit(json_object *to, const json_object *from, const char *name) {
	const json_object *edit = member(from, name);
	for_each_key (key, edit) {
		struct config_error error;
		if (key_is_players(key)) {
			layer_put(member_object(to, name), key, layer_entry(edit, key).value, (struct place){0},
				&error);
		}
	}
}

/* Built anew from the file, so that a damaged one gives fewer steps and never a malformed one. */
static json_object *read_undo(const char *path) {
	struct config_error unused;
	struct text text = ini_load(path, false, &unused);
	json_object *stored = text.bytes ? json_tokener_parse(text.bytes) : NULL;
	size_t count =
		json_object_is_type(stored, json_type_array) ? json_object_array_length(stored) : 0;
	json_object *steps = json_object_new_array();
	for (size_t i = 0; i < count; i++) {
		json_object *step = json_object_new_object();
		copy_edit(step, json_object_array_get_idx(stored, i), "player");
		copy_edit(step, json_object_array_get_idx(stored, i), "learnt");
		json_object_array_add(steps, step);
	}
	json_object_put(stored);
	free(text.bytes);
	return steps;
}

struct game_name player_game_name(const json_object *name) {
	struct game_name read = {.is_unique = json_object_get_boolean(member(name, "is_unique"))};
	snprintf(read.words, sizeof read.words, "%s", member_text(name, "words"));
	snprintf(read.hash, sizeof read.hash, "%s", member_text(name, "hash"));
	return read;
}

void player_read(json_object *layers, json_object *game, const struct identity *first,
	const struct identity *latest) {
	struct game_name names[GAME_NAMES_MAX];
	game_names(first, names);
	json_object *name = member_object(game, "name");
	member_put_text(name, "words", names->words);
	member_put_text(name, "hash", names->hash);
	json_object_object_add(name, "is_unique", json_object_new_boolean(names->is_unique));

	char path[PATH_MAX] = "";
	bool has_learnt = store_path(STORED_LEARNT, names, path) && access(path, F_OK) == 0;
	layer_replace(layers, LAYER_LEARNT, has_learnt ? read_stored(path, game) : NULL);
	json_object_object_add(
		game, "undo", read_undo(store_path(STORED_UNDO, names, path) ? path : ""));
	bool has_file = store_find_own(names, path) || find_nearest_file(first, latest, path);
	layer_replace(layers, LAYER_PLAYER, has_file ? read_stored(path, game) : NULL);
	member_put_text(game, "saved", has_file ? path : NULL);
}
