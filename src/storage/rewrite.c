#include "storage/rewrite.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "config/value.h"
#include "storage/store.h"
#include "util/memory.h"

enum role { ROLE_BLANK, ROLE_OTHER, ROLE_HEADER, ROLE_SETTING, ROLE_INCLUDE };

struct line {
	enum role role;
	struct file_text text;
	struct address *address; // of a setting that we know; else NULL
};

struct document {
	struct line *lines;
	int count;
	const char *ending;
	bool drops_headings;
};

static void insert(struct document *document, int index, struct line line) {
	document->lines = reallocarray(document->lines, (size_t)document->count + 1, sizeof line);
	if (!document->lines) {
		abort();
	}
	memmove(&document->lines[index + 1], &document->lines[index],
		(size_t)(document->count++ - index) * sizeof line);
	document->lines[index] = line;
}

static void erase(struct document *document, int index) {
	struct line *line = &document->lines[index];
	free(line->text.bytes);
	free(line->address);
	memmove(line, line + 1, (size_t)(--document->count - index) * sizeof *line);
}

static struct line line_of(enum role role, const char *bytes, size_t size, const char *ending) {
	struct line line = {.role = role, .text.size = size + strlen(ending)};
	line.text.bytes = allocate(line.text.size + 1);
	stpcpy(mempcpy(line.text.bytes, bytes, size), ending);
	return line;
}

static void add_text(struct document *document, int index, enum role role, const char *text) {
	insert(document, index, line_of(role, text, strlen(text), document->ending));
}

static struct address *copy_of(const struct address *address) {
	return memcpy(allocate(sizeof *address), address, sizeof *address);
}

static bool take_line(void *data, const struct ini_line *read) {
	static const enum role roles[] = {[INI_BLANK] = ROLE_BLANK,
		[INI_COMMENT] = ROLE_OTHER,
		[INI_HEADER] = ROLE_HEADER,
		[INI_ENTRY] = ROLE_OTHER,
		[INI_DAMAGED] = ROLE_OTHER};
	struct document *document = data;
	if (document->drops_headings && store_is_heading(read)) {
		return true;
	}
	char last = read->bytes[read->size - 1];
	struct line line = line_of(roles[read->kind], read->bytes, read->size,
		last == '\n' || last == '\r' ? "" : document->ending);
	struct address address;
	struct config_error unused;
	if (read->kind == INI_ENTRY && table_locate(read->key, &address, &unused)) {
		line.role = ROLE_SETTING;
		line.address = copy_of(&address);
	} else if (read->kind == INI_ENTRY && strcasecmp(read->section, "profile") == 0) {
		line.role = ROLE_INCLUDE;
	}
	insert(document, document->count, line);
	return true;
}

/* Removing */

/* Takes the header and the blank line above it too, if that was the last of its section. */
static void remove_setting(struct document *document, int index) {
	erase(document, index);
	int header = index - 1;
	while (header >= 0 && document->lines[header].role == ROLE_BLANK) {
		header--;
	}
	int next = index;
	while (next < document->count && document->lines[next].role == ROLE_BLANK) {
		next++;
	}
	if (header >= 0 && document->lines[header].role == ROLE_HEADER &&
		(next == document->count || document->lines[next].role == ROLE_HEADER)) {
		erase(document, header);
		if (header > 0 && document->lines[header - 1].role == ROLE_BLANK) {
			erase(document, header - 1);
		}
	}
}

/* The last line of that key before `end`, or -1. */
static int find_key(const struct document *document, const char *key, int end) {
	int index = end - 1;
	while (index >= 0 &&
		!(document->lines[index].address &&
			strcmp(document->lines[index].address->key, key) == 0)) {
		index--;
	}
	return index;
}

/* Adding */

/* An include replaces the values above it. */
static int first_line_that_counts(const struct document *document) {
	int index = document->count;
	while (index > 0 && document->lines[index - 1].role != ROLE_INCLUDE) {
		index--;
	}
	return index;
}

/* Returns where a new key goes: at its section's end. A new section is made in the table's order.
 */
static int make_room(struct document *document, const struct address *address) {
	int first = first_line_that_counts(document);
	int room = document->count;
	for (int i = document->count - 1; i >= first; i--) {
		const struct address *other = document->lines[i].address;
		if (other && other->section == address->section &&
			strcmp(other->entry_name, address->entry_name) == 0) {
			return i + 1;
		}
		if (other && other->section > address->section && i >= first + 2 &&
			document->lines[i - 1].role == ROLE_HEADER &&
			document->lines[i - 2].role == ROLE_BLANK) {
			room = i - 2;
		}
	}
	char header[FIELD_KEY_MAX];
	snprintf(header, sizeof header, "[%s%s%s]", address->section->name,
		address->entry_name[0] ? " " : "", address->entry_name);
	add_text(document, room, ROLE_BLANK, "");
	add_text(document, room + 1, ROLE_HEADER, header);
	return room + 2;
}

static void put_setting(
	struct document *document, const struct address *address, const char *value) {
	int index = find_key(document, address->key, document->count);
	if (index >= first_line_that_counts(document)) {
		erase(document, index);
	} else {
		index = make_room(document, address);
	}
	char text[FIELD_KEY_MAX + VALUE_TEXT_MAX];
	snprintf(text, sizeof text, "%s =%s%s", address->setting->key, value[0] ? " " : "", value);
	add_text(document, index, ROLE_SETTING, text);
	document->lines[index].address = copy_of(address);
}

static void change(struct document *document, const struct layer_entry *entry) {
	struct address address;
	struct config_error unused;
	char text[VALUE_TEXT_MAX];
	if (entry->value && table_locate(entry->key, &address, &unused)) {
		put_setting(document, &address, entry_text(entry, text));
	}
	for (int index;
		!entry->value && (index = find_key(document, entry->key, document->count)) >= 0;) {
		remove_setting(document, index);
	}
}

struct file_text rewrite(struct file_text old, const struct layer *edit, const char *claim) {
	struct document document = {
		.ending = old.bytes && strstr(old.bytes, "\r\n") ? "\r\n" : "\n", .drops_headings = claim};
	if (claim) {
		add_text(&document, 0, ROLE_OTHER, claim);
	}
	if (old.bytes) {
		ini_each(old, take_line, &document);
	}
	for_each_entry (entry, edit) {
		change(&document, entry);
	}
	struct file_text text = {0};
	FILE *stream = open_memstream(&text.bytes, &text.size);
	if (!stream) {
		abort();
	}
	for (int i = 0; i < document.count; i++) {
		fwrite(document.lines[i].text.bytes, 1, document.lines[i].text.size, stream);
		free(document.lines[i].text.bytes);
		free(document.lines[i].address);
	}
	fclose(stream);
	free(document.lines);
	return text;
}
