/* One value, from text and back. */
#pragma once

#include "config/table.h"

enum { VALUE_TEXT_MAX = 192 };

/* On failure the error says what was expected, and the value may have changed. */
bool value_parse(
	const struct setting *setting, const char *text, void *value, struct config_error *error);
void value_format(const struct setting *setting, const void *value, char text[VALUE_TEXT_MAX]);
/* Cuts the white space off both ends, in place. */
char *trim(char *text);
