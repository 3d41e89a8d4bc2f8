/* Settings back to text. */
#include "config/config.h"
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
	if (!table_find(&config->settings, key, &field, error)) {
		return config_blame(error, "%.200s", key);
	}
	return visit_as_text(&(struct visit){.visit = visit, .data = data}, &field);
}

void config_each(const struct config *config, config_visitor *visit, void *data) {
	table_each(&config->settings, visit_as_text, &(struct visit){.visit = visit, .data = data});
}
