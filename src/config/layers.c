#include "config/layers.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"

enum { ENTRY_VALUE, ENTRY_SOURCE, ENTRY_LINE, ENTRY_IS_SHIPPED, ENTRY_IS_GAMES, ENTRY_PART_COUNT };

json_object *member_object(json_object *object, const char *name) {
	if (!member(object, name)) {
		json_object_object_add(object, name, json_object_new_object());
	}
	return member(object, name);
}

json_object *layer_at(const json_object *layers, enum config_layer which) {
	return json_object_array_get_idx(layers, which);
}

void layer_replace(json_object *layers, enum config_layer which, json_object *layer) {
	json_object_array_put_idx(layers, which, layer ? layer : json_object_new_object());
}

json_object *layers_new(void) {
	json_object *layers = json_object_new_array();
	for (enum config_layer which = 0; which < LAYER_COUNT; which++) {
		layer_replace(layers, which, NULL);
	}
	return layers;
}

json_object *layers_copy(const json_object *layers) {
	json_object *copy = json_object_new_array();
	for (enum config_layer which = 0; which < LAYER_COUNT; which++) {
		layer_replace(copy, which, layer_copy(layer_at(layers, which)));
	}
	return copy;
}

/* Entries */

const char *layer_key_after(const json_object *layer, const char *key) {
	struct lh_table *table = json_object_get_object(layer);
	if (!table) {
		return NULL;
	}
	const struct lh_entry *next =
		key ? lh_entry_next(lh_table_lookup_entry(table, key)) : lh_table_head(table);
	return next ? lh_entry_k(next) : NULL;
}

bool place_blame(struct place place, struct config_error *error) {
	if (place.line > 0) {
		return config_blame(error, "%s:%d", place.source, place.line);
	}
	return place.source && config_blame(error, "%s", place.source);
}

bool layer_put(json_object *layer, const char *key, const char *value, struct place place,
	struct config_error *error) {
	struct address address;
	char text[VALUE_TEXT_MAX];
	if (!table_locate(key, &address, error)) {
		config_blame(error, "%.200s", key);
		return place_blame(place, error);
	}
	if (value && !value_respell(address.setting, value, text, error)) {
		config_blame(error, "%s = %.200s", key, value);
		return place_blame(place, error);
	}
	json_object *entry = value ? json_object_new_array_ext(ENTRY_PART_COUNT) : NULL;
	if (entry) {
		json_object_array_add(entry, json_object_new_string(text));
		json_object_array_add(entry, place.source ? json_object_new_string(place.source) : NULL);
		json_object_array_add(entry, json_object_new_int(place.line));
		json_object_array_add(entry, json_object_new_boolean(place.is_shipped));
		json_object_array_add(entry, json_object_new_boolean(place.is_games));
	}
	json_object_object_add(layer, address.key, entry);
	return true;
}

struct entry layer_entry(const json_object *layer, const char *key) {
	const json_object *entry = member(layer, key);
	if (!json_object_is_type(entry, json_type_array)) {
		return (struct entry){0};
	}
	return (struct entry){
		.value = json_object_get_string(json_object_array_get_idx(entry, ENTRY_VALUE)),
		.place.source = json_object_get_string(json_object_array_get_idx(entry, ENTRY_SOURCE)),
		.place.line = json_object_get_int(json_object_array_get_idx(entry, ENTRY_LINE)),
		.place.is_shipped =
			json_object_get_boolean(json_object_array_get_idx(entry, ENTRY_IS_SHIPPED)),
		.place.is_games =
			json_object_get_boolean(json_object_array_get_idx(entry, ENTRY_IS_GAMES))};
}

void layer_apply(json_object *layer, const json_object *edit) {
	for_each_key (key, edit) {
		if (member(edit, key)) {
			member_copy(layer, edit, key);
		} else {
			json_object_object_del(layer, key);
		}
	}
}

void layer_merge(json_object *edit, const json_object *later) {
	for_each_key (key, later) {
		member_copy(edit, later, key);
	}
}

json_object *layer_copy(const json_object *layer) {
	json_object *copy = json_object_new_object();
	layer_merge(copy, layer);
	return copy;
}

/* Whose value counts */

/* What a profile knows of the program, whichever kind of game that runs. */
static bool describes_program(const char *key) {
	static const char *const names[] = {"launch", "pacing", "picture", "relative", "gain", "play"};
	bool describes = key_is_machines(key);
	for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
		describes |= key_is_in(key, names[i]);
	}
	return describes;
}

static bool is_stated(const json_object *layers, enum config_layer which, const char *key) {
	struct entry entry = layer_entry(layer_at(layers, which), key);
	bool is_profiles = which == LAYER_MATCHED || which == LAYER_PROFILE ||
		(which == LAYER_MACHINE && entry.place.is_shipped);
	bool has_kind = json_object_object_length(layer_at(layers, LAYER_KIND)) > 0;
	return entry.value && !(is_profiles && has_kind && !describes_program(key));
}

/* What a user, a profile or a program has chosen; NULL if none has. */
static const char *chosen_value(const json_object *layers, const char *key, enum config_layer end) {
	const char *value = NULL;
	for (enum config_layer which = LAYER_MATCHED; which < end; which++) {
		if (which != LAYER_LEARNT && is_stated(layers, which, key)) {
			value = layer_entry(layer_at(layers, which), key).value;
		}
	}
	return value;
}

static bool allows_learnt(const json_object *layers, const char *key) {
	// A profile that is silent on gestures means the defaults. It cannot know each game's cursor.
	bool has_profile = json_object_object_length(layer_at(layers, LAYER_SAFE)) == 0;
	bool profile_decides = has_profile && !key_is_in(key, "relative") && !key_is_in(key, "gain") &&
		!key_is_in(key, "fit");
	const char *learnt_style = layer_entry(layer_at(layers, LAYER_LEARNT), "pan.style").value;
	const char *chosen_style = chosen_value(layers, "pan.style", LAYER_COUNT);
	bool is_of_other_style = key_is_in(key, "pan") && learnt_style && chosen_style &&
		strcmp(learnt_style, chosen_style) != 0;
	return !profile_decides && !is_of_other_style && !chosen_value(layers, key, LAYER_LEARNT);
}

bool layers_count(const json_object *layers, enum config_layer which, const char *key) {
	return is_stated(layers, which, key) && (which != LAYER_LEARNT || allows_learnt(layers, key));
}

enum config_layer layers_find(const json_object *layers, const char *key, enum config_layer end) {
	enum config_layer found = LAYER_COUNT;
	for (enum config_layer which = 0; which < end; which++) {
		if (layers_count(layers, which, key)) {
			found = which;
		}
	}
	return found;
}
