/* Reads all that the files and the command line say of one game. It may run in any thread. */
#pragma once

#include <sys/types.h>

#include "config/config.h"
#include "storage/file.h"
#include "storage/game_name.h"
#include "storage/match.h"
#include "storage/undo.h"

/* What the command line says of where settings come from. Any pointer may be NULL. */
struct sources {
	const char *file, *profile;
	const char *const *overrides; // "section.key=value"
	int override_count;
	char *const *command;
	bool is_kiosk;
	bool is_for_desktop; // it plays, and without --kiosk
};

/* A main window and its owner. The texts are empty where nothing is known. */
struct window_owner {
	pid_t pid;
	char executable[PATH_MAX / 4], parent_executable[PATH_MAX / 4];
	char window_class[GAME_NAME_MAX];
};

enum match_state { MATCH_UNKNOWN, MATCH_MATCHED, MATCH_NAMED, MATCH_OFF, MATCH_FAILED };

struct loaded {
	struct sources sources;
	struct layers layers; // with nothing set or tried
	struct undo undo;
	struct complaints complaints;
	bool is_guarded; // as in struct reading

	char chosen_profile[PATH_MAX];         // by --profile, or by `profile` since; empty for none
	char named_profile[PROFILE_NAME_MAX];  // that, or else the one that the machine's files include
	char stored_profile[PROFILE_NAME_MAX]; // the one that the player's file includes
	enum match_state match_state;
	struct match match;
	struct config_error match_error;

	struct window_owner window, first_window; // the latest, and the first of the same process
	struct game_name name;
	char player_path[PATH_MAX]; // the player's file that was read; empty for none
};

struct loaded *loaded_create(const struct sources *sources);
struct loaded *loaded_copy(const struct loaded *loaded);
void loaded_destroy(struct loaded *loaded);
/* The name of the profile in use, while the game is of that kind. */
const char *loaded_profile(const struct loaded *loaded, enum game_kind kind);
/* Returns false, and fills `error`, if a line or the matched profile is not in use. */
bool loaded_is_whole(const struct loaded *loaded, struct config_error *error);

/* These fill `error` on failure, and may then have read a part. */

/* The machine's files, the named profile and --set. Only the start `may_wait` for a pipe. */
bool load_machine(struct loaded *loaded, bool may_wait, struct config_error *error);
/* Another named profile. The machine's settings of the old one are kept. */
bool load_profile(struct loaded *loaded, const char *name, struct config_error *error);
/* The profiles and the stored files of the game that the command and the window name. */
bool load_game(struct loaded *loaded, struct config_error *error);

/* Finds out who owns a new main window, for load_game(). */
void load_window(struct loaded *loaded, pid_t pid, const char *window_class);
/* The setting game.command, as the user's own files and flags give it; NULL for none. */
const char *loaded_command(const struct loaded *loaded);
/* Gives up the matched profile for the safe one. */
void loaded_drop_match(struct loaded *loaded, const struct config_error *why);
