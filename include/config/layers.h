/*
 * Settings as each source gives them, kept apart. They are JSON so that they can be kept between
 * the clerk's errands: `layers` is an array of layers, and a layer maps each key to an entry. An
 * edit is a layer in which a null entry takes its key away.
 */
#pragma once

#include "config/error.h"
#include "util/members.h"

/* Lowest first, over the defaults of the table. */
enum config_layer {
	LAYER_SAFE,    // the profile `unknown`, while no other is in use
	LAYER_MATCHED, // the profile that is for this game
	LAYER_MACHINE,
	LAYER_KEPT,    // the machine's settings from profiles that `profile` has replaced
	LAYER_PROFILE, // the one that the user named
	LAYER_KIND,    // the profile of `play.kind`, which silences most of the other profiles
	LAYER_LEARNT,
	LAYER_PLAYER,
	LAYER_COMMAND_LINE,
	LAYER_SET,
	LAYER_TRIED,
	LAYER_COUNT,
};

/* Where a value was written. */
struct place {
	const char *source; // a file, "--set", or NULL for the socket and the menu
	int line;           // 0 outside a file
	bool is_shipped;    // in a profile that comes with tapbooth
	bool is_games;      // in a file that a kiosk's game could have written
};

struct entry {
	const char *value; // in its standard spelling, as it would stand in a file; NULL for no entry
	struct place place;
};

json_object *layers_new(void);
/* The copy can be changed freely. */
json_object *layers_copy(const json_object *layers);
json_object *layer_at(const json_object *layers, enum config_layer which);
/* Takes `layer` over. NULL empties it. */
void layer_replace(json_object *layers, enum config_layer which, json_object *layer);

/* NULL gives the first key, and follows the last. A `layer` that is no object has none. */
const char *layer_key_after(const json_object *layer, const char *key);

/* In the order of their first mention. The body may delete the key that it is at. */
// NOLINTBEGIN(bugprone-macro-parentheses): `key` is declared
#define for_each_key(key, layer)                                                                   \
	for (const char *key = layer_key_after(layer, NULL), *key##_next = NULL;                       \
		key && (key##_next = layer_key_after(layer, key), true); key = key##_next)
// NOLINTEND(bugprone-macro-parentheses)

/* Checks the key and the value alone; a NULL value makes a null entry. Fills `error` on failure. */
bool layer_put(json_object *layer, const char *key, const char *value, struct place place,
	struct config_error *error);
/* `key` must be in its standard spelling. */
struct entry layer_entry(const json_object *layer, const char *key);
/* `edit` may be NULL. */
void layer_apply(json_object *layer, const json_object *edit);
/* Adds `later`, which may be NULL, to an edit. Unlike layer_apply(), it keeps null entries. */
void layer_merge(json_object *edit, const json_object *later);
/* `layer` may be NULL. */
json_object *layer_copy(const json_object *layer);
/* Says where the value was written, before the error. Always returns false. */
bool place_blame(struct place place, struct config_error *error);

/* The highest layer below `end` whose value for that key counts, or LAYER_COUNT if none has one. */
enum config_layer layers_find(const json_object *layers, const char *key, enum config_layer end);
/* Whether that layer has the key, and neither a kind of game nor someone's choice silences it. */
bool layers_count(const json_object *layers, enum config_layer which, const char *key);

/* A member that is made an empty object if it is missing. */
json_object *member_object(json_object *object, const char *name);
