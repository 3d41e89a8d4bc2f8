/* What is wrong with a setting or a file of them. */
#pragma once

#include <stdbool.h>

enum { FIELD_KEY_MAX = 96 };

struct config_error {
	char text[768];          // one line for the user: where, what was found and what was expected
	char key[FIELD_KEY_MAX]; // the setting that is blamed; empty for none
};

/* Always returns false, so that a check can end with it. */
__attribute__((format(printf, 2, 3))) bool config_fail(
	struct config_error *error, const char *format, ...);
/* Puts context before the error's text. Always returns false. */
__attribute__((format(printf, 2, 3))) bool config_blame(
	struct config_error *error, const char *format, ...);
/* The end of its text: an error names its place first and its cause last. */
const char *config_cause(const struct config_error *error);
