/* Reads files of settings, and those that they include, into a layer. */
#pragma once

#include "config/layer.h"
#include "storage/identity.h"
#include "storage/ini.h"

enum { INCLUDES_MAX = 64, COMPLAINTS_MAX = 20, PROFILE_NAME_MAX = 256 };

/* The lines that are not in use, and why. */
struct complaints {
	int count;
	struct config_error items[COMPLAINTS_MAX];
};

struct reading {
	struct layer *layer; // that it adds to; the caller drops it
	struct config_error *error;
	bool is_for_desktop; // so it passes over what follows profile.only = kiosk
	bool may_wait;       // for a pipe's writer
	bool is_stored;      // it reads the player's file or the learnt one
	// In a kiosk the game can write the stored files and the user's, so they must not rule it.
	bool is_guarded;
	struct complaints *complaints; // for the bad lines of those files, which are passed over
	int include_count;
	char profile[PROFILE_NAME_MAX]; // the last one read, as it was named; empty for none
};

/* In all of these, false means that the reading's error is filled. */

bool read_file(struct reading *reading, const char *path);
/* By its name or its path. */
bool read_profile(struct reading *reading, const char *name);
/* The system's and then the user's tapbooth.ini, where they exist. */
bool read_standard_files(struct reading *reading);
bool read_ini_line(struct reading *reading, struct place place, const struct ini_line *line);
/* "section.key=value", from the command line. */
bool read_override(struct reading *reading, const char *assignment);

/* Whether there is a tapbooth.ini besides the user's. */
bool has_systems_file(void);
bool path_is_users(const char *path);
/* Whether that names a file, and not a profile to be looked for. */
bool profile_is_path(const char *name);
bool profile_exists(const char *name);
/* Does nothing once the list is full. */
void add_complaint(struct complaints *complaints, const struct config_error *error);

/* Reads the name of a key under [match]. */
bool read_match_key(const char *name, enum clue_kind *kind);

typedef void match_visitor(void *data, enum clue_kind kind, char *names);
/* Visits the lines of a file's [match] section. What is wrong with the file is passed over. */
void file_each_match_line(const char *path, match_visitor *visit, void *data);
