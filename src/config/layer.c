#include "config/layer.h"

#include <search.h>
#include <stdatomic.h>
#include <string.h>

#include "config/value.h"
#include "util/memory.h"

struct layer {
	atomic_int owner_count;
	struct layer_entry *first, *last;
	void *index; // a tsearch() tree of the entries, by key
};

/* Entries */

bool entry_is_machines(const struct layer_entry *entry) {
	return entry->section->machine || entry->setting->machine;
}

bool entry_is_players(const struct layer_entry *entry) {
	return !entry_is_machines(entry) || key_is_in(entry->key, "keyboard");
}

const char *entry_text(const struct layer_entry *entry, char text[VALUE_TEXT_MAX]) {
	value_format(entry->setting, entry->value, text);
	value_quote(text);
	return text;
}

bool place_blame(struct place place, struct config_error *error) {
	if (place.line > 0) {
		return config_blame(error, "%s:%d", place.source, place.line);
	}
	return place.source && config_blame(error, "%s", place.source);
}

/* Moves `*room` past the copy. */
static const void *copy_into(char **room, const void *bytes, size_t size) {
	if (!bytes) {
		return NULL;
	}
	*room += size;
	return memcpy(*room - size, bytes, size);
}

/* One block holds the entry and all that it points to. */
static struct layer_entry *duplicate(const struct layer_entry *entry) {
	size_t key_bytes = strlen(entry->key) + 1;
	size_t name_bytes = strlen(entry->name) + 1;
	size_t source_bytes = entry->place.source ? strlen(entry->place.source) + 1 : 0;
	struct layer_entry *copy =
		allocate(sizeof *copy + entry->setting->size + key_bytes + name_bytes + source_bytes);
	char *room = (char *)(copy + 1);
	*copy = *entry;
	copy->value = copy_into(&room, entry->value, entry->setting->size);
	copy->key = copy_into(&room, entry->key, key_bytes);
	copy->name = copy_into(&room, entry->name, name_bytes);
	copy->place.source = copy_into(&room, entry->place.source, source_bytes);
	return copy;
}

static int compare_keys(const void *a, const void *b) {
	return strcmp(((const struct layer_entry *)a)->key, ((const struct layer_entry *)b)->key);
}

/* Owners */

struct layer *layer_share(struct layer *layer) {
	if (layer) {
		layer->owner_count++;
	}
	return layer;
}

void layer_drop(struct layer **layer) {
	if (*layer && --(*layer)->owner_count == 0) {
		tdestroy((*layer)->index, free);
		free(*layer);
	}
	*layer = NULL;
}

static struct layer_entry **link_before(struct layer *layer, const struct layer_entry *entry) {
	return entry->previous ? &entry->previous->next : &layer->first;
}

static struct layer_entry **link_after(struct layer *layer, const struct layer_entry *entry) {
	return entry->next ? &entry->next->previous : &layer->last;
}

static void insert(struct layer *layer, const struct layer_entry *entry) {
	struct layer_entry *copy = duplicate(entry);
	struct layer_entry **slot = (struct layer_entry **)tsearch(copy, &layer->index, compare_keys);
	if (!slot) {
		abort();
	}
	struct layer_entry *old = *slot == copy ? NULL : *slot;
	copy->previous = old ? old->previous : layer->last;
	copy->next = old ? old->next : NULL;
	*slot = *link_before(layer, copy) = *link_after(layer, copy) = copy;
	free(old);
}

/* Makes `*layer` one that only the caller owns. */
static struct layer *own(struct layer **layer) {
	if (!*layer || (*layer)->owner_count > 1) {
		struct layer *copy = allocate(sizeof *copy);
		copy->owner_count = 1;
		for_each_entry (entry, *layer) {
			insert(copy, entry);
		}
		layer_drop(layer);
		*layer = copy;
	}
	return *layer;
}

/* Reading */

const struct layer_entry *layer_find(const struct layer *layer, const char *key) {
	struct layer_entry **slot = layer
		? (struct layer_entry **)tfind(
			  &(struct layer_entry){.key = key}, &layer->index, compare_keys)
		: NULL;
	return slot ? *slot : NULL;
}

const struct layer_entry *layer_first(const struct layer *layer) {
	return layer ? layer->first : NULL;
}

/* Changing */

void layer_add(struct layer **layer, const struct layer_entry *entry) {
	insert(own(layer), entry);
}

void layer_add_removal(struct layer **edit, const struct layer_entry *entry) {
	struct layer_entry removal = *entry;
	removal.value = NULL;
	layer_add(edit, &removal);
}

bool layer_put(struct layer **layer, const char *key, const char *text, struct place place,
	struct config_error *error) {
	struct address address;
	if (!table_locate(key, &address, error)) {
		config_blame(error, "%.200s", key);
		return place_blame(place, error);
	}
	_Alignas(max_align_t) char value[VALUE_TEXT_MAX];
	memset(value, 0, address.setting->size);
	if (text && !value_parse(address.setting, text, value, error)) {
		// A command is not repeated in the error, since its arguments may be secret.
		bool is_shown = address.setting->type != VALUE_COMMAND;
		config_blame(error, "%s%s%.200s", key, is_shown ? " = " : "", is_shown ? text : "");
		return place_blame(place, error);
	}
	layer_add(layer,
		&(struct layer_entry){.key = address.key,
			.name = address.entry_name,
			.section = address.section,
			.setting = address.setting,
			.value = text ? value : NULL,
			.place = place});
	return true;
}

void layer_remove(struct layer **layer, const char *key) {
	if (layer_find(*layer, key)) {
		struct layer_entry *entry = (struct layer_entry *)layer_find(own(layer), key);
		*link_before(*layer, entry) = entry->next;
		*link_after(*layer, entry) = entry->previous;
		tdelete(entry, &(*layer)->index, compare_keys);
		free(entry);
	}
}

void layer_apply(struct layer **layer, const struct layer *edit) {
	for_each_entry (entry, edit) {
		if (entry->value) {
			layer_add(layer, entry);
		} else {
			layer_remove(layer, entry->key);
		}
	}
}

void layer_merge(struct layer **edit, const struct layer *later) {
	for_each_entry (entry, later) {
		layer_add(edit, entry);
	}
}
