#include "ipc/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "ipc/run.h"

enum { LEARNT_MAX = 32, READ_LIMIT_MS = 10000 };

static struct configuration *configuration_of(const struct client *client) {
	return client->ipc->subjects.configuration;
}

/* Changes */

static bool assign(struct client *client, struct config_error *error) {
	struct configuration *configuration = configuration_of(client);
	const struct command *command = &client->job.command;
	struct layer *edit = NULL;
	bool is_done = config_edit(configuration->config, &edit, command->name, command->text, error);
	if (is_done && command->verb == VERB_SET) {
		is_done = change_set(configuration, &client->trial, edit, error);
	} else if (is_done) {
		is_done = change_try(configuration, &client->trial, edit, error);
	}
	layer_drop(&edit);
	return is_done;
}

static bool learn(
	struct configuration *configuration, const char *text, struct config_error *error) {
	struct layer *edit = NULL;
	char *copy = strdup(text);
	char *rest = copy;
	bool valid = true;
	int count = 0;
	for (char *word; valid && (word = strtok_r(rest, " \t", &rest));) {
		const char *key = strsep(&word, "=");
		if (!word) {
			valid = config_fail(error, "learn: expected KEY=VALUE, not \"%.40s\"", key);
		} else if (++count > LEARNT_MAX) {
			valid = config_fail(error, "learn: too many values: the limit is %d", LEARNT_MAX);
		} else {
			valid = config_edit(configuration->config, &edit, key, word[0] ? word : NULL, error);
		}
	}
	valid = valid && change_learn(configuration, edit, error);
	free(copy);
	layer_drop(&edit);
	return valid;
}

/* Adds the entries with that key, or in that section. */
static bool pick(
	const struct layer *set, const char *name, struct layer **picked, struct config_error *error) {
	size_t length = strlen(name);
	bool is_found = false;
	for_each_entry (entry, set) {
		if (strncasecmp(entry->key, name, length) == 0 && strchr(".", entry->key[length])) {
			layer_add(picked, entry);
			is_found = true;
		}
	}
	return is_found || config_fail(error, "save: %.100s has not been set", name);
}

/* `names` is NULL for all that has been set. */
static bool save(struct client *client, const char *names, struct config_error *error) {
	struct configuration *configuration = configuration_of(client);
	struct layer *set = configuration->config->layers.at[LAYER_SET];
	layer_drop(&client->saved);
	client->saved = names ? NULL : layer_share(set);
	char *copy = strdup(names ? names : "");
	char *rest = copy;
	bool valid = true;
	for (const char *name; valid && (name = strtok_r(rest, " \t", &rest));) {
		valid = pick(set, name, &client->saved, error);
	}
	free(copy);
	return valid && change_save(configuration, client->saved, error);
}

static bool ask_to_read(struct client *client, const char *profile, struct config_error *error) {
	struct read_request *request = &client->read_request;
	request->kind = profile ? READ_PROFILE : READ_ALL;
	if (!memccpy(request->name, profile ? profile : "", '\0', sizeof request->name)) {
		return config_fail(error, "profile: the name is too long");
	}
	client->job.due_us = clock_now_us() + ms_to_us(READ_LIMIT_MS);
	reader_ask(configuration_of(client), request);
	return true;
}

json_object *settings_begin(struct client *client) {
	const struct command *command = &client->job.command;
	struct config_error error;
	bool is_done = true;
	client->read_request.error.text[0] = '\0';
	if (command->verb == VERB_TRY && !command->name) {
		settings_end_trial(client);
		client->experiment = EXPERIMENT_NONE;
	} else if (command->verb == VERB_SET || command->verb == VERB_TRY) {
		is_done = assign(client, &error);
	} else if (command->verb == VERB_LEARN) {
		is_done = learn(configuration_of(client), command->text, &error);
	} else if (command->verb == VERB_FORGET) {
		is_done = change_forget(configuration_of(client), &error);
	} else if (command->verb == VERB_SAVE) {
		is_done = save(client, command->text, &error);
	} else if (command->verb == VERB_RELOAD || (command->verb == VERB_PROFILE && command->text)) {
		is_done = ask_to_read(client, command->text, &error);
	}
	return is_done ? NULL : reply_error("invalid", "%s", error.text);
}

/* Replies */

struct listing {
	const struct config *config;
	json_object *reply, *settings, *layers;
	bool is_lone;
};

static void list_setting(void *data, const char *key, const char *value) {
	const struct listing *listing = data;
	const char *layer = config_layer_name(listing->config, key);
	json_object_object_add(listing->settings, key, json_text(value));
	json_object_object_add(listing->layers, key, json_text(layer));
	if (listing->is_lone) {
		put_text(listing->reply, "value", value);
		put_text(listing->reply, "layer", layer);
	}
}

/* A NULL key lists them all. */
static json_object *list(const struct config *config, const char *key) {
	struct listing listing = {.config = config, .reply = reply_ok(), .is_lone = key};
	listing.settings = put(listing.reply, "settings", json_object_new_object());
	listing.layers = put(listing.reply, "layers", json_object_new_object());
	struct config_error error;
	if (!key) {
		config_each(config, list_setting, &listing);
	} else if (!config_get(config, key, list_setting, &listing, &error)) {
		json_object_put(listing.reply);
		return reply_error("invalid", "%s", error.text);
	}
	return listing.reply;
}

static json_object *await_save(const struct client *client) {
	const struct configuration *configuration = configuration_of(client);
	if (writer_is_awaited(&configuration->writer)) {
		return NULL;
	}
	if (configuration->writer.error.text[0]) {
		return reply_error("failed", "%s", configuration->writer.error.text);
	}
	json_object *reply = reply_ok();
	put_text(reply, "path", configuration->loaded->player_path);
	json_object *left_out = put(reply, "left_out", json_object_new_array());
	for_each_entry (entry, client->saved) {
		if (!entry_is_players(entry)) {
			json_object_array_add(left_out, json_text(entry->key));
		}
	}
	return reply;
}

static json_object *await_read(struct client *client) {
	struct configuration *configuration = configuration_of(client);
	struct read_request *request = &client->read_request;
	if (request->is_pending && clock_now_us() < client->job.due_us) {
		return NULL;
	}
	if (request->is_pending) {
		reader_cancel(configuration, request);
		return reply_error("timeout", "the files have not been read: the disk does not answer");
	}
	if (request->error.text[0]) {
		return reply_error("invalid", "%s", request->error.text);
	}
	json_object *reply = reply_ok();
	put_text(reply, "profile",
		loaded_profile(configuration->loaded, configuration->config->layers.kind));
	return reply;
}

json_object *settings_run(struct client *client) {
	const struct command *command = &client->job.command;
	const struct config *config = configuration_of(client)->config;
	switch (command->verb) {
	case VERB_GET:
		return list(config, command->text);
	case VERB_SAVE:
		return await_save(client);
	case VERB_PROFILE:
	case VERB_RELOAD:
		return await_read(client);
	default:
		return command->name ? list(config, command->name) : reply_ok();
	}
}

bool settings_await_disk(const struct client *client) {
	enum verb verb = client->job.command.verb;
	return client->busy && (verb == VERB_SAVE || verb == VERB_PROFILE || verb == VERB_RELOAD);
}

void settings_end_trial(struct client *client) {
	change_end_trial(configuration_of(client), &client->trial);
}

void settings_withdraw(struct client *client) {
	reader_cancel(configuration_of(client), &client->read_request);
	layer_drop(&client->saved);
	settings_end_trial(client);
}
