#include "ctl/share.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/config.h"
#include "config/value.h"
#include "ctl/imports.h"
#include "ipc/wire/json.h"
#include "storage/command.h"
#include "storage/file.h"
#include "storage/folders.h"
#include "storage/rewrite.h"
#include "util/text.h"

/* The menu is the way out of a bad profile, and the kind is the player's to choose. */
static bool is_shareable(const struct section *section, const struct setting *setting) {
	return !section->machine && !setting->machine && strcmp(section->name, "menu") != 0 &&
		strcmp(section->name, "play") != 0 && strcmp(section->name, "fit") != 0;
}

/* Free the result. */
static struct file_text compose(const char *match_lines, const struct layer *layer) {
	struct file_text start = {0};
	int size = asprintf(&start.bytes, "[match]\n%s", match_lines);
	if (size < 0) {
		abort();
	}
	start.size = (size_t)size;
	struct file_text text = rewrite(start, layer, NULL);
	free(start.bytes);
	return text;
}

/* Exporting */

/* The first key of a named section never is, since the section counts by existing. */
static bool is_default(const struct layer_entry *entry) {
	_Alignas(max_align_t) char preset[VALUE_TEXT_MAX] = "";
	struct config_error unused;
	return !(entry->name[0] && entry->setting == entry->section->settings) &&
		value_parse(entry->setting, entry->setting->preset, preset, &unused) &&
		memcmp(preset, entry->value, entry->setting->size) == 0;
}

static struct layer *layer_of_reply(const json_object *reply) {
	struct layer *layer = NULL;
	struct json_object_iter each;
	json_object_object_foreachC (json_object_object_get(reply, "settings"), each) {
		char value[VALUE_TEXT_MAX];
		struct config_error unused;
		snprintf(value, sizeof value, "%s", json_object_get_string(each.val));
		value_quote(value);
		if (strcmp(get_text(json_object_object_get(reply, "layers"), each.key), "tried") != 0) {
			layer_put(&layer, each.key, value, (struct place){0}, &unused);
		}
	}
	return layer;
}

static void share_export(const json_object *status, const json_object *settings, FILE *stream) {
	struct layer *all = layer_of_reply(settings);
	struct layer *layer = NULL;
	for_each_entry (entry, all) {
		if (is_shareable(entry->section, entry->setting) && !is_default(entry)) {
			layer_add(&layer, entry);
			// In a file, a threshold alone would turn slips off.
			if (entry_is_threshold(entry) && layer_find(all, "touch.slip")) {
				layer_add(&layer, layer_find(all, "touch.slip"));
			}
		}
	}
	char name[GAME_NAME_MAX];
	snprintf(name, sizeof name, "%s", get_text(json_object_object_get(status, "game"), "name"));
	make_printable(name);
	char match_line[sizeof name + 16];
	snprintf(match_line, sizeof match_line, "game = \"%s\"\n", name);
	struct file_text text = compose(match_line, layer);
	fwrite(text.bytes, 1, text.size, stream);
	free(text.bytes);
	layer_drop(&layer);
	layer_drop(&all);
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
			struct reading reading = {.error = &unused};
			read_file(&reading, paths.gl_pathv[j]);
			const struct layer_entry *its = layer_find(reading.layer, key);
			is_found = its && strcmp(its->value, value) == 0;
			layer_drop(&reading.layer);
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
	if (address.setting->type == VALUE_COMMAND) {
		return line->value[0] && !is_shipped_value(address.key, line->value)
			? "it could run a program"
			: NULL;
	}
	return is_shareable(address.section, address.setting) ? NULL
														  : "it is for this machine's owner to say";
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

static bool install(const char *path, const char *match_lines, struct layer *layer,
	char installed[PATH_MAX], struct config_error *error) {
	struct config *config =
		config_resolve(&(struct layers){.at[LAYER_PROFILE] = layer}, NULL, error);
	bool resolves = config != NULL;
	config_destroy(config);
	if (!resolves) {
		return false;
	}
	if (!match_lines[0]) {
		return config_fail(
			error, "%.600s: expected a [match] section, to say which game it is for", path);
	}
	struct file_text text = compose(match_lines, layer);
	bool is_installed = imports_add(base_name(path), text, installed, error);
	free(text.bytes);
	return is_installed;
}

/* Each line that is left out is added to the JSON array `left_out`. */
static bool share_import(
	const char *path, char installed[PATH_MAX], json_object *left_out, struct config_error *error) {
	bool is_stdin = strcmp(path, "-") == 0;
	struct file_text match_lines = {0};
	struct importer importer = {.reading = {.error = error},
		.path = is_stdin ? "stdin" : path,
		.left_out = left_out,
		.match_lines = open_memstream(&match_lines.bytes, &match_lines.size)};
	if (!importer.match_lines) {
		abort();
	}
	struct file_text text = ini_load(is_stdin ? "/dev/stdin" : path, true, error);
	bool is_read = text.bytes && ini_each(text, import_line, &importer);
	fclose(importer.match_lines);
	// What it includes by name is the user's own or shipped, but may describe a machine too.
	struct layer *layer = NULL;
	for_each_entry (entry, importer.reading.layer) {
		if (is_shareable(entry->section, entry->setting)) {
			layer_add(&layer, entry);
		}
	}
	bool is_installed =
		is_read && install(importer.path, match_lines.bytes, layer, installed, error);
	free(text.bytes);
	free(match_lines.bytes);
	layer_drop(&layer);
	layer_drop(&importer.reading.layer);
	return is_installed;
}

/* The commands */

enum outcome export_profile(struct session *session, FILE *stream) {
	json_object *status = NULL;
	json_object *settings = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	outcome = outcome ? outcome : session_request(session, "get", &settings);
	if (!outcome) {
		share_export(status, settings, stream);
		outcome = fflush(stream) == 0 ? OUTCOME_OK : complain("cannot write the profile");
	}
	json_object_put(status);
	json_object_put(settings);
	return outcome;
}

enum outcome import_profile(const char *path, enum style style) {
	char installed[PATH_MAX];
	struct config_error error;
	json_object *left_out = json_object_new_array();
	if (!share_import(path, installed, left_out, &error)) {
		json_object_put(left_out);
		return complain("%s", error.text);
	}
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", true);
	put_text(reply, "path", installed);
	json_object *lines = put(reply, "left_out", json_object_new_array());
	for (size_t i = 0; i < json_object_array_length(left_out); i++) {
		json_object_array_add(
			lines, json_text(json_object_get_string(json_object_array_get_idx(left_out, i))));
	}
	print_message(style, reply);
	json_object_put(reply);
	json_object_put(left_out);
	return OUTCOME_OK;
}
