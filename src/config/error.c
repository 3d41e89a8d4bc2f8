#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "config/error.h"

/* An error is one line of text, whatever bytes it quotes. */
__attribute__((format(printf, 2, 0))) static void write_text(
	struct config_error *error, const char *format, va_list arguments) {
	vsnprintf(error->text, sizeof error->text, format, arguments);
	for (char *c = error->text; *c; c++) {
		if ((unsigned char)*c < ' ' || *c == 0x7f) {
			*c = '?';
		}
	}
}

bool config_fail(struct config_error *error, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	write_text(error, format, arguments);
	va_end(arguments);
	return false;
}

bool config_blame(struct config_error *error, const char *format, ...) {
	struct config_error cause = *error;
	struct config_error place;
	va_list arguments;
	va_start(arguments, format);
	write_text(&place, format, arguments);
	va_end(arguments);
	return config_fail(error, "%s: %s", place.text, cause.text);
}

const char *config_cause(const struct config_error *error) {
	const char *colon = strrchr(error->text, ':');
	return colon ? colon + 1 + strspn(colon + 1, " ") : error->text;
}
