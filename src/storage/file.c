#include "storage/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/value.h"
#include "storage/command.h"
#include "storage/folders.h"
#include "storage/ini.h"
#include "util/install.h"

enum { INCLUDE_DEPTH_MAX = 8 };

/* One file of a reading. */
struct reader {
	struct reading *reading;
	struct place place;
	int depth;
	bool skips_rest;
};

static bool include_profile(
	struct reading *reading, const char *name, const struct reader *includer);

void add_complaint(struct complaints *complaints, const struct config_error *error) {
	if (complaints->count < COMPLAINTS_MAX) {
		complaints->items[complaints->count++] = *error;
	}
}

/* Lines */

/* These could take the panel or the menu from the player, or the kiosk from its owner. */
static bool is_owners(
	const struct reading *reading, struct place place, const struct address *address) {
	const char *key = address->key;
	bool is_machines = address->section->machine || address->setting->machine;
	if (reading->is_stored && key_is_in(key, "keyboard")) {
		return false;
	}
	if (place.is_games) {
		return is_machines || key_is_in(key, "menu");
	}
	return reading->is_stored && is_machines && !key_is_in(key, "output") &&
		!key_is_in(key, "touchpad");
}

static bool put_value(
	struct reading *reading, struct place place, const char *key, const char *value) {
	struct address address;
	bool is_known = table_locate(key, &address, reading->error);
	if (is_known && is_owners(reading, place, &address)) {
		config_fail(reading->error, "%s: expected in the owner's tapbooth.ini", address.key);
		return place_blame(place, reading->error);
	}
	if (!layer_put(&reading->layer, key, value, place, reading->error)) {
		return false;
	}
	if (!is_known || address.setting->type != VALUE_COMMAND) {
		return true;
	}
	char words[VALUE_TEXT_MAX];
	entry_text(layer_find(reading->layer, address.key), words);
	command_unquote(words, strcmp(address.key, "game.command") == 0);
	if (!command_check(words, reading->error)) {
		layer_remove(&reading->layer, address.key);
		config_blame(reading->error, "%s", address.key);
		return place_blame(place, reading->error);
	}
	return layer_put(&reading->layer, key, words, place, reading->error);
}

bool read_match_key(const char *name, enum clue_kind *kind) {
	for (*kind = 0; *kind <= CLUE_GAME; ++*kind) {
		if (strcasecmp(name, clue_kind_names[*kind]) == 0) {
			return true;
		}
	}
	*kind = CLUE_CLASS;
	return strcasecmp(name, "app_id") == 0;
}

static bool read_entry(struct reader *reader, const struct ini_line *line) {
	struct config_error *error = reader->reading->error;
	enum clue_kind unused;
	if (!line->section[0]) {
		config_fail(error, "%.200s: expected a [section] line before it", line->name);
	} else if (strcasecmp(line->section, "profile") == 0) {
		if (strcasecmp(line->name, "include") == 0) {
			return include_profile(reader->reading, bare_value(line->value), reader);
		}
		bool is_only = strcasecmp(line->name, "only") == 0;
		if (is_only && strcasecmp(bare_value(line->value), "kiosk") == 0) {
			reader->skips_rest = reader->reading->is_for_desktop;
			return true;
		}
		config_fail(error, "profile.%.200s: %s", line->name,
			is_only ? "expected kiosk" : "unknown key; the nearest is profile.include");
	} else if (strcasecmp(line->section, "match") == 0) {
		// It chooses the file and sets nothing, so an include does not pass it on.
		if (read_match_key(line->name, &unused)) {
			return true;
		}
		config_fail(error, "match.%.200s: unknown key; expected executable, game, class or app_id",
			line->name);
	} else {
		return put_value(reader->reading, reader->place, line->key, line->value);
	}
	return place_blame(reader->place, error);
}

/* After a failure. Someone with only the tablet cannot mend a file, so the game goes on without. */
static bool is_passed_over(const struct reader *reader) {
	const struct reading *reading = reader->reading;
	bool is_passed = reading->is_stored || reader->place.is_games;
	if (is_passed) {
		add_complaint(reading->complaints, reading->error);
	}
	return is_passed;
}

static bool read_line(void *data, const struct ini_line *line) {
	struct reader *reader = data;
	struct reading *reading = reader->reading;
	if (reader->skips_rest) {
		return true;
	}
	reader->place.line = line->number;
	bool valid = line->kind != INI_ENTRY || read_entry(reader, line);
	if (line->kind == INI_DAMAGED) {
		config_fail(reading->error, "%s", line->damage);
		valid = place_blame(reader->place, reading->error);
	}
	return valid || is_passed_over(reader);
}

bool read_ini_line(struct reading *reading, struct place place, const struct ini_line *line) {
	return read_line(&(struct reader){.reading = reading, .place = place}, line);
}

