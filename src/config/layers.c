#include "config/layers.h"

#include <string.h>

struct layers layers_share(const struct layers *layers) {
	for (enum config_layer which = 0; which < LAYER_COUNT; which++) {
		layer_share(layers->at[which]);
	}
	for (enum game_kind kind = 0; kind < KIND_COUNT; kind++) {
		layer_share(layers->kinds[kind]);
	}
	return *layers;
}

void layers_drop(struct layers *layers) {
	for (enum config_layer which = 0; which < LAYER_COUNT; which++) {
		layer_drop(&layers->at[which]);
	}
	for (enum game_kind kind = 0; kind < KIND_COUNT; kind++) {
		layer_drop(&layers->kinds[kind]);
	}
}

void layers_choose_kind(struct layers *layers) {
	layer_drop(&layers->at[LAYER_KIND]);
	layers->kind = KIND_AUTO;
	const struct layer_entry *stated = layers_entry(layers, "play.kind", LAYER_COUNT);
	if (stated) {
		layers->kind = *(const enum game_kind *)stated->value;
		layers->at[LAYER_KIND] = layer_share(layers->kinds[layers->kind]);
	}
}

/* Whose value counts */

/* Strategy games move their maps in too many ways for one profile, so they use `unknown` too. */
bool layers_are_safe(const struct layers *layers) {
	return layer_first(layers->at[LAYER_SAFE]) &&
		(layers->kind == KIND_AUTO ? !layers->has_profile : layers->kind == KIND_STRATEGY);
}

/* What a profile knows of the program, whichever kind of game that runs. */
static bool describes_program(const struct layer_entry *entry) {
	static const char *const names[] = {"launch", "pacing", "picture", "relative", "gain", "play"};
	bool describes = entry_is_machines(entry);
	for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
		describes |= strcmp(entry->section->name, names[i]) == 0;
	}
	return describes;
}

/* A kind says nothing of how a game with no profile moves its map. */
static bool is_unknown_pan(const struct layers *layers, const char *key) {
	return !layers->has_profile && layer_first(layers->at[LAYER_SAFE]) && key_is_in(key, "pan");
}

/* A kind that has no use for two fingers leaves them a pan that has been found. */
static bool gives_way_to_pan(const struct layers *layers, const struct layer_entry *entry) {
	bool has_pan = layer_find(layers->at[LAYER_LEARNT], "pan.style") ||
		layer_find(layers->at[LAYER_PLAYER], "pan.style");
	return has_pan && is_unknown_pan(layers, "pan.style") &&
		strcmp(entry->key, "bind.two_finger_drag") == 0 &&
		strcmp(((const struct action *)entry->value)->text, "none") == 0;
}

static bool is_silenced_by_kind(
	const struct layers *layers, enum config_layer which, const struct layer_entry *entry) {
	if (which == LAYER_KIND) {
		return gives_way_to_pan(layers, entry);
	}
	bool is_profiles = which == LAYER_MATCHED || which == LAYER_PROFILE ||
		(which == LAYER_MACHINE && entry->place.is_shipped);
	return is_profiles && layers->kind != KIND_AUTO && !describes_program(entry);
}

/* What a user, a profile or a program has chosen; NULL if none has. */
static const struct layer_entry *chosen_entry(
	const struct layers *layers, const char *key, enum config_layer end) {
	const struct layer_entry *chosen = NULL;
	for (enum config_layer which = LAYER_MATCHED; which < end; which++) {
		const struct layer_entry *entry = layer_find(layers->at[which], key);
		if (entry && which != LAYER_LEARNT && !is_silenced_by_kind(layers, which, entry)) {
			chosen = entry;
		}
	}
	return chosen;
}

static bool allows_learnt(const struct layers *layers, const char *key) {
	// A profile that is silent on gestures means the defaults. It cannot know each game's cursor.
	bool profile_decides = !layers_are_safe(layers) && !key_is_in(key, "relative") &&
		!key_is_in(key, "gain") && !key_is_in(key, "fit") && !is_unknown_pan(layers, key);
	const struct layer_entry *learnt_style = layer_find(layers->at[LAYER_LEARNT], "pan.style");
	const struct layer_entry *chosen_style = chosen_entry(layers, "pan.style", LAYER_COUNT);
	bool is_of_other_style = key_is_in(key, "pan") && learnt_style && chosen_style &&
		memcmp(learnt_style->value, chosen_style->value, sizeof(enum pan_style)) != 0;
	return !profile_decides && !is_of_other_style && !chosen_entry(layers, key, LAYER_LEARNT);
}

/* The tap that opens the keyboard outlasts the choice of a kind, but is not for visitors. */
static bool offers_keyboard(const struct layers *layers) {
	const struct layer_entry *is_public = layers_entry(layers, "kiosk.public", LAYER_COUNT);
	return (layers_are_safe(layers) || !layers->has_profile) &&
		!(is_public && *(const bool *)is_public->value);
}

bool layers_count(
	const struct layers *layers, enum config_layer which, const struct layer_entry *entry) {
	if (which == LAYER_SAFE && strcmp(entry->key, "bind.three_finger_tap") == 0) {
		return offers_keyboard(layers);
	}
	if (which == LAYER_SAFE) {
		return layers_are_safe(layers) || is_unknown_pan(layers, entry->key);
	}
	if (which == LAYER_LEARNT) {
		return allows_learnt(layers, entry->key);
	}
	return !is_silenced_by_kind(layers, which, entry);
}

enum config_layer layers_find(const struct layers *layers, const char *key, enum config_layer end) {
	for (enum config_layer which = end; which-- > 0;) {
		const struct layer_entry *entry = layer_find(layers->at[which], key);
		if (entry && layers_count(layers, which, entry)) {
			return which;
		}
	}
	return LAYER_COUNT;
}

const struct layer_entry *layers_entry(
	const struct layers *layers, const char *key, enum config_layer end) {
	enum config_layer which = layers_find(layers, key, end);
	return which == LAYER_COUNT ? NULL : layer_find(layers->at[which], key);
}
