/* Finds INI files and feeds them to inih. */
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "config/draft.h"
#include "config/value.h"

enum { INCLUDE_DEPTH_MAX = 8, INCLUDES_MAX = 64, FOLDERS_MAX = 16 };

struct reader {
	struct draft *draft;
	const char *path;
	int depth;
	const char *next, *end;
	int line;
	int failed_line; // 0 while all is well
};

static bool read_profile(struct draft *draft, const char *name, const struct reader *includer);

/* Lines */

/* Hands inih each line unindented, or it would take it for the rest of the value above. */
static char *next_line(char *line, int size, void *data) {
	struct reader *reader = data;
	if (reader->failed_line || reader->next >= reader->end) {
		return NULL;
	}
	reader->line++;
	const char *start = reader->next + strspn(reader->next, " \t");
	const char *stop = start + strcspn(start, "\r\n");
	reader->next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
	int length = *start == '#' || *start == ';' ? 0 : (int)(stop - start);
	while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t')) {
		length--;
	}
	struct config_error *error = reader->draft->error;
	if (*stop == '\0' && stop < reader->end) {
		config_fail(error, "%s:%d: found a NUL byte; expected UTF-8 text, not UTF-16 or binary",
			reader->path, reader->line);
	} else if (length > size - 3) {
		config_fail(error, "%s:%d: the line is too long; expected at most %d bytes", reader->path,
			reader->line, size - 3);
	} else {
		snprintf(line, (size_t)size, "%.*s\n", length, start);
		return line;
	}
	reader->failed_line = reader->line;
	return NULL;
}

static bool assign(struct reader *reader, const char *header, const char *name, const char *value) {
	struct config_error *error = reader->draft->error;
	char place[PATH_MAX + 16];
	snprintf(place, sizeof place, "%s:%d", reader->path, reader->line);
	char buffer[INI_MAX_LINE];
	snprintf(buffer, sizeof buffer, "%s", header);
	char *entry_name = trim(buffer);
	const char *section = strsep(&entry_name, " \t");
	if (!section[0]) {
		return config_fail(error, "%s: %s: expected a [section] line before it", place, name);
	}
	if (strcasecmp(section, "profile") == 0) {
		if (strcasecmp(name, "include") != 0) {
			return config_fail(
				error, "%s: profile.%s: unknown key; the nearest is profile.include", place, name);
		}
		snprintf(buffer, sizeof buffer, "%s", value);
		return read_profile(reader->draft, unquote(trim(cut_comment(buffer))), reader);
	}
	char key[3 * INI_MAX_LINE];
	snprintf(key, sizeof key, "%s%s%s.%s", section, entry_name ? "." : "",
		entry_name ? trim(entry_name) : "", name);
	return draft_set(reader->draft, place, key, value);
}

static int handle_entry(void *data, const char *section, const char *name, const char *value) {
	struct reader *reader = data;
	if (!assign(reader, section, name, value)) {
		reader->failed_line = reader->line;
	}
	return !reader->failed_line;
}

/* Files */

