#include "watcher/watch/findings.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "core/base/event.h"
#include "watcher/sight/growth.h"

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

bool finding_send(const struct finding *finding, struct link *link, const char *verb) {
	for (int i = 0; i < finding->count; i++) {
		link_send(link, "%s %s %s", verb, finding->settings[i].key, finding->settings[i].value);
	}
	bool is_ok = true;
	for (int i = 0; i < finding->count; i++) {
		json_object *reply = link_receive(link, NEVER);
		is_ok &= get_flag(reply, "ok");
		json_object_put(reply);
	}
	return is_ok;
}

bool finding_try(const struct finding *finding, struct link *link, json_object *in_force) {
	struct finding changes = {0};
	for (int i = 0; i < finding->count; i++) {
		if (strcmp(get_text(in_force, finding->settings[i].key), finding->settings[i].value) != 0) {
			changes.settings[changes.count++] = finding->settings[i];
			put_text(in_force, finding->settings[i].key, finding->settings[i].value);
		}
	}
	return finding_send(&changes, link, "try");
}

bool finding_learn(const struct finding *finding, struct link *link) {
	char line[SETTINGS_MAX * 64] = "learn";
	for (int i = 0; i < finding->count; i++) {
		size_t length = strlen(line);
		snprintf(line + length, sizeof line - length, " %s=%s", finding->settings[i].key,
			finding->settings[i].value);
	}
	return link_do(link, line);
}

void finding_of_zoom(
	struct finding *finding, const char *grower, const char *shrinker, double factor) {
	finding_tell(finding, "Each %s makes the picture %.2f times as large.",
		factor > 1 ? grower : shrinker, exp(fabs(log(factor))));
	finding_set(finding, "bind.pinch_out", "%s", factor > 1 ? grower : shrinker);
	finding_set(finding, "bind.pinch_in", "%s", factor > 1 ? shrinker : grower);
	finding_set(finding, "touch.pinch_step_percent", "%.3g", growth_pinch_percent(factor));
}
