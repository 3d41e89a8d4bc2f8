#include "config/player.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/value.h"

// A file that does not start so is someone's own work.
static const char HEADING[] =
	"# Written by tapbooth, which rewrites this file for as long as this line is its first.\n";

/* Choosing what to write */

struct comparison {
	const struct config *before;
	struct config *below;      // the layers under the player's
	struct config *stored;     // those and the player's
	struct config *overridden; // those and the command line's
	FILE *stream;
	char section[FIELD_KEY_MAX]; // the last one written
};

/* An entry that does not exist reads as a new one would. Returns whether it exists. */
static bool read_value(
	const struct config *config, const struct field *like, char text[VALUE_TEXT_MAX]) {
	char key[FIELD_KEY_MAX];
	field_key(like, key);
	struct field field;
	struct config_error unused;
	if (!table_find(&config->settings, key, false, &field, &unused)) {
		snprintf(text, VALUE_TEXT_MAX, "%s", like->setting->preset);
		return false;
	}
	value_format(field.setting, field.value, text);
	return true;
}

/* Commands cannot change while tapbooth runs. */
static bool is_players(const struct field *field) {
	if (field->setting->type == VALUE_COMMAND) {
		return false;
	}
	return strcmp(field->section->name, "keyboard") == 0 ||
		!(field->section->machine || field->setting->machine);
}

static bool is_of_hidden_control(const struct field *field) {
	// An entry starts with its name.
	const void *entry = field->entry_name;
	const struct control_settings *control = entry;
	return strcmp(field->section->name, "control") == 0 && control->hidden;
}

static void write_value(
	struct comparison *comparison, const struct field *field, const char *text) {
	char section[FIELD_KEY_MAX];
	snprintf(section, sizeof section, "%s%s%s", field->section->name, field->entry_name ? " " : "",
		field->entry_name ? field->entry_name : "");
	if (strcmp(section, comparison->section) != 0) {
		fprintf(comparison->stream, "\n[%s]\n", section);
		memcpy(comparison->section, section, sizeof section);
	}
	value_print(comparison->stream, field->setting->key, text);
}

static bool write_difference(void *data, const struct field *field) {
	struct comparison *comparison = data;
	char now[VALUE_TEXT_MAX];
	char before[VALUE_TEXT_MAX];
	char stored[VALUE_TEXT_MAX];
	char below[VALUE_TEXT_MAX];
	char overridden[VALUE_TEXT_MAX];
	value_format(field->setting, field->value, now);
	read_value(comparison->before, field, before);
	read_value(comparison->below, field, below);
	bool is_stored = read_value(comparison->stored, field, stored);
	bool is_players_own = !read_value(comparison->overridden, field, overridden);
	bool has_changed =
		is_players(field) && (strcmp(now, before) != 0 || (is_players_own && !is_stored));
	// A button that the player made and then deleted leaves nothing behind.
	if (is_players_own && is_of_hidden_control(field)) {
		return true;
	}
	if (has_changed ? strcmp(now, overridden) != 0 : strcmp(stored, below) != 0) {
		write_value(comparison, field, has_changed ? now : stored);
	}
	return true;
}

static struct config *read_layers(const struct config_sources *sources, bool with_player,
	bool with_overrides, struct config_error *error) {
	struct config_sources chosen = *sources;
	chosen.game = with_player ? sources->game : NULL;
	chosen.override_count = with_overrides ? sources->override_count : 0;
	return config_read_unchecked(&chosen, error);
}

/* Returns the file's text after its heading, for the caller to free, or NULL. */
static char *compose(const struct config_sources *sources, const struct config *before,
	const struct config *now, struct config_error *error) {
	struct config *whole = before ? NULL : read_layers(sources, true, true, error);
	struct comparison comparison = {.before = before ? before : whole,
		.below = read_layers(sources, false, false, error),
		.stored = read_layers(sources, true, false, error),
		.overridden = read_layers(sources, false, true, error)};
	char *text = NULL;
	size_t size = 0;
	if (comparison.before && comparison.below && comparison.stored && comparison.overridden) {
		comparison.stream = open_memstream(&text, &size);
		if (!comparison.stream) {
			abort();
		}
		table_each(&now->settings, write_difference, &comparison);
		fclose(comparison.stream);
	}
	config_destroy(whole);
	config_destroy(comparison.below);
	config_destroy(comparison.stored);
	config_destroy(comparison.overridden);
	return text;
}

/* The file */

bool player_has_file(const char *game) {
	char path[PATH_MAX];
	return game && config_player_path(game, path) && access(path, F_OK) == 0;
}

static bool is_hand_written(const char *path) {
	struct stat status;
	if (lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
		return false;
	}
	FILE *file = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
	char line[sizeof HEADING] = "";
	bool is_ours = file && fgets(line, sizeof line, file) && strcmp(line, HEADING) == 0;
	if (file) {
		fclose(file);
	}
	return !is_ours;
}

bool make_folders_for(char *path) {
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0 && errno != EEXIST) {
			return false;
		}
		*slash = '/';
	}
	return true;
}

/* A tablet loses its power without warning, and the new name must outlast that. */
static void sync_folder_of(const char *path) {
	char copy[PATH_MAX];
	snprintf(copy, sizeof copy, "%s", path);
	int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
}

/* Returns 0 or an errno. */
static int replace_file(const char *path, const char *text) {
	char draft_path[PATH_MAX + 8];
	snprintf(draft_path, sizeof draft_path, "%s.XXXXXX", path);
	int fd = make_folders_for(draft_path) ? mkostemp(draft_path, O_CLOEXEC) : -1;
	if (fd < 0) {
		return errno;
	}
	int failure = 0;
	if (dprintf(fd, "%s%s", HEADING, text) < 0 || fsync(fd) != 0 || rename(draft_path, path) != 0) {
		failure = errno;
		unlink(draft_path);
	}
	close(fd);
	sync_folder_of(path);
	return failure;
}

bool player_save(const struct config_sources *sources, const struct config *before,
	const struct config *now, struct config_error *error) {
	char path[PATH_MAX];
	if (!sources->game || !config_player_path(sources->game, path)) {
		return config_fail(error, "there is no home folder to save in");
	}
	if (is_hand_written(path)) {
		return config_fail(error, "%.600s: this game's file was written by hand", path);
	}
	char *text = compose(sources, before, now, error);
	if (!text) {
		return false;
	}
	int failure = replace_file(path, text);
	free(text);
	return !failure || config_fail(error, "%.600s: %s", path, strerror(failure));
}

struct config *player_defaults(
	const struct config_sources *sources, const struct config *now, struct config_error *error) {
	struct config_sources without = *sources;
	without.game = NULL;
	struct config *plain = config_read_unchecked(&without, error);
	struct config *kept = plain ? config_with_profile(now, &without, error) : NULL;
	struct config *defaults = NULL;
	if (kept) {
		// The machine's settings have stayed, and of those the keyboard's are the player's too.
		const struct assignment keyboard[] = {
			{.key = "keyboard.layout", .value = plain->settings.keyboard.layout},
			{.key = "keyboard.variant", .value = plain->settings.keyboard.variant},
			{.key = "keyboard.options", .value = plain->settings.keyboard.options}};
		defaults = config_with_all(kept, keyboard, sizeof keyboard / sizeof *keyboard, error);
	}
	config_destroy(plain);
	config_destroy(kept);
	return defaults;
}
