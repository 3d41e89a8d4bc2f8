#include "config/draft.h"

#include <search.h>
#include <stdlib.h>

#include "config/value.h"

struct origin {
	struct field field;
	struct place place;
	int order; // higher is newer
};

static int compare_origins(const void *a, const void *b) {
	const char *first = ((const struct origin *)a)->field.value;
	const char *second = ((const struct origin *)b)->field.value;
	return (int)(first - second);
}

static struct origin *find_origin(const struct draft *draft, const void *value) {
	struct origin wanted = {.field.value = (void *)value};
	void *node = tfind(&wanted, &draft->origins, compare_origins);
	return node ? *(struct origin **)node : NULL;
}

static bool blame_place(struct config_error *error, struct place place) {
	if (place.line > 0) {
		return config_blame(error, "%s:%d", place.source, place.line);
	}
	return place.source && config_blame(error, "%s", place.source);
}

bool draft_begin(struct draft *draft, struct config_error *error) {
	*draft = (struct draft){.config = calloc(1, sizeof(struct config)), .error = error};
	if (!draft->config) {
		config_fail(error, "out of memory");
	}
	return draft->config != NULL;
}

struct config *draft_finish(struct draft *draft, bool valid) {
	tdestroy(draft->origins, free);
	for (int i = 0; i < draft->path_count; i++) {
		free(draft->paths[i]);
	}
	if (!valid) {
		config_destroy(draft->config);
		return NULL;
	}
	return draft->config;
}

bool draft_set(struct draft *draft, struct place place, const char *key, const char *value) {
	struct field field;
	if (!table_find(&draft->config->settings, key, true, &field, draft->error)) {
		config_blame(draft->error, "%.200s", key);
		return blame_place(draft->error, place);
	}
	if (!value_parse(field.setting, value, field.value, draft->error)) {
		config_blame(draft->error, "%s = %.200s", key, value);
		return blame_place(draft->error, place);
	}
	struct origin *known = find_origin(draft, field.value);
	struct origin *origin = known ? known : malloc(sizeof *origin);
	if (!origin) {
		return config_fail(draft->error, "out of memory");
	}
	*origin = (struct origin){.field = field, .place = place, .order = ++draft->assignment_count};
	if (!known && !tsearch(origin, &draft->origins, compare_origins)) {
		free(origin);
		return config_fail(draft->error, "out of memory");
	}
	return true;
}

const struct place *draft_origin(const struct draft *draft, const void *value) {
	const struct origin *origin = find_origin(draft, value);
	return origin ? &origin->place : NULL;
}

bool draft_blame(const struct draft *draft, const void *values, size_t size) {
	const struct origin *newest = NULL;
	for (size_t offset = 0; offset < size; offset++) {
		const struct origin *origin = find_origin(draft, (const char *)values + offset);
		if (origin && (!newest || origin->order > newest->order)) {
			newest = origin;
		}
	}
	if (!newest) {
		return false;
	}
	char key[FIELD_KEY_MAX];
	field_key(&newest->field, key);
	config_blame(draft->error, "%s", key);
	return blame_place(draft->error, newest->place);
}
