#include "ctl/fit/findings.h"

#include <stdarg.h>
#include <string.h>

void finding_tell(struct finding *finding, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(finding->words, sizeof finding->words, format, arguments);
	va_end(arguments);
	finding->count = 0;
}

void finding_set(struct finding *finding, const char *key, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(finding->settings[finding->count].value, sizeof finding->settings[0].value, format,
		arguments);
	va_end(arguments);
	finding->settings[finding->count++].key = key;
}

void finding_print(const struct finding *finding, FILE *stream) {
	fprintf(stream, "\n# %s\n", finding->words);
	const char *previous = "";
	for (int i = 0; i < finding->count; i++) {
		const char *key = finding->settings[i].key;
		size_t section_length = strcspn(key, ".");
		if (strncmp(key, previous, section_length + 1) != 0) {
			fprintf(stream, "[%.*s]\n", (int)section_length, key);
		}
		fprintf(stream, "%s = %s\n", key + section_length + 1, finding->settings[i].value);
		previous = key;
	}
}
