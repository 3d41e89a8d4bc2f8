/* All the sources of settings, kept apart, and the rules for whose value counts. */
#pragma once

#include "config/layer.h"

/* Lowest first, over the defaults of the table. */
enum config_layer {
	LAYER_SAFE,    // the profile `unknown`; it counts while no other is in use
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

struct layers {
	struct layer *at[LAYER_COUNT];
	struct layer *kinds[KIND_COUNT]; // each kind's profile, so that choosing one needs no disk
	bool has_profile;                // one is named or matched
	enum game_kind kind;             // layers_choose_kind() fills this and LAYER_KIND
};

/* Another owner's copy, which can be changed freely. */
struct layers layers_share(const struct layers *layers);
void layers_drop(struct layers *layers);
/* Puts in place the profile of the kind that the other layers state. */
void layers_choose_kind(struct layers *layers);

/* Whether the profile `unknown` is in use. */
bool layers_are_safe(const struct layers *layers);
/* Whether an entry of that layer counts: a kind of game or someone's choice can silence it. */
bool layers_count(
	const struct layers *layers, enum config_layer which, const struct layer_entry *entry);
/* The highest layer below `end` whose value for that key counts, or LAYER_COUNT if none has one. */
enum config_layer layers_find(const struct layers *layers, const char *key, enum config_layer end);
/* The entry that layers_find() finds, or NULL. */
const struct layer_entry *layers_entry(
	const struct layers *layers, const char *key, enum config_layer end);
