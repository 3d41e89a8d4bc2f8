/* A configuration while it is being put together, remembering where each value came from. */
#pragma once

#include "config/table.h"

struct origin;

struct draft {
	struct config *config;
	struct config_error *error;
	struct origin *origins; // newest first
	int profile_count;
};

/* `place` is "file:line" or an option, and may be NULL. All return false on failure. */
bool draft_set(struct draft *draft, const char *place, const char *key, const char *value);
bool draft_has_origin(const struct draft *draft, const void *value);
/* Says, before the error, where the newest of the values within `size` bytes was set. */
bool draft_blame(const struct draft *draft, const void *values, size_t size);

/* Reads the system and user files that exist. */
bool draft_read_standard_files(struct draft *draft);
bool draft_read_file(struct draft *draft, const char *path);
bool draft_read_profile(struct draft *draft, const char *name);

/* Turns key names into codes, and checks what no single value can show. */
bool draft_check(struct draft *draft);
/* Checks that the controls fit a screen. */
bool draft_check_layout(struct draft *draft);
