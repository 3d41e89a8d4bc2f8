#include "storage/save.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "storage/rewrite.h"
#include "storage/store.h"

/* A new file starts as a copy of `inherited`, if there is such a file. */
static bool save_edit(const char *path, const char *inherited, const struct layer *edit,
	const char *claim, struct config_error *error) {
	bool exists = access(path, F_OK) == 0;
	bool inherits = !exists && access(inherited, F_OK) == 0;
	struct file_text old = {0};
	if (exists || inherits) {
		old = ini_load(exists ? path : inherited, false, error);
		if (!old.bytes) {
			return false;
		}
	}
	struct file_text new = rewrite(old, edit, exists ? NULL : claim);
	bool is_same = exists && new.size == old.size &&memcmp(new.bytes, old.bytes, old.size) == 0;
	bool is_saved = is_same || store_replace(path, new, error);
	free(old.bytes);
	free(new.bytes);
	return is_saved;
}

static bool save_undo(const char *path, const struct undo *undo, struct config_error *error) {
	struct file_text text = undo_format(undo);
	bool is_saved = store_replace(path, text, error);
	free(text.bytes);
	return is_saved;
}

static bool save_batch(struct batch *batch, struct config_error *error) {
	char paths[STORED_COUNT][PATH_MAX];
	for (enum stored what = 0; what < STORED_COUNT; what++) {
		if (!store_path(what, &batch->name, paths[what])) {
			return config_fail(error, "the path of this game's file is too long");
		}
	}
	char claim[GAME_NAME_MAX];
	store_claim(&batch->name, claim);
	// The way back is written first, so that nothing is dropped without it.
	bool is_saved = (!batch->has_undo || save_undo(paths[STORED_UNDO], &batch->undo, error)) &&
		(!batch->learnt || save_edit(paths[STORED_LEARNT], "", batch->learnt, NULL, error)) &&
		(!batch->has_player ||
			save_edit(paths[STORED_PLAYER], batch->player_path, batch->player, claim, error));
	if (is_saved && batch->has_player) {
		memcpy(batch->player_path, paths[STORED_PLAYER], PATH_MAX);
	}
	return is_saved;
}

bool save_batches(struct batch *first, struct config_error *error) {
	int lock_fd = store_lock(error);
	if (lock_fd < 0) {
		return false;
	}
	bool is_saved = true;
	for (struct batch *batch = first; is_saved && batch; batch = batch->next) {
		is_saved = save_batch(batch, error);
	}
	close(lock_fd);
	return is_saved;
}

void batches_destroy(struct batch *first) {
	while (first) {
		struct batch *next = first->next;
		layer_drop(&first->player);
		layer_drop(&first->learnt);
		undo_clear(&first->undo);
		free(first);
		first = next;
	}
}
