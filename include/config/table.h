/* The one table of settings, behind parsing, ranges, printing, and the socket's get and set. */
#pragma once

#include <stddef.h>

#include "config/config.h"

enum value_type {
	VALUE_BOOL,
	VALUE_INT,
	VALUE_REAL,
	VALUE_CHOICE,
	VALUE_SET, // of choices: a bit for each
	VALUE_TEXT,
	VALUE_NAME,    // of a layer: text in lower case
	VALUE_COMMAND, // words, quoted as in a shell
	VALUE_LENGTH,
	VALUE_SIZE,
	VALUE_MODE,
	VALUE_RECT,
	VALUE_MATRIX,
	VALUE_ACTION,
	VALUE_DRAG_ACTION, // may also be "pan"
	VALUE_SHORTCUT,    // keys only
};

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

/* One setting of one section or entry. */
struct field {
	const struct section *section;
	const char *entry_name; // NULL in a plain section
	const struct setting *setting;
	void *value;
};

enum { FIELD_KEY_MAX = 96 };

/* Returns false to stop. */
typedef bool field_visitor(void *data, const struct field *field);

void table_preset(struct settings *settings);
/* Returns false as soon as a visit does. */
bool table_each(const struct settings *settings, field_visitor *visit, void *data);
/* Finds "section.key" or "section.name.key" in any letter case. `create` adds a missing entry. */
bool table_find(const struct settings *settings, const char *key, bool create, struct field *field,
	struct config_error *error);
void field_key(const struct field *field, char key[FIELD_KEY_MAX]);

/* Always returns false, so that a check can end with it. */
__attribute__((format(printf, 2, 3))) bool config_fail(
	struct config_error *error, const char *format, ...);
/* Puts context before the error's text. Always returns false. */
__attribute__((format(printf, 2, 3))) bool config_blame(
	struct config_error *error, const char *format, ...);
