#include "storage/undo.h"

#include <json.h>
#include <stdlib.h>
#include <string.h>

void undo_step_drop(struct undo_step *step) {
	layer_drop(&step->player);
	layer_drop(&step->learnt);
	layer_drop(&step->set);
}

void undo_push(struct undo *undo, struct undo_step step) {
	if (undo->count == UNDO_STEPS_MAX) {
		undo_step_drop(&undo->steps[0]);
		memmove(undo->steps, undo->steps + 1, (size_t)--undo->count * sizeof step);
	}
	undo->steps[undo->count++] = step;
}

void undo_copy_stored(struct undo *to, const struct undo *from) {
	undo_clear(to);
	for (int i = 0; i < from->count; i++) {
		undo_push(to,
			(struct undo_step){.player = layer_share(from->steps[i].player),
				.learnt = layer_share(from->steps[i].learnt)});
	}
}

void undo_clear(struct undo *undo) {
	while (undo->count > 0) {
		undo_step_drop(&undo->steps[--undo->count]);
	}
}

/*
 * The file is a JSON array of steps. A step has the edits "player" and "learnt", which map each key
 * to null, or to an array that starts with its value.
 */

static struct layer *read_edit(const json_object *object) {
	struct layer *edit = NULL;
	if (!json_object_is_type(object, json_type_object)) {
		return NULL;
	}
	struct json_object_iter each;
	json_object_object_foreachC (object, each) {
		const char *text = json_object_is_type(each.val, json_type_array)
			? json_object_get_string(json_object_array_get_idx(each.val, 0))
			: NULL;
		struct layer *lone = NULL;
		struct config_error unused;
		if (layer_put(&lone, each.key, text, (struct place){0}, &unused) &&
			entry_is_players(layer_first(lone))) {
			layer_merge(&edit, lone);
		}
		layer_drop(&lone);
	}
	return edit;
}

void undo_read(struct undo *undo, const char *path) {
	struct config_error unused;
	struct file_text text = ini_load(path, false, &unused);
	json_object *steps = text.bytes ? json_tokener_parse(text.bytes) : NULL;
	size_t count =
		json_object_is_type(steps, json_type_array) ? json_object_array_length(steps) : 0;
	for (size_t i = 0; i < count; i++) {
		const json_object *step = json_object_array_get_idx(steps, i);
		undo_push(undo,
			(struct undo_step){.player = read_edit(json_object_object_get(step, "player")),
				.learnt = read_edit(json_object_object_get(step, "learnt"))});
	}
	json_object_put(steps);
	free(text.bytes);
}

static json_object *format_edit(const struct layer *edit) {
	json_object *object = json_object_new_object();
	for_each_entry (entry, edit) {
		char text[COMMAND_MAX_BYTES];
		json_object *value = entry->value ? json_object_new_array_ext(1) : NULL;
		if (value) {
			json_object_array_add(value, json_object_new_string(entry_text(entry, text)));
		}
		json_object_object_add(object, entry->key, value);
	}
	return object;
}

struct file_text undo_format(const struct undo *undo) {
	json_object *steps = json_object_new_array();
	for (int i = 0; i < undo->count; i++) {
		json_object *step = json_object_new_object();
		json_object_object_add(step, "player", format_edit(undo->steps[i].player));
		json_object_object_add(step, "learnt", format_edit(undo->steps[i].learnt));
		json_object_array_add(steps, step);
	}
	while (strlen(json_object_to_json_string_ext(steps, 0)) > INI_FILE_MAX_BYTES) {
		json_object_array_del_idx(steps, 0, 1);
	}
	struct file_text text = {0};
	text.bytes = strdup(json_object_to_json_string_length(steps, 0, &text.size));
	json_object_put(steps);
	return text;
}
