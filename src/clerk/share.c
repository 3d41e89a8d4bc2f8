#include "clerk/share.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "clerk/command.h"
#include "clerk/file.h"
#include "clerk/folders.h"
#include "clerk/rewrite.h"
#include "clerk/store.h"
#include "config/value.h"
#include "util/text.h"

static bool is_launch_command(const char *key) {
	struct address address;
	struct config_error unused;
	return table_locate(key, &address, &unused) && address.setting->type == VALUE_COMMAND;
}

/* The menu is the way out of a bad profile, and the kind is the player's to choose. */
static bool is_shareable(const char *key) {
	return !key_is_machines(key) && !key_is_in(key, "menu") && !key_is_in(key, "play") &&
		!key_is_in(key, "fit");
}

/* Free the result. */
static struct text compose(const char *match_lines, const json_object *layer) {
	struct text start = {0};
	int size = asprintf(&start.bytes, "[match]\n%s", match_lines);
	if (size < 0) {
		abort();
	}
	start.size = (size_t)size;
	struct text text = rewrite(start, layer, NULL);
	free(start.bytes);
	return text;
}

/* Exporting */

/* The first key of a named section never is, since the section counts by existing. */
static bool is_default(const json_object *layer, const char *key) {
	struct address address;
	struct config_error unused;
	char preset[VALUE_TEXT_MAX];
	return table_locate(key, &address, &unused) &&
		!(address.entry_name[0] && address.setting == address.section->settings) &&
		value_respell(address.setting, address.setting->preset, preset, &unused) &&
		strcmp(preset, layer_entry(layer, key).value) == 0;
}

void share_export(const json_object *status, const json_object *settings, FILE *stream) {
	json_object *layer = json_object_new_object();
	for_each_key (key, member(settings, "settings")) {
		const char *from = member_text(member(settings, "layers"), key);
		char value[VALUE_TEXT_MAX];
		struct config_error unused;
		snprintf(value, sizeof value, "%s", member_text(member(settings, "settings"), key));
		value_quote(value);
		if (is_shareable(key) && strcmp(from, "tried") != 0 &&
			layer_put(layer, key, value, (struct place){0}, &unused) && is_default(layer, key)) {
			json_object_object_del(layer, key);
		}
	}
	char name[GAME_NAME_MAX];
	snprintf(name, sizeof name, "%s", member_text(member(status, "game"), "name"));
	make_printable(name);
	char match_line[sizeof name + 16];
	snprintf(match_line, sizeof match_line, "game = \"%s\"\n", name);
	struct text text = compose(match_line, layer);
	fwrite(text.bytes, 1, text.size, stream);
	free(text.bytes);
	json_object_put(layer);
}

/* Importing */

struct importer {
	struct reading reading;
	const char *path;
	json_object *left_out;
	FILE *match_lines;
};

/* Such as DOSBox's, which we ship ourselves, and which an exported profile repeats. */
static bool is_shipped_value(const char *key, const char *value) {
	struct folders folders;
	folders_list(&folders);
	bool is_found = false;
	for (int i = folders.first_shipped; i < folders.count; i++) {
		char pattern[PATH_MAX];
		snprintf(pattern, sizeof pattern, "%s/profiles/*.ini", folders.paths[i]);
		glob_t paths = {0};
		glob(pattern, 0, NULL, &paths);
		for (size_t j = 0; j < paths.gl_pathc && !is_found; j++) {
			struct config_error unused;
			struct reading reading = {.layer = json_object_new_object(), .error = &unused};
			read_file(&reading, paths.gl_pathv[j]);
			const char *its = layer_entry(reading.layer, key).value;
			is_found = its && strcmp(its, value) == 0;
			json_object_put(reading.layer);
		}
		globfree(&paths);
	}
	return is_found;
}

/* NULL if it may come in. */
static const char *why_left_out(const struct ini_line *line) {
	struct address address;
	struct config_error unused;
	if (strcasecmp(line->section, "profile") == 0) {
		return profile_is_path(bare_value(line->value)) ? "it would read a file of this machine"
														: NULL;
	}
	if (!table_locate(line->key, &address, &unused)) {
		return NULL;
	}
	if (is_launch_command(address.key)) {
		return line->value[0] && !is_shipped_value(address.key, line->value)
			? "it could run a program"
			: NULL;
	}
	return is_shareable(address.key) ? NULL : "it is for this machine's owner to say";
}

static bool import_line(void *data, const struct ini_line *line) {
	struct importer *importer = data;
	struct place place = {.source = importer->path, .line = line->number};
	const char *why = line->kind == INI_ENTRY ? why_left_out(line) : NULL;
	if (why) {
		struct config_error note;
		config_fail(&note, "%.200s: %s", line->key, why);
		place_blame(place, &note);
		json_object_array_add(importer->left_out, json_object_new_string(note.text));
		return true;
	}
	if (line->kind == INI_ENTRY && strcasecmp(line->section, "match") == 0) {
		fprintf(importer->match_lines, "%s = %s\n", line->name, line->value);
	}
	return read_ini_line(&importer->reading, place, line);
}

static bool install(const char *path, const char *match_lines, json_object *layer,
	char installed[PATH_MAX], struct config_error *error) {
	json_object *layers = layers_new();
	layer_replace(layers, LAYER_PROFILE, json_object_get(layer));
	struct config *config = config_resolve(layers, NULL, error);
	bool resolves = config != NULL;
	config_destroy(config);
	if (!resolves) {
		return false;
	}
	if (!match_lines[0]) {
		return config_fail(
			error, "%.600s: expected a [match] section, to say which game it is for", path);
	}
	char folder[PATH_MAX / 4];
	if (!folders_find_users(folder)) {
		return config_fail(error, "there is no home folder to keep it in");
	}
	// The prefix keeps it from taking the place of a shipped profile, or of the user's own.
	const char *name = base_name(path);
	const char *dot = strrchr(name, '.');
	snprintf(installed, PATH_MAX, "%s/profiles/imported-%.*s.ini", folder,
		(int)(dot ? (size_t)(dot - name) : strlen(name)), name);
	struct text text = compose(match_lines, layer);
	bool is_installed = store_replace(installed, text, error);
	free(text.bytes);
	return is_installed;
}

bool share_import(
	const char *path, char installed[PATH_MAX], json_object *left_out, struct config_error *error) {
	struct text match_lines = {0};
	struct importer importer = {.reading = {.layer = json_object_new_object(), .error = error},
		.path = path,
		.left_out = left_out,
		.match_lines = open_memstream(&match_lines.bytes, &match_lines.size)};
	if (!importer.match_lines) {
		abort();
	}
	struct text text = ini_load(path, true, error);
	bool is_read = text.bytes && ini_each(text, import_line, &importer);
	fclose(importer.match_lines);
	// What it includes by name is the user's own or shipped, but may describe a machine too.
	for_each_key (key, importer.reading.layer) {
		if (!is_shareable(key)) {
			json_object_object_del(importer.reading.layer, key);
		}
	}
	bool is_installed =
		is_read && install(path, match_lines.bytes, importer.reading.layer, installed, error);
	free(text.bytes);
	free(match_lines.bytes);
	json_object_put(importer.reading.layer);
	return is_installed;
}
