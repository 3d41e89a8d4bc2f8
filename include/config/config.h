/* Settings as users write them: files, profiles, overrides, and the way back to text. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

#include "core/base/settings.h"

struct xkb_keymap;

enum { CONFIG_FILE_MAX_BYTES = 1 << 20, CONFIG_LINE_MAX_BYTES = 8192 };

/* One line for the user: where, what was found and what was expected. */
struct config_error {
	char text[768];
};

/* The layers, lowest first: defaults, `matched`, `file`, `profile`, the player's, `overrides`. */
struct config_sources {
	const char *matched;          // the name of the profile that is for this game, or NULL
	const char *file;             // NULL: the system and user files
	const char *profile;          // a name, a path, or NULL
	const char *const *overrides; // "section.key=value"
	int override_count;
	bool check_layout;  // also refuse controls that do not fit the screen, and any `warning`
	const char *game;   // the executable, whose base name picks the player's file; or NULL
	const char *kin[2]; // likewise, read in turn while `game` has no file; never written
	bool must_not_wait; // fail on a pipe that has more to come
	const struct config *previous; // shares its keymap if the keyboard settings are equal; or NULL
};

/* Checked as a whole and never changed: a new one replaces it, so nothing is half applied. */
struct config {
	struct xkb_keymap *keymap;
	char profile[256];           // the last one read, as it was named; empty for none
	struct config_error warning; // a binding that the mode never fires; empty for none
	// By offset in `settings`: the machine's settings that config_with() has changed.
	bool set_live[offsetof(struct settings, controls)];
	struct settings settings;
};

struct assignment {
	const char *key, *value;
};

/* These return NULL and fill `error` on failure. */
struct config *config_load(const struct config_sources *sources, struct config_error *error);
/* Only stacks the layers: there is no keymap, and keys have names but no codes. */
struct config *config_read_unchecked(
	const struct config_sources *sources, struct config_error *error);
struct config *config_with_all(const struct config *base, const struct assignment *assignments,
	int count, struct config_error *error);
struct config *config_with(
	const struct config *base, const char *key, const char *value, struct config_error *error);
/*
 * As config_load(), but never waits, and keeps the machine's settings of `base`. The profile and
 * the layers above it can replace only those that were not set live.
 */
struct config *config_with_profile(
	const struct config *base, const struct config_sources *sources, struct config_error *error);
/* As config_load(), but keeps those of the machine's settings that were set live in `base`. */
struct config *config_for_other_game(
	const struct config *base, const struct config_sources *sources, struct config_error *error);
void config_destroy(struct config *config);

/* Where the player's settings for that executable are kept. Returns false if there is no place. */
bool config_player_path(const char *game, char path[PATH_MAX]);
/* The file that the player's layer is read from. Returns false if there is none. */
bool config_find_player_file(const struct config_sources *sources, char path[PATH_MAX]);

/* Returns false and fills `error` if that control does not fit the screen. */
bool config_check_control(const struct settings *settings, int index, const struct screen *screen,
	struct config_error *error);

/* Indexed by wl_output_transform. */
extern const char *const transform_names[];

/* `key` is "section.key", or "section.name.key" in a named section such as [control fire]. */
typedef void config_visitor(void *data, const char *key, const char *value);

/* Visits one setting. Returns false and fills `error` for an unknown key. */
bool config_get(const struct config *config, const char *key, config_visitor *visit, void *data,
	struct config_error *error);
void config_each(const struct config *config, config_visitor *visit, void *data);
/* Writes INI that reads back as the same configuration. */
void config_print(const struct config *config, FILE *stream);

/* Reads a chord such as "Ctrl+s" or "button-left". Returns false and fills `error` on failure. */
bool config_parse_chord(
	const struct config *config, const char *text, struct chord *chord, struct config_error *error);
/* Writes a code's name, as config_parse_chord() reads it. */
void config_code_name(const struct config *config, uint16_t code, char name[ACTION_TEXT_MAX]);
