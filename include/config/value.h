/* One value, from text and back. */
#pragma once

#include "config/table.h"
#include "util/text.h"

enum { VALUE_TEXT_MAX = COMMAND_MAX_BYTES };

/* On failure the error says what was expected, and the value may have changed. */
bool value_parse(
	const struct setting *setting, const char *text, void *value, struct config_error *error);
void value_format(const struct setting *setting, const void *value, char text[VALUE_TEXT_MAX]);
/* Puts quotes around a formatted value, if it would not read back from a file without them. */
void value_quote(char text[VALUE_TEXT_MAX]);

bool is_utf8(const char *text);
/* The closing quote, if `text` is one quoted value with at most a comment after it; else NULL. */
char *closing_quote(char *text);

/* These work in place. */
/* Ends `text` at the first `mark` that follows a blank. */
char *cut_comment(char *text, char mark);
/* Takes off quotes and a comment, from a value in which "#" can mean nothing else. */
char *bare_value(char *text);
