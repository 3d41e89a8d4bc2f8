/* One value, from text and back. */
#pragma once

#include "config/table.h"

enum { VALUE_TEXT_MAX = 192 };

/* On failure the error says what was expected, and the value may have changed. */
bool value_parse(
	const struct setting *setting, const char *text, void *value, struct config_error *error);
void value_format(const struct setting *setting, const void *value, char text[VALUE_TEXT_MAX]);

/* These work in place. */
char *trim(char *text);
char *unquote(char *text);
/* inih knows only ";" as a comment after a value. Where "#" can mean nothing else, so is it. */
char *cut_comment(char *text);