/* Returns the NUL-terminated contents for the caller to free, or NULL. */
static char *load(const char *path, size_t *size, struct config_error *error) {
	// Not blocking on open, so that a FIFO with no writer cannot hang a running kiosk.
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	FILE *file = fd >= 0 && fcntl(fd, F_SETFL, 0) == 0 ? fdopen(fd, "r") : NULL;
	char *text = file ? calloc(CONFIG_FILE_MAX_BYTES + 2, 1) : NULL;
	*size = text ? fread(text, 1, CONFIG_FILE_MAX_BYTES + 1, file) : 0;
	bool valid = text && !ferror(file);
	if (!valid) {
		config_fail(error, "%s: cannot read: %s", path, strerror(errno));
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

static bool read_file(struct draft *draft, const char *path, int depth) {
	size_t size = 0;
	char *text = load(path, &size, draft->error);
	if (!text) {
		return false;
	}
	struct reader reader = {draft, path, depth, .next = text, .end = text + size};
	int bad_line = ini_parse_stream(next_line, &reader, handle_entry, &reader);
	free(text);
	if (bad_line && bad_line != reader.failed_line) {
		return config_fail(
			draft->error, "%s:%d: expected [section], key = value, or a # comment", path, bad_line);
	}
	return !reader.failed_line;
}

bool draft_read_file(struct draft *draft, const char *path) {
	return read_file(draft, path, 0);
}

/* Places */

struct folders {
	int count;
	char paths[FOLDERS_MAX][PATH_MAX / 4];
};

static void add_folder(
	struct folders *folders, const char *base, size_t length, const char *below) {
	if (folders->count < FOLDERS_MAX && base[0] == '/') {
		snprintf(folders->paths[folders->count++], sizeof *folders->paths, "%.*s%s", (int)length,
			base, below);
	}
}

/* The XDG configuration folders, most important first. */
static void add_config_folders(struct folders *folders) {
	const char *user = getenv("XDG_CONFIG_HOME");
	const char *home = getenv("HOME");
	if (user && user[0]) {
		add_folder(folders, user, strlen(user), "/tapbooth");
	} else if (home) {
		add_folder(folders, home, strlen(home), "/.config/tapbooth");
	}
	const char *system = getenv("XDG_CONFIG_DIRS");
	for (system = system && system[0] ? system : "/etc/xdg"; *system;) {
		size_t length = strcspn(system, ":");
		add_folder(folders, system, length, "/tapbooth");
		system += length + (system[length] == ':');
	}
}

bool draft_read_standard_files(struct draft *draft) {
	struct folders folders = {0};
	add_config_folders(&folders);
	for (int i = folders.count - 1; i >= 0; i--) {
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%s/tapbooth.ini", folders.paths[i]);
		if (access(path, F_OK) == 0 && !read_file(draft, path, 0)) {
			return false;
		}
	}
	return true;
}

static bool find_profile(const char *name, char path[PATH_MAX]) {
	struct folders folders = {0};
	add_config_folders(&folders);
	// The build folder keeps the profiles beside the program.
	char program[PATH_MAX] = "";
	const char *slash =
		readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
	if (slash) {
		add_folder(&folders, program, (size_t)(slash - program), "");
	}
	add_folder(&folders, TAPBOOTH_DATA_DIR, strlen(TAPBOOTH_DATA_DIR), "");
	for (int i = 0; i < folders.count; i++) {
		snprintf(path, PATH_MAX, "%s/profiles/%s.ini", folders.paths[i], name);
		if (access(path, F_OK) == 0) {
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
	bool found = true;
	if (depth > INCLUDE_DEPTH_MAX || ++draft->profile_count > INCLUDES_MAX) {
		found = config_fail(draft->error,
			"expected at most %d includes, %d deep; does a file include itself?", INCLUDES_MAX,
			INCLUDE_DEPTH_MAX);
	} else if (is_path(name)) {
		const char *folder_end = includer && name[0] != '/' ? strrchr(includer->path, '/') : NULL;
		snprintf(path, sizeof path, "%.*s%s",
			folder_end ? (int)(folder_end + 1 - includer->path) : 0,
			folder_end ? includer->path : "", name);
		found = access(path, F_OK) == 0 ||
			config_fail(draft->error, "%s: cannot read: %s", path, strerror(errno));
	} else if (!find_profile(name, path)) {
		found = config_fail(draft->error,
			"no profile \"%.100s\"; expected a file's path, or a name from " TAPBOOTH_DATA_DIR
			"/profiles or ~/.config/tapbooth/profiles",
			name);
	}
	if (!found) {
		return includer &&
			config_blame(draft->error, "%s:%d: profile.include", includer->path, includer->line);
	}
	bool valid = read_file(draft, path, depth);
	// Afterwards, so that it wins over those that it includes.
	snprintf(draft->config->profile, sizeof draft->config->profile, "%s", name);
	return valid;
}

bool draft_read_profile(struct draft *draft, const char *name) {
	return read_profile(draft, name, NULL);
}
