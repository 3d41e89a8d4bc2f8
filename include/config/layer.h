/*
 * The settings that one source gives, each parsed and with its origin. NULL is the empty layer. An
 * edit is a layer in which an entry without a value takes its key away.
 *
 * Layers are shared, also between threads. A function that changes one takes the owner's pointer,
 * and makes a copy first if there are other owners.
 */
#pragma once

#include "config/error.h"
#include "config/table.h"

/* Where a value was written. */
struct place {
	const char *source; // a file, "--set", or NULL for the socket and the menu
	int line;           // 0 outside a file
	bool is_shipped;    // in a profile that comes with tapbooth
	bool is_games;      // in a file that a kiosk's game could have written
};

struct layer_entry {
	const char *key;  // in its standard spelling
	const char *name; // of a section such as [control fire]; else empty
	const struct section *section;
	const struct setting *setting;
	const void *value; // of the setting's type; NULL for none
	struct place place;
	struct layer_entry *previous, *next;
};

struct layer;

struct layer *layer_share(struct layer *layer);
/* Gives up one owner's share, and sets its pointer to NULL. */
void layer_drop(struct layer **layer);

/* NULL if the layer lacks that key, which must be in its standard spelling. */
const struct layer_entry *layer_find(const struct layer *layer, const char *key);
/* NULL if the layer is empty. */
const struct layer_entry *layer_first(const struct layer *layer);

/* In the order of their first mention. The body must not change that layer. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared
#define for_each_entry(item, layer)                                                                \
	for (const struct layer_entry *item = layer_first(layer); item; item = item->next)
// NOLINTEND(bugprone-macro-parentheses)

/* Parses the key and the text, which may be NULL in an edit. Fills `error` on failure. */
bool layer_put(struct layer **layer, const char *key, const char *text, struct place place,
	struct config_error *error);
/* Adds a copy of the entry, in place of any with its key. */
void layer_add(struct layer **layer, const struct layer_entry *entry);
/* Adds to an edit that the entry's key is to be taken away. */
void layer_add_removal(struct layer **edit, const struct layer_entry *entry);
void layer_remove(struct layer **layer, const char *key);
void layer_apply(struct layer **layer, const struct layer *edit);
/* Adds a later edit to an earlier one. Unlike layer_apply(), it keeps the removals. */
void layer_merge(struct layer **edit, const struct layer *later);

/* Whether the entry describes the machine, and so outlasts a change of profile. */
bool entry_is_machines(const struct layer_entry *entry);
/* Whether it is saved for a game: of the machine's settings only the keyboard's are. */
bool entry_is_players(const struct layer_entry *entry);
/* Writes its value as it would stand in a file, and returns `text`. */
const char *entry_text(const struct layer_entry *entry, char text[COMMAND_MAX_BYTES]);
/* Says where the value was written, before the error. Always returns false. */
bool place_blame(struct place place, struct config_error *error);
