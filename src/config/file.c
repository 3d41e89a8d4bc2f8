/* Finds INI files and feeds them to inih. */
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/draft.h"
#include "config/value.h"

enum { INCLUDE_DEPTH_MAX = 8 };

struct reader {
	struct draft *draft;
	struct place place;
	int depth;
	char *next, *end;
	char *whole_line;
	int failed_line; // 0 while all is well
};

static bool read_profile(struct draft *draft, const char *name, const struct reader *includer);

/* Lines */

/*
 * Hands inih each line unindented, or it would take it for the rest of the value above. Its buffer
 * holds only the start of a long line, so values are taken from `whole_line`.
 */
static char *next_line(char *line, int size, void *data) {
	struct reader *reader = data;
	if (reader->failed_line || reader->next >= reader->end) {
		return NULL;
	}
	struct place *place = &reader->place;
	place->line++;
	char *start = reader->next + strspn(reader->next, " \t\f\v");
	char *stop = start + strcspn(start, "\r\n");
	reader->next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
	bool binary = *stop == '\0' && stop < reader->end;
	*stop = '\0';
	start = reader->whole_line = trim(start);
	size_t length = *start == '#' || *start == ';' ? 0 : strlen(start);
	struct config_error *error = reader->draft->error;
	if (binary) {
		config_fail(error, "%s:%d: found a NUL byte; expected UTF-8 text, not UTF-16 or binary",
			place->source, place->line);
	} else if (length > CONFIG_LINE_MAX_BYTES) {
		config_fail(error, "%s:%d: the line is too long; expected at most %d bytes", place->source,
			place->line, CONFIG_LINE_MAX_BYTES);
	} else {
		size_t room = (size_t)size - 3;
		memcpy(mempcpy(line, start, length < room ? length : room), "\n", 2);
		return line;
	}
	reader->failed_line = place->line;
	return NULL;
}

static char *line_value(const struct reader *reader) {
	char *value = reader->whole_line + strcspn(reader->whole_line, "=:") + 1;
	return trim(closing_quote(value) ? value : cut_comment(value, ';'));
}

/* Returns the section's name, and leaves what follows it, if anything, in `entry_name`. */
static const char *split_header(const char *header, char buffer[FIELD_KEY_MAX], char **entry_name) {
	*(char *)mempcpy(buffer, header, strnlen(header, FIELD_KEY_MAX - 1)) = '\0';
	*entry_name = trim(buffer);
	return strsep(entry_name, " \t");
}

static bool read_match_key(const char *name, enum clue_kind *kind) {
	*kind = strcasecmp(name, clue_kind_names[CLUE_EXECUTABLE]) == 0 ? CLUE_EXECUTABLE : CLUE_CLASS;
	return strcasecmp(name, clue_kind_names[*kind]) == 0 || strcasecmp(name, "app_id") == 0;
}

static bool assign(struct reader *reader, const char *header, const char *name) {
	struct config_error *error = reader->draft->error;
	struct place place = reader->place;
	char *value = line_value(reader);
	char buffer[FIELD_KEY_MAX];
	char *entry_name = NULL;
	const char *section = split_header(header, buffer, &entry_name);
	if (!section[0]) {
		return config_fail(error, "%s:%d: %.200s: expected a [section] line before it",
			place.source, place.line, name);
	}
	if (strcasecmp(section, "profile") == 0) {
		return strcasecmp(name, "include") == 0
			? read_profile(reader->draft, bare_value(value), reader)
			: config_fail(error,
				  "%s:%d: profile.%.200s: unknown key; the nearest is profile.include",
				  place.source, place.line, name);
	}
	if (strcasecmp(section, "match") == 0) {
		// It chooses the file and sets nothing, so an include does not pass it on.
		enum clue_kind unused;
		return read_match_key(name, &unused) ||
			config_fail(error,
				"%s:%d: match.%.200s: unknown key; expected executable, class or app_id",
				place.source, place.line, name);
	}
	char key[sizeof buffer + CONFIG_LINE_MAX_BYTES];
	char *end = stpcpy(stpcpy(key, section), ".");
	if (entry_name) {
		end = stpcpy(stpcpy(end, trim(entry_name)), ".");
	}
	stpcpy(end, name);
	return draft_set(reader->draft, place, key, value);
}

static int handle_entry(void *data, const char *section, const char *name, const char *value) {
	struct reader *reader = data;
	if (!assign(reader, section, name)) {
		reader->failed_line = reader->place.line;
	}
	return !reader->failed_line;
}

/* Files */

/* Returns the NUL-terminated contents for the caller to free, or NULL. */
static char *load(const struct draft *draft, const char *path, size_t *size) {
	struct config_error *error = draft->error;
	// Opening never waits, or a FIFO with no writer would hang.
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	bool ready = fd >= 0 && (draft->must_not_wait || fcntl(fd, F_SETFL, 0) == 0);
	FILE *file = ready ? fdopen(fd, "r") : NULL;
	char *text = file ? calloc(CONFIG_FILE_MAX_BYTES + 2, 1) : NULL;
	*size = text ? fread(text, 1, CONFIG_FILE_MAX_BYTES + 1, file) : 0;
	bool valid = text && !ferror(file);
	if (!valid) {
		config_fail(error, "%s: cannot read: %s", path,
			errno == EAGAIN ? "its writer has not finished" : strerror(errno));
	} else if (*size > CONFIG_FILE_MAX_BYTES) {
		valid = config_fail(error, "%s: the file is too large; expected at most 1 MiB", path);
	}
	if (file) {
		fclose(file);
	} else if (fd >= 0) {
		close(fd);
	}
	if (!valid) {
		free(text);
		return NULL;
	}
	return text;
}

