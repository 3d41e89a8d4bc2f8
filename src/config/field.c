/* Walks and searches the table. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "config/table.h"
#include "config/value.h"

static int *entry_count(const struct settings *settings, const struct section *section) {
	return (int *)((const char *)settings + section->count_offset);
}

/* For a plain section, entry 0 is the settings themselves. */
static char *entry_at(const struct settings *settings, const struct section *section, int index) {
	return (char *)settings + section->entries_offset + (size_t)index * section->entry_size;
}

static struct field field_of(
	const struct section *section, char *entry, const struct setting *setting) {
	return (struct field){.section = section,
		.entry_name = section->max_entries ? entry : NULL,
		.setting = setting,
		.value = entry + setting->offset};
}

static void preset_entry(const struct section *section, char *entry) {
	struct config_error unused;
	for (const struct setting *setting = section->settings; setting->key; setting++) {
		value_parse(setting, setting->preset, entry + setting->offset, &unused);
	}
}

void table_preset(struct settings *settings) {
	for (const struct section *section = sections; section->name; section++) {
		if (!section->max_entries) {
			preset_entry(section, entry_at(settings, section, 0));
		}
	}
}

static bool each_in(const struct settings *settings, const struct section *section,
	field_visitor *visit, void *data) {
	int count = section->max_entries ? *entry_count(settings, section) : 1;
	for (int i = 0; i < count; i++) {
		for (const struct setting *setting = section->settings; setting->key; setting++) {
			struct field field = field_of(section, entry_at(settings, section, i), setting);
			if (!visit(data, &field)) {
				return false;
			}
		}
	}
	return true;
}

bool table_each(const struct settings *settings, field_visitor *visit, void *data) {
	const struct section *section = sections;
	while (section->name && each_in(settings, section, visit, data)) {
		section++;
	}
	return !section->name;
}

bool table_each_in(
	const struct settings *settings, const char *section_name, field_visitor *visit, void *data) {
	const struct section *section = sections;
	while (strcmp(section->name, section_name) != 0) {
		section++;
	}
	return each_in(settings, section, visit, data);
}

static void join_key(
	char key[FIELD_KEY_MAX], const char *section, const char *entry_name, const char *setting) {
	snprintf(key, FIELD_KEY_MAX, "%s%s%s.%s", section, entry_name ? "." : "",
		entry_name ? entry_name : "", setting);
}

void field_key(const struct field *field, char key[FIELD_KEY_MAX]) {
	join_key(key, field->section->name, field->entry_name, field->setting->key);
}

static int least(int a, int b) {
	return a < b ? a : b;
}

static int edit_distance(const char *a, const char *b) {
	int row[FIELD_KEY_MAX + 1];
	int length = (int)strnlen(b, FIELD_KEY_MAX);
	for (int j = 0; j <= length; j++) {
		row[j] = j;
	}
	for (; *a; a++) {
		int diagonal = row[0]++;
		for (int j = 1; j <= length; j++) {
			int replace = diagonal + (strncasecmp(a, &b[j - 1], 1) != 0);
			diagonal = row[j];
			row[j] = least(replace, least(row[j], row[j - 1]) + 1);
		}
	}
	return row[length];
}

static bool fail_unknown(const char *section_name, const char *entry_name, const char *name,
	struct config_error *error) {
	if (!is_utf8(section_name)) {
		return config_fail(error, "the section's name: expected UTF-8 text");
	}
	char nearest[FIELD_KEY_MAX] = "";
	int best = INT_MAX;
	for (const struct section *section = sections; section->name; section++) {
		for (const struct setting *setting = section->settings; setting->key; setting++) {
			// A wrong section costs little, and so does a key that lacks only its end, such as _ms.
			bool begins = name[0] && strncasecmp(setting->key, name, strlen(name)) == 0;
			int distance = least(edit_distance(section_name, section->name), 3) +
				2 * least(edit_distance(name, setting->key), begins ? 1 : INT_MAX);
			if (distance < best) {
				best = distance;
				const char *entry = entry_name ? entry_name : "NAME";
				join_key(nearest, section->name, section->max_entries ? entry : NULL, setting->key);
			}
		}
	}
	return config_fail(error, "unknown key; the nearest is %s", nearest);
}

