/* A text file read line by line in bounded memory, however it was saved. */
#pragma once

#include <stdio.h>

#include "ipc/wire/command.h"

struct text {
	FILE *stream;
	long line_number;
	size_t length;
	bool after_return; // so a newline now ends no line
	bool held;         // text_next() gives the same line again
	char line[LINE_MAX_BYTES + 1];
	char error[256]; // empty until something fails
};

/* Moves to the next line. Returns false at the end and on failure. */
bool text_next(struct text *text);
/* Like text_next(), but passes over blank lines and comments. */
bool text_next_content(struct text *text);
/* The line without its indent. */
const char *text_content(const struct text *text);
/* Keeps the first failure. Always returns false. */
__attribute__((format(printf, 2, 3))) bool text_fail(struct text *text, const char *format, ...);
