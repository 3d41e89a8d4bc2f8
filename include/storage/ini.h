/* The lines of an INI file, as people save it. */
#pragma once

#include <stddef.h>

#include "config/error.h"

enum { INI_FILE_MAX_BYTES = 1 << 20 };

struct file_text {
	char *bytes; // followed by a NUL, and NULL on failure
	size_t size;
};

struct ini_line {
	enum { INI_BLANK, INI_COMMENT, INI_HEADER, INI_ENTRY, INI_DAMAGED } kind;
	int number;
	const char *bytes; // as they stand in the file, with the line's ending
	size_t size;
	const char *section; // its first word; empty before the first header
	const char *name;    // of an entry
	const char *key;     // of an entry: "section.name", or "section.label.name"
	char *value;         // of an entry; the visitor may change it
	const char *damage;  // what was expected of a damaged line
};

/* Returns false to stop. */
typedef bool ini_visitor(void *data, const struct ini_line *line);

/* The caller frees the bytes. Unless it `may_wait`, it fails on a pipe that has more to come. */
struct file_text ini_load(const char *path, bool may_wait, struct config_error *error);
/* Returns false as soon as a visit does. */
bool ini_each(struct file_text text, ini_visitor *visit, void *data);