static bool read_entry_name(const char *name, struct address *address, struct config_error *error) {
	static const struct setting naming = {.type = VALUE_NAME, .size = NAME_MAX_BYTES};
	if (!value_parse(&naming, name, address->entry_name, error)) {
		return config_blame(error, "the section's name");
	}
	return (address->entry_name[0] && !strpbrk(address->entry_name, "];\"")) ||
		config_fail(
			error, "expected a name of 1 to %d bytes, without ] ; or \"", NAME_MAX_BYTES - 1);
}

static bool find_setting(
	const char *section_name, bool is_named, const char *name, struct address *address) {
	for (const struct section *section = sections; section->name; section++) {
		if ((section->max_entries > 0) != is_named ||
			strcasecmp(section->name, section_name) != 0) {
			continue;
		}
		for (const struct setting *setting = section->settings; setting->key; setting++) {
			if (strcasecmp(setting->key, name) == 0) {
				*address = (struct address){.section = section, .setting = setting};
				return true;
			}
		}
	}
	return false;
}

bool table_locate(const char *key, struct address *address, struct config_error *error) {
	char section_name[2 * FIELD_KEY_MAX];
	if (!memccpy(section_name, key, '\0', sizeof section_name)) {
		config_fail(error, "unknown key; it is too long");
		return false;
	}
	char *last_dot = strrchr(section_name, '.');
	if (!last_dot) {
		fail_unknown("", NULL, section_name, error);
		return false;
	}
	*last_dot = '\0';
	const char *name = last_dot + 1;
	char *entry_name = strchr(section_name, '.');
	if (entry_name) {
		*entry_name++ = '\0';
	}
	if (!find_setting(section_name, entry_name != NULL, name, address)) {
		fail_unknown(section_name, entry_name, name, error);
		return false;
	}
	if (entry_name && !read_entry_name(entry_name, address, error)) {
		return false;
	}
	join_key(address->key, address->section->name, entry_name ? address->entry_name : NULL,
		address->setting->key);
	return true;
}

char *table_values(const struct settings *settings, const struct section *section, const char *name,
	bool create, struct config_error *error) {
	if (!section->max_entries) {
		return entry_at(settings, section, 0);
	}
	int *count = entry_count(settings, section);
	char padded[NAME_MAX_BYTES] = "";
	stpncpy(padded, name, sizeof padded - 1);
	// From the end, since a file gives an entry's values one after another.
	for (int i = *count - 1; i >= 0; i--) {
		if (memcmp(entry_at(settings, section, i), padded, sizeof padded) == 0) {
			return entry_at(settings, section, i);
		}
	}
	if (!create) {
		config_fail(error, "there is no %s of that name", section->name);
		return NULL;
	}
	if (*count == section->max_entries) {
		config_fail(error, "expected at most %d %s sections", section->max_entries, section->name);
		return NULL;
	}
	char *entry = entry_at(settings, section, (*count)++);
	if (*count == 1) {
		preset_entry(section, entry);
	}
	// Parsing is slow, so the defaults are handed on to the place of the next entry.
	if (*count < section->max_entries) {
		memcpy(entry + section->entry_size, entry, section->entry_size);
	}
	memcpy(entry, padded, sizeof padded);
	return entry;
}

bool table_find(const struct settings *settings, const char *key, struct field *field,
	struct config_error *error) {
	struct address address;
	char *values = table_locate(key, &address, error)
		? table_values(settings, address.section, address.entry_name, false, error)
		: NULL;
	if (values) {
		*field = field_of(address.section, values, address.setting);
	}
	return values != NULL;
}

bool key_is_in(const char *key, const char *section) {
	return strncmp(key, section, strlen(section)) == 0 && key[strlen(section)] == '.';
}
