/* What is known of the game: who it is, and so which profile and player's file are its own. */
#pragma once

#include "config/config.h"
#include "config/match.h"

enum match_state {
	MATCH_UNKNOWN, // no profile is for this game
	MATCH_FOUND,
	MATCH_FAILED, // one is, and it does not load
	MATCH_NAMED,  // the user has chosen the profile
	MATCH_OFF,
};

struct knowledge {
	struct identity identity;
	enum match_state state;
	struct match match;
	char file_name[GAME_NAME_MAX];
	struct config_error error; // why it failed, or is off unasked; else empty
};

/* Whether those sources can be read a second time, which matching needs. */
bool sources_can_be_reread(const struct config_sources *sources);
/* Starts again. `unmatched` is what the sources say, or NULL if they cannot be read again. */
void knowledge_begin(struct knowledge *known, const struct config *unmatched);
/* Returns false if that is nothing new. */
bool knowledge_add_window(
	struct knowledge *known, const char *executable, const char *window_class);
/* `sources` with the game's own layers, which then point into `known`. */
struct config_sources knowledge_sources(
	const struct knowledge *known, const struct config_sources *sources);
