#include "storage/player.h"

#include <string.h>

#include "storage/migrate.h"
#include "storage/released_name.h"
#include "storage/store.h"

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

/* An empty path empties the layer. */
static void read_stored(struct loaded *loaded, enum config_layer which, const char *path) {
	struct config_error error;
	struct reading reading = {.error = &error,
		.is_stored = true,
		.is_guarded = loaded->is_guarded,
		.complaints = &loaded->complaints};
	if (path[0]) {
		read_file(&reading, path);
	}
	layer_drop(&loaded->layers.at[which]);
	loaded->layers.at[which] = reading.layer;
	memcpy(loaded->stored_profile, reading.profile, PROFILE_NAME_MAX);
}

void player_read(
	struct loaded *loaded, const struct identity *first, const struct identity *latest) {
	loaded->name = game_name(first);
	char paths[STORED_COUNT][PATH_MAX];
	migrate_files(first, &loaded->name, paths);
	if (!paths[STORED_PLAYER][0] && !find_nearest_file(first, latest, paths[STORED_PLAYER])) {
		paths[STORED_PLAYER][0] = '\0';
	}
	read_stored(loaded, LAYER_LEARNT, paths[STORED_LEARNT]);
	read_stored(loaded, LAYER_PLAYER, paths[STORED_PLAYER]);
	undo_read(&loaded->undo, paths[STORED_UNDO]);
	memcpy(loaded->player_path, paths[STORED_PLAYER], PATH_MAX);
}
