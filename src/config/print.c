/* Settings back to text. */
#include <string.h>

#include "config/value.h"

struct visit {
	config_visitor *visit;
	void *data;
};

static bool visit_as_text(void *data, const struct field *field) {
	const struct visit *visit = data;
	char key[FIELD_KEY_MAX];
	char value[VALUE_TEXT_MAX];
	field_key(field, key);
	value_format(field->setting, field->value, value);
	visit->visit(visit->data, key, value);
	return true;
}

bool config_get(const struct config *config, const char *key, config_visitor *visit, void *data,
	struct config_error *error) {
	struct field field;
	if (!table_find(&config->settings, key, false, &field, error)) {
		return config_blame(error, "%.200s", key);
	}
	return visit_as_text(&(struct visit){.visit = visit, .data = data}, &field);
}

void config_each(const struct config *config, config_visitor *visit, void *data) {
	table_each(&config->settings, visit_as_text, &(struct visit){.visit = visit, .data = data});
}

void value_print(FILE *stream, const char *key, const char *text) {
	bool needs_quotes = text[0] &&
		(strchr(" ;", text[0]) || starts_with_no_break_space(text) ||
			text[strlen(text) - 1] == ' ');
	const char *quote = needs_quotes ? "\"" : "";
	fprintf(stream, "%s =%s%s%s%s\n", key, text[0] ? " " : "", quote, text, quote);
}

static bool print_field(void *data, const struct field *field) {
	FILE *stream = data;
	const struct section *section = field->section;
	if (field->setting == section->settings) {
		fprintf(stream, "%s[%s%s%s]\n", section == sections ? "" : "\n", section->name,
			field->entry_name ? " " : "", field->entry_name ? field->entry_name : "");
	}
	char value[VALUE_TEXT_MAX];
	value_format(field->setting, field->value, value);
	value_print(stream, field->setting->key, value);
	return true;
}

void config_print(const struct config *config, FILE *stream) {
	table_each(&config->settings, print_field, stream);
}