bool read_override(struct reading *reading, const char *assignment) {
	const char *equals = strchr(assignment, '=');
	if (!equals) {
		return config_fail(reading->error, "--set %.200s: expected section.key=value", assignment);
	}
	char key[2 * FIELD_KEY_MAX];
	snprintf(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
	return put_value(reading, (struct place){.source = "--set"}, trim(key), equals + 1);
}

/* Files */

bool path_is_users(const char *path) {
	char folder[PATH_MAX / 4];
	return folders_find_users(folder) && strncmp(path, folder, strlen(folder)) == 0;
}

static bool read_lines(struct reader reader) {
	const struct reading *reading = reader.reading;
	reader.place.is_games |=
		reading->is_guarded && (reading->is_stored || path_is_users(reader.place.source));
	struct file_text text =
		ini_load(reader.place.source, reading->may_wait && !reader.place.is_games, reading->error);
	bool valid = text.bytes ? ini_each(text, read_line, &reader) : is_passed_over(&reader);
	free(text.bytes);
	return valid;
}

bool read_file(struct reading *reading, const char *path) {
	return read_lines((struct reader){.reading = reading, .place.source = path});
}

bool read_standard_files(struct reading *reading) {
	struct folders folders;
	folders_list(&folders);
	for (int i = folders.first_shipped - 1; i >= 0; i--) {
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%s/tapbooth.ini", folders.paths[i]);
		if (access(path, F_OK) == 0 && !read_file(reading, path)) {
			return false;
		}
	}
	return true;
}

bool has_systems_file(void) {
	struct folders folders;
	folders_list(&folders);
	bool has_file = false;
	for (int i = 0; i < folders.first_shipped; i++) {
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%s/tapbooth.ini", folders.paths[i]);
		has_file |= !path_is_users(path) && access(path, F_OK) == 0;
	}
	return has_file;
}

/* Profiles */

static bool find_profile(const char *name, char path[PATH_MAX], bool *is_shipped) {
	struct folders folders;
	folders_list(&folders);
	for (int i = 0; i < folders.count; i++) {
		snprintf(path, PATH_MAX, "%s/profiles/%s.ini", folders.paths[i], name);
		if (access(path, F_OK) == 0) {
			*is_shipped = i >= folders.first_shipped;
			return true;
		}
	}
	return false;
}

bool profile_exists(const char *name) {
	char path[PATH_MAX];
	bool unused;
	return find_profile(name, path, &unused);
}

bool profile_is_path(const char *name) {
	const char *dot = strrchr(name, '.');
	return strchr(name, '/') || (dot && strcasecmp(dot, ".ini") == 0);
}

/* `includer` is NULL for a profile that no file names. */
static bool include_profile(
	struct reading *reading, const char *name, const struct reader *includer) {
	char path[PATH_MAX];
	struct reader reader = {
		.reading = reading, .place.source = path, .depth = includer ? includer->depth + 1 : 0};
	reader.place.is_games = includer && includer->place.is_games;
	const char *from = includer ? includer->place.source : "";
	bool found = true;
	if (reader.depth > INCLUDE_DEPTH_MAX || (includer && ++reading->include_count > INCLUDES_MAX)) {
		found = config_fail(reading->error,
			"expected at most %d includes, %d deep; does a file include itself?", INCLUDES_MAX,
			INCLUDE_DEPTH_MAX);
	} else if (profile_is_path(name)) {
		const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
		snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);
		found = access(path, F_OK) == 0 ||
			config_fail(reading->error, "%.300s: cannot read: %s", path, strerror(errno));
	} else if (!find_profile(name, path, &reader.place.is_shipped)) {
		install_path(TAPBOOTH_DATA_DIR, path);
		found = config_fail(reading->error,
			"no profile \"%.100s\"; expected a file's path, or a name from %.200s/profiles or "
			"~/.config/tapbooth/profiles",
			name, path);
	}
	if (!found) {
		return includer &&
			config_blame(reading->error, "%s:%d: profile.include", from, includer->place.line);
	}
	bool valid = read_lines(reader);
	// Named after reading, to replace the names of the profiles that it includes.
	snprintf(reading->profile, sizeof reading->profile, "%s", name);
	return valid;
}

bool read_profile(struct reading *reading, const char *name) {
	return include_profile(reading, name, NULL);
}

/* [match] alone */

struct skimmer {
	match_visitor *visit;
	void *data;
};

static bool skim_line(void *data, const struct ini_line *line) {
	const struct skimmer *skimmer = data;
	enum clue_kind kind;
	if (line->kind == INI_ENTRY && strcasecmp(line->section, "match") == 0 &&
		read_match_key(line->name, &kind)) {
		skimmer->visit(skimmer->data, kind, bare_value(line->value));
	}
	return true;
}

void file_each_match_line(const char *path, match_visitor *visit, void *data) {
	struct config_error unused;
	struct stat status;
	// Reading a pipe would take its text from whoever it is meant for.
	bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
	struct file_text text = is_file ? ini_load(path, false, &unused) : (struct file_text){0};
	if (text.bytes && strcasestr(text.bytes, "match")) {
		ini_each(text, skim_line, &(struct skimmer){.visit = visit, .data = data});
	}
	free(text.bytes);
}
