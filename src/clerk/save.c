/* Writes the player's changes, each into the file as it is on the disk at that moment. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clerk/player.h"
#include "clerk/rewrite.h"
#include "clerk/store.h"
#include "clerk/tasks.h"

/* A new file starts as a copy of `inherited`, unless that is NULL. */
static bool save_edit(const char *path, const char *inherited, const json_object *edit,
	const char *claim, struct config_error *error) {
	bool exists = access(path, F_OK) == 0;
	bool inherits = !exists && inherited && access(inherited, F_OK) == 0;
	struct text old = {0};
	if (exists || inherits) {
		old = ini_load(exists ? path : inherited, false, error);
		if (!old.bytes) {
			return false;
		}
	}
	struct text new = rewrite(old, edit, exists ? NULL : claim);
	bool is_same = exists && new.size == old.size &&memcmp(new.bytes, old.bytes, old.size) == 0;
	bool is_saved = is_same || store_replace(path, new, error);
	free(old.bytes);
	free(new.bytes);
	return is_saved;
}

static bool save_undo(const char *path, json_object *steps, struct config_error *error) {
	struct text text;
	// The oldest steps go first, if all would be more than can be read back.
	while ((text.bytes = (char *)json_object_to_json_string_length(steps, 0, &text.size)) &&
		text.size > INI_FILE_MAX_BYTES) {
		json_object_array_del_idx(steps, 0, 1);
	}
	return store_replace(path, text, error);
}

static bool save_batch(json_object *batch, struct config_error *error) {
	struct game_name name = player_game_name(member(batch, "name"));
	char paths[STORED_UNDO + 1][PATH_MAX];
	for (enum stored what = 0; what <= STORED_UNDO; what++) {
		if (!store_path(what, &name, paths[what])) {
			return config_fail(error, "the path of this game's file is too long");
		}
	}
	char claim[GAME_NAME_MAX];
	store_claim(&name, claim);
	const json_object *player = member(batch, "player");
	const json_object *learnt = member(batch, "learnt");
	json_object *undo = member(batch, "undo");
	// The way back is written first, so that nothing is dropped without it.
	bool is_saved = (!undo || save_undo(paths[STORED_UNDO], undo, error)) &&
		(!learnt || save_edit(paths[STORED_LEARNT], NULL, learnt, NULL, error)) &&
		(!player ||
			save_edit(paths[STORED_PLAYER], member_text(batch, "saved"), player, claim, error));
	if (is_saved && player) {
		member_put_text(batch, "saved", paths[STORED_PLAYER]);
	}
	return is_saved;
}

bool task_save(const json_object *batches, struct config_error *error) {
	bool is_saved = store_lock(true, error);
	for (size_t i = 0; is_saved && i < json_object_array_length(batches); i++) {
		is_saved = save_batch(json_object_array_get_idx(batches, i), error);
	}
	store_unlock();
	return is_saved;
}
