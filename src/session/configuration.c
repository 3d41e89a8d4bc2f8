#include "session/configuration.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "config/player.h"
#include "config/table.h"
#include "util/log.h"
#include "util/memory.h"

static void warn(const struct config *config, const struct config *old) {
	if (config->warning.text[0] && (!old || strcmp(old->warning.text, config->warning.text) != 0)) {
		say("%s", config->warning.text);
	}
}

static void forget_earlier(struct configuration *configuration) {
	while (configuration->earlier_count > 0) {
		config_destroy(configuration->earlier[--configuration->earlier_count]);
	}
}

/* Returns the one that it replaces. */
static struct config *apply(struct configuration *configuration, struct config *config) {
	struct config *old = configuration->current;
	warn(config, old);
	configuration->current = config;
	wl_signal_emit_mutable(&configuration->changed, NULL);
	return old;
}

bool configuration_adopt(struct configuration *configuration, struct config *config) {
	if (!config) {
		return false;
	}
	forget_earlier(configuration);
	config_destroy(apply(configuration, config));
	malloc_trim(0);
	return true;
}

typedef char set_key[FIELD_KEY_MAX];

static void remember_key(void *data, const char *key, const char *value) {
	struct wl_array *keys = data;
	set_key *known;
	wl_array_for_each (known, keys) {
		if (strcmp(*known, key) == 0) {
			return;
		}
	}
	char *added = wl_array_add(keys, sizeof *known);
	if (!added) {
		abort();
	}
	snprintf(added, sizeof *known, "%s", key);
}

bool configuration_set(struct configuration *configuration, const char *key, const char *value,
	struct config_error *error) {
	return configuration_adopt(
			   configuration, config_with(configuration->current, key, value, error)) &&
		config_get(configuration->current, key, remember_key, &configuration->set_keys, error);
}

/* Knowing the game */

static void know(struct configuration *configuration, const struct knowledge *known) {
	configuration->known = *known;
	configuration->sources = knowledge_sources(&configuration->known, &configuration->sources);
}

static void copy_value(void *data, const char *key, const char *value) {
	*(const char **)data = strdup(value);
}

/* Takes `config` over. It comes back without them if they do not go with it. */
static struct config *with_set_values(struct configuration *configuration, struct config *config) {
	const set_key *keys = configuration->set_keys.data;
	int count = (int)(configuration->set_keys.size / sizeof *keys);
	if (count == 0) {
		return config;
	}
	struct config_error error;
	struct assignment *assignments = allocate((size_t)count * sizeof *assignments);
	int kept = 0;
	for (int i = 0; i < count; i++) {
		assignments[kept].key = keys[i];
		config_get(
			configuration->current, keys[i], copy_value, (void *)&assignments[kept].value, &error);
		kept += assignments[kept].value ? 1 : 0;
	}
	struct config *changed = config_with_all(config, assignments, kept, &error);
	for (int i = 0; i < kept; i++) {
		free((char *)assignments[i].value);
	}
	free(assignments);
	if (!changed) {
		say("dropped what was set while running: %s", error.text);
		return config;
	}
	config_destroy(config);
	return changed;
}

/* Someone with only the tablet cannot mend their file, so the game goes on without it. */
static struct config *load_game(struct configuration *configuration, const struct knowledge *known,
	struct config_error *error) {
	struct config_sources sources = knowledge_sources(known, &configuration->sources);
	struct config_error player_error;
	struct config *whole = config_for_other_game(configuration->current, &sources, &player_error);
	sources.game = NULL;
	struct config *config =
		whole ? whole : config_for_other_game(configuration->current, &sources, error);
	configuration->is_without_player = config && !whole;
	if (configuration->is_without_player) {
		say("%s", player_error.text);
	}
	return config;
}

static struct config *load_what_loads(
	struct configuration *configuration, struct knowledge *known) {
	struct config_error error;
	struct config *config = load_game(configuration, known, &error);
	if (!config && known->state == MATCH_FOUND) {
		known->state = MATCH_FAILED;
		known->error = error;
		say("the profile %s is not in use: %s", known->match.profile, error.text);
		config = load_game(configuration, known, &error);
	}
	if (!config) {
		say("the settings stay as they were: %s", error.text);
	}
	return config;
}

static bool read_the_same(const struct config_sources *a, const struct config_sources *b) {
	char paths[2][PATH_MAX];
	return strcmp(a->matched ? a->matched : "", b->matched ? b->matched : "") == 0 &&
		strcmp(config_find_player_file(a, paths[0]) ? paths[0] : "",
			config_find_player_file(b, paths[1]) ? paths[1] : "") == 0;
}

static void take_up(struct configuration *configuration, struct knowledge *known) {
	struct config_sources sources = knowledge_sources(known, &configuration->sources);
	struct config *config = read_the_same(&sources, &configuration->sources)
		? NULL
		: load_what_loads(configuration, known);
	know(configuration, known);
	configuration_adopt(configuration, config ? with_set_values(configuration, config) : NULL);
}