static bool read_file(struct draft *draft, const char *path, int depth, bool shipped) {
	char *source = draft->paths[draft->path_count++] = strdup(path);
	if (!source) {
		return config_fail(draft->error, "out of memory");
	}
	size_t size = 0;
	char *text = load(draft, path, &size);
	if (!text) {
		return false;
	}
	struct reader reader = {.draft = draft,
		.place = {.source = source, .shipped = shipped},
		.depth = depth,
		.next = text,
		.end = text + size};
	int bad_line = ini_parse_stream(next_line, &reader, handle_entry, &reader);
	free(text);
	if (bad_line && bad_line != reader.failed_line) {
		return config_fail(
			draft->error, "%s:%d: expected [section], key = value, or a # comment", path, bad_line);
	}
	return !reader.failed_line;
}

bool draft_read_file(struct draft *draft, const char *path) {
	return read_file(draft, path, 0, false);
}

/* [match] alone */

struct skimmer {
	struct reader reader; // first, for next_line()
	match_visitor *visit;
	void *data;
};

static int skim_entry(void *data, const char *header, const char *name, const char *value) {
	struct skimmer *skimmer = data;
	char buffer[FIELD_KEY_MAX];
	char *entry_name = NULL;
	enum clue_kind kind;
	if (strcasecmp(split_header(header, buffer, &entry_name), "match") == 0 &&
		read_match_key(name, &kind)) {
		skimmer->visit(skimmer->data, kind, bare_value(line_value(&skimmer->reader)));
	}
	return true;
}

void file_each_match_line(const char *path, match_visitor *visit, void *data) {
	struct config_error unused;
	struct draft draft = {.error = &unused, .must_not_wait = true};
	struct stat status;
	size_t size = 0;
	// Reading a pipe would take its text from whoever it is meant for.
	char *text =
		stat(path, &status) == 0 && S_ISREG(status.st_mode) ? load(&draft, path, &size) : NULL;
	if (text && strcasestr(text, "match")) {
		struct skimmer skimmer = {
			.reader = {.draft = &draft, .place.source = path, .next = text, .end = text + size},
			.visit = visit,
			.data = data};
		ini_parse_stream(next_line, &skimmer, skim_entry, &skimmer);
	}
	free(text);
}

/* Where files are looked for */

bool draft_read_standard_files(struct draft *draft) {
	struct folders folders;
	folders_list(&folders);
	for (int i = folders.first_shipped - 1; i >= 0; i--) {
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%s/tapbooth.ini", folders.paths[i]);
		if (access(path, F_OK) == 0 && !draft_read_file(draft, path)) {
			return false;
		}
	}
	return true;
}

bool config_player_path(const char *game, char path[PATH_MAX]) {
	const char *slash = strrchr(game, '/');
	const char *name = slash ? slash + 1 : game;
	const char *state = getenv("XDG_STATE_HOME");
	bool has_state = state && state[0] == '/';
	const char *base = has_state ? state : getenv("HOME");
	return base && name[0] &&
		snprintf(path, PATH_MAX, "%s%s/tapbooth/games/%s.ini", base,
			has_state ? "" : "/.local/state", name) < PATH_MAX;
}

bool config_find_player_file(const struct config_sources *sources, char path[PATH_MAX]) {
	const char *const names[] = {sources->game, sources->kin[0], sources->kin[1]};
	for (size_t i = 0; i < sizeof names / sizeof *names && names[i]; i++) {
		if (config_player_path(names[i], path) && access(path, F_OK) == 0) {
			return true;
		}
	}
	return false;
}

bool draft_read_player_file(struct draft *draft, const struct config_sources *sources) {
	char path[PATH_MAX];
	return !config_find_player_file(sources, path) || draft_read_file(draft, path);
}

static bool find_profile(const char *name, char path[PATH_MAX], bool *shipped) {
	struct folders folders;
	folders_list(&folders);
	for (int i = 0; i < folders.count; i++) {
		snprintf(path, PATH_MAX, "%s/profiles/%s.ini", folders.paths[i], name);
		if (access(path, F_OK) == 0) {
			*shipped = i >= folders.first_shipped;
			return true;
		}
	}
	return false;
}

static bool is_path(const char *name) {
	const char *dot = strrchr(name, '.');
	return strchr(name, '/') || (dot && strcasecmp(dot, ".ini") == 0);
}

static bool read_profile(struct draft *draft, const char *name, const struct reader *includer) {
	char path[PATH_MAX];
	int depth = includer ? includer->depth + 1 : 0;
	const char *from = includer ? includer->place.source : "";
	bool found = true;
	bool shipped = false;
	if (depth > INCLUDE_DEPTH_MAX || (includer && ++draft->include_count > INCLUDES_MAX)) {
		found = config_fail(draft->error,
			"expected at most %d includes, %d deep; does a file include itself?", INCLUDES_MAX,
			INCLUDE_DEPTH_MAX);
	} else if (is_path(name)) {
		const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
		snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);
		found = access(path, F_OK) == 0 ||
			config_fail(draft->error, "%.300s: cannot read: %s", path, strerror(errno));
	} else if (!find_profile(name, path, &shipped)) {
		found = config_fail(draft->error,
			"no profile \"%.100s\"; expected a file's path, or a name from " TAPBOOTH_DATA_DIR
			"/profiles or ~/.config/tapbooth/profiles",
			name);
	}
	if (!found) {
		return includer &&
			config_blame(draft->error, "%s:%d: profile.include", from, includer->place.line);
	}
	bool valid = read_file(draft, path, depth, shipped);
	// Named after reading, to replace the names of the profiles that it includes.
	snprintf(draft->config->profile, sizeof draft->config->profile, "%s", name);
	return valid;
}

bool draft_read_profile(struct draft *draft, const char *name) {
	return read_profile(draft, name, NULL);
}
