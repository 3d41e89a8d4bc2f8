/*
 * The settings in force, and the layers that they come from. A change replaces the whole settings
 * struct at once. session/changes.h makes changes, and only session/reader.h and session/writer.h
 * touch files, each in its thread.
 */
#pragma once

#include <wordexp.h>

#include "session/reader.h"
#include "session/writer.h"

/* Two lines of English for the screen. */
struct remark {
	const char *title, *detail;
};

struct configuration {
	struct config *config;
	const struct settings *settings; // those of `config`, until the next change
	struct loaded *loaded;           // what the files say
	struct undo undo;
	struct wl_list trials; // struct trial.link, oldest first
	// The player's changes before any window, which go with the game of the first.
	struct layer *early_edit;
	bool has_had_window;

	wordexp_t command_words;             // of game.command, if that names the game
	char started_profile[GAME_NAME_MAX]; // the one that was matched before the game started
	struct reader reader;
	struct writer writer;

	struct wl_signal changed;  // `settings` has been replaced
	struct wl_signal settled;  // a read or a write has ended, or has run out of time
	struct wl_signal remarked; // with a struct remark
};

/* Reads the files, and waits for them. Fills `error` on failure. Finish it either way. */
bool configuration_init(
	struct configuration *configuration, const struct sources *sources, struct config_error *error);
/* Starts the threads, and sets errno if it cannot. The environment must not change from here on. */
bool configuration_start(struct configuration *configuration, struct wl_event_loop *loop);
/* Waits a while for the last save. If it returns false, a thread is stuck: free nothing. */
bool configuration_stop(struct configuration *configuration);
void configuration_finish(struct configuration *configuration);

/* Takes `config` over, and puts it in force. Returns false, changing nothing, for NULL. */
bool configuration_adopt(struct configuration *configuration, struct config *config);
void configuration_remark(
	struct configuration *configuration, const char *title, const char *detail);

/* Whether the matched profile came too late for its [launch] section. */
bool configuration_missed_launch(const struct configuration *configuration);
bool configuration_has_own_controls(const struct configuration *configuration);
