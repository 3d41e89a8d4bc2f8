/* Reads files of settings, and those that they include, into a layer. */
#pragma once

#include "clerk/identity.h"
#include "clerk/ini.h"
#include "config/layers.h"

enum { INCLUDES_MAX = 64 };

struct reading {
	json_object *layer;
	struct config_error *error;
	bool may_wait;  // for a pipe's writer
	bool is_stored; // it reads the player's file or the learnt one
	bool
		is_guarded; // the stored files and the user's are the game's, and must not rule the owner's
	json_object *complaints; // for the bad lines of those, which are passed over
	int include_count;
	char profile[256]; // the last one read, as it was named; empty for none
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
/* Adds an error's text to a JSON array, unless that is long already. */
void add_complaint(json_object *complaints, const struct config_error *error);

typedef void match_visitor(void *data, enum clue_kind kind, char *names);
/* Visits the lines of a file's [match] section. What is wrong with the file is passed over. */
void file_each_match_line(const char *path, match_visitor *visit, void *data);