static void save_if_due(struct configuration *configuration) {
	struct config_error error;
	if (configuration->has_unsaved && !configuration_save(configuration, &error)) {
		say("still not saved: %s", error.text);
	}
}

void configuration_follow_window(
	struct configuration *configuration, const char *executable, const char *window_class) {
	struct knowledge known = configuration->known;
	if (!knowledge_add_window(&known, executable, window_class)) {
		return;
	}
	bool had_missed_launch = configuration_missed_launch(configuration);
	save_if_due(configuration);
	take_up(configuration, &known);
	if (configuration_missed_launch(configuration) && !had_missed_launch) {
		say("the game was recognised too late for [launch]; start it with --profile %s",
			known.match.profile);
	}
}

bool configuration_knows_game(const struct configuration *configuration) {
	char path[PATH_MAX];
	return configuration->current->profile[0] ||
		config_find_player_file(&configuration->sources, path);
}

bool configuration_missed_launch(const struct configuration *configuration) {
	const char *matched = configuration->sources.matched;
	const struct settings *settings = &configuration->current->settings;
	return matched && strcmp(matched, configuration->started_profile) != 0 &&
		(settings->launch.environment[0] || settings->launch.arguments[0]);
}

/* Life */

void configuration_init(struct configuration *configuration, struct config *config,
	const struct config_sources *sources, char *const *argv) {
	*configuration = (struct configuration){.current = config, .sources = *sources};
	wl_signal_init(&configuration->changed);
	configuration->sources.must_not_wait = true;
	warn(config, NULL);
	struct knowledge known = {.identity.argv = argv};
	knowledge_begin(&known, sources_can_be_reread(sources) ? config : NULL);
	take_up(configuration, &known);
	if (known.state == MATCH_FOUND) {
		configuration->launch_word = known.match.word;
		memcpy(configuration->started_profile, known.match.profile, GAME_NAME_MAX);
	}
}

void configuration_finish(struct configuration *configuration) {
	save_if_due(configuration);
	forget_earlier(configuration);
	config_destroy(configuration->current);
	wl_array_release(&configuration->set_keys);
	free(configuration->chosen_profile);
}

/* The files may now name a profile, switch matching off, or hold a new profile for the game. */
static bool know_afresh(
	struct knowledge *known, struct config_sources sources, struct config_error *error) {
	sources.matched = sources.game = NULL;
	bool can_reread = sources_can_be_reread(&sources);
	struct config *unmatched = can_reread ? config_read_unchecked(&sources, error) : NULL;
	bool is_read = unmatched || !can_reread;
	knowledge_begin(known, unmatched);
	config_destroy(unmatched);
	return is_read;
}

bool configuration_reload(
	struct configuration *configuration, const char *profile, struct config_error *error) {
	struct config_sources sources = configuration->sources;
	sources.profile = profile ? profile : sources.profile;
	sources.previous = configuration->current;
	struct knowledge known = configuration->known;
	if (!know_afresh(&known, sources, error)) {
		return false;
	}
	sources = knowledge_sources(&known, &sources);
	struct config *config = profile ? config_with_profile(configuration->current, &sources, error)
									: config_load(&sources, error);
	if (!config) {
		return false;
	}
	if (profile) {
		free(configuration->chosen_profile);
		configuration->sources.profile = configuration->chosen_profile = strdup(profile);
	}
	know(configuration, &known);
	configuration->set_keys.size = 0;
	return configuration_adopt(configuration, config);
}

/* The player's changes */

static bool save_since(
	struct configuration *configuration, const struct config *before, struct config_error *error) {
	bool saved = player_save(&configuration->sources, configuration->has_unsaved ? NULL : before,
		configuration->current, error);
	configuration->has_unsaved = !saved;
	malloc_trim(0);
	return saved;
}

bool configuration_save(struct configuration *configuration, struct config_error *error) {
	bool saved = save_since(configuration, NULL, error);
	configuration->set_keys.size = saved ? 0 : configuration->set_keys.size;
	return saved;
}

bool configuration_change(
	struct configuration *configuration, struct config *config, struct config_error *error) {
	struct config **earlier = configuration->earlier;
	if (configuration->earlier_count == UNDO_STEPS_MAX) {
		config_destroy(earlier[0]);
		configuration->earlier_count--;
		for (int i = 0; i < configuration->earlier_count; i++) {
			earlier[i] = earlier[i + 1];
		}
	}
	struct config *before = apply(configuration, config);
	earlier[configuration->earlier_count++] = before;
	return save_since(configuration, before, error);
}

bool configuration_undo(struct configuration *configuration, struct config_error *error) {
	struct config *undone =
		apply(configuration, configuration->earlier[--configuration->earlier_count]);
	bool saved = save_since(configuration, undone, error);
	config_destroy(undone);
	return saved;
}
