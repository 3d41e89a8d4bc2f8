/* The one table of settings, behind parsing, ranges, printing, and the socket's get and set. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "config/error.h"
#include "config/value_type.h"
#include "core/base/settings.h"

enum { CONFIG_LINE_MAX_BYTES = 8192 };

struct setting {
	const char *key;
	size_t offset, size; // within the settings, or within one entry of a named section
	const char *preset;
	enum value_type type;
	double min, max;
	const char *const *choices;
	bool machine; // describes the machine, so it outlasts a change of profile
};

struct section {
	const char *name;
	const struct setting *settings; // ended by one with no key
	bool machine;                   // all of its settings are the machine's
	// Named sections, such as [control fire], fill an array whose entries start with their name.
	int max_entries;
	size_t entries_offset, entry_size, count_offset;
};

extern const struct section sections[]; // ended by one with no name
extern const char *const kind_names[];  // indexed by enum game_kind

/* One setting of one section or entry. */
struct field {
	const struct section *section;
	const char *entry_name; // NULL in a plain section
	const struct setting *setting;
	void *value;
};

/* A key, taken apart and in its standard spelling. */
struct address {
	const struct section *section;
	const struct setting *setting;
	char entry_name[NAME_MAX_BYTES]; // empty in a plain section
	char key[FIELD_KEY_MAX];
};

/* Returns false to stop. */
typedef bool field_visitor(void *data, const struct field *field);

void table_preset(struct settings *settings);
/* Returns false as soon as a visit does. */
bool table_each(const struct settings *settings, field_visitor *visit, void *data);
/* The same, for one section. */
bool table_each_in(
	const struct settings *settings, const char *section_name, field_visitor *visit, void *data);
/* Reads "section.key" or "section.name.key" in any letter case. Fills `error` on failure. */
bool table_locate(const char *key, struct address *address, struct config_error *error);
/* The same, and finds it in `settings`. */
bool table_find(const struct settings *settings, const char *key, struct field *field,
	struct config_error *error);
/* What a section's offsets count from, or NULL. `create` adds a named section that is missing. */
char *table_values(const struct settings *settings, const struct section *section, const char *name,
	bool create, struct config_error *error);
void field_key(const struct field *field, char key[FIELD_KEY_MAX]);
bool key_is_in(const char *key, const char *section);
