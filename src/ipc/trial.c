/* `try`: settings that last only as long as the connection that changed them. */
#include <stdlib.h>
#include <string.h>

#include "ipc/client.h"
#include "util/memory.h"

static void note_value(void *data, const char *key, const char *value) {
	json_object_object_add(data, key, json_object_new_string(value));
}

/* Keeps the value from before the first try. */
static void note_first_value(void *data, const char *key, const char *value) {
	if (!json_object_object_get(data, key)) {
		note_value(data, key, value);
	}
}

static void forget_value(void *data, const char *key, const char *value) {
	json_object_object_del(data, key);
}

bool trial_change(
	struct client *client, const char *key, const char *value, struct config_error *error) {
	struct configuration *configuration = client->ipc->subjects.configuration;
	struct trial *trial = &client->trial;
	if (!trial->before) {
		*trial = (struct trial){json_object_new_object(), json_object_new_object()};
	}
	return config_get(configuration->current, key, note_first_value, trial->before, error) &&
		configuration_adopt(
			configuration, config_with(configuration->current, key, value, error)) &&
		config_get(configuration->current, key, note_value, trial->tried, error);
}

void trial_keep(struct client *client, const char *key) {
	struct config_error unused;
	if (client->trial.tried) {
		config_get(client->ipc->subjects.configuration->current, key, forget_value,
			client->trial.tried, &unused);
	}
}

void trial_end(struct client *client) {
	struct configuration *configuration = client->ipc->subjects.configuration;
	struct trial *trial = &client->trial;
	if (!trial->before) {
		return;
	}
	struct config_error unused;
	json_object *now = json_object_new_object();
	struct assignment *undoing =
		allocate((size_t)(json_object_object_length(trial->tried) + 1) * sizeof *undoing);
	int count = 0;
	json_object_object_foreach (trial->tried, key, tried) {
		// What a reload or another client has changed since is no longer ours to put back.
		config_get(configuration->current, key, note_value, now, &unused);
		if (json_object_equal(json_object_object_get(now, key), tried)) {
			undoing[count++] = (struct assignment){key, get_text(trial->before, key)};
		}
	}
	if (count > 0) {
		configuration_adopt(
			configuration, config_with_all(configuration->current, undoing, count, &unused));
	}
	free(undoing);
	json_object_put(now);
	json_object_put(trial->before);
	json_object_put(trial->tried);
	*trial = (struct trial){0};
}
