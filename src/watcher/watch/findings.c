#include "watcher/watch/findings.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "core/base/geometry.h"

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
	snprintf(finding->settings[finding->count++].key, sizeof finding->settings[0].key, "%s", key);
}

/* The key gain.640x480.x lies under [gain 640x480]. */
static void print_section(const char *key, int length, FILE *stream) {
	fputc('[', stream);
	for (int i = 0; i < length; i++) {
		fputc(key[i] == '.' ? ' ' : key[i], stream);
	}
	fputs("]\n", stream);
}

void finding_print(const struct finding *finding, FILE *stream) {
	fprintf(stream, "\n# %s\n", finding->words);
	const char *previous = "";
	for (int i = 0; i < finding->count; i++) {
		const char *key = finding->settings[i].key;
		size_t section_length = (size_t)(strrchr(key, '.') - key);
		if (strncmp(key, previous, section_length + 1) != 0) {
			print_section(key, (int)section_length, stream);
		}
		fprintf(stream, "%s = %s\n", key + section_length + 1, finding->settings[i].value);
		previous = key;
	}
}

bool finding_send(const struct finding *finding, struct link *link, const char *verb) {
	bool is_ok = true;
	for (int i = 0; i < finding->count && is_ok; i++) {
		is_ok =
			link_do(link, "%s %s %s", verb, finding->settings[i].key, finding->settings[i].value);
	}
	return is_ok;
}

bool findings_save(const struct finding *findings, int count, struct link *link) {
	char line[1024] = "save";
	bool is_ok = true;
	for (const struct finding *finding = findings; finding < findings + count; finding++) {
		is_ok &= finding_send(finding, link, "set");
		for (int i = 0; i < finding->count; i++) {
			size_t length = strlen(line);
			snprintf(line + length, sizeof line - length, " %s", finding->settings[i].key);
		}
	}
	return is_ok && link_do(link, "%s", line);
}

bool finding_learn(const struct finding *finding, struct link *link) {
	char line[SETTINGS_MAX * 64] = "learn";
	for (int i = 0; i < finding->count; i++) {
		size_t length = strlen(line);
		snprintf(line + length, sizeof line - length, " %s=%s", finding->settings[i].key,
			finding->settings[i].value);
	}
	return link_do(link, "%s", line);
}

void finding_of_zoom(struct finding *finding, const char *sent, const char *other, double growth) {
	const char *grower = growth > 0 ? sent : other;
	finding_tell(
		finding, "Each %s makes the picture %.2f times as large.", grower, exp(fabs(growth)));
	finding_set(finding, "bind.pinch_out", "%s", grower);
	finding_set(finding, "bind.pinch_in", "%s", growth > 0 ? other : sent);
	finding_set(
		finding, "touch.pinch_step_percent", "%.3g", clamp(100 * expm1(fabs(growth)), 1, 400));
}
