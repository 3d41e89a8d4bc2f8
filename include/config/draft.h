/* A configuration while it is being put together, remembering where each value came from. */
#pragma once

#include "config/folders.h"
#include "config/identity.h"
#include "config/table.h"

enum { INCLUDES_MAX = 64 };

struct place {
	const char *source; // a file, "--set", or NULL for the socket
	int line;           // 0 outside a file
	bool shipped;       // in a profile that comes with tapbooth
};

struct draft {
	struct config *config;
	struct config_error *error;
	bool must_not_wait;
	void *origins; // a tsearch() tree with one node for each value that was set
	int assignment_count, include_count, path_count;
	// What places point to: includes, standard files, both profiles and the player's file.
	char *paths[INCLUDES_MAX + FOLDERS_MAX + 3];
};

/* Here and below, false means that the draft's error is filled. */
bool draft_begin(struct draft *draft, struct config_error *error);
/* Frees the draft. Returns its configuration if `valid`, else NULL. */
struct config *draft_finish(struct draft *draft, bool valid);
bool draft_set(struct draft *draft, struct place place, const char *key, const char *value);
/* Where a value was last set, or NULL for a default. */
const struct place *draft_origin(const struct draft *draft, const void *value);
/* Says, before the error, where the newest of the values within `size` bytes was set. */
bool draft_blame(const struct draft *draft, const void *values, size_t size);

/* These two skip files that do not exist. */
bool draft_read_standard_files(struct draft *draft);
bool draft_read_player_file(struct draft *draft, const struct config_sources *sources);
bool draft_read_file(struct draft *draft, const char *path);
bool draft_read_profile(struct draft *draft, const char *name);

typedef void match_visitor(void *data, enum clue_kind kind, char *names);
/* Visits the lines of a file's [match] section. What is wrong with the file is passed over. */
void file_each_match_line(const char *path, match_visitor *visit, void *data);

/* Turns key names into codes, and checks what no single value can show. */
bool draft_check(struct draft *draft);
/* Checks that the controls fit a screen. */
bool draft_check_layout(struct draft *draft);
