/* What the clerk knows. Between errands tapbooth keeps it, as text. */
#pragma once

#include "config/config.h"
#include "session/errand.h"

struct state {
	/*
	 * sources   as clerk/options.h fills them, with the `profile` that was named last
	 * layers    as in config/layers.h
	 * trials    each connection's layer, oldest first
	 * unsaved   batches, each with a game's `name` and `saved`, and any of the edits `player` and
	 *           `learnt`, and `undo`
	 * early     the player's edit before any window; null once there has been one
	 * game      state, match_error, match    as `status` shows them, with the command's `word`
	 *           profile, named_profile       the one in use, and the one that the user chose
	 *           started_profile              the one that was matched before the game started
	 *           window, first_window         the latest, and the first of the same process
	 *           name                         of its files; `name.hash` tells one game from another
	 *           kind                         the one whose profile has been read
	 *           is_guarded                   the files that the game can write are not the owner's
	 *           saved                        the path of the player's file that was read
	 *           complaints                   the lines that are not in use, and why
	 *           undo                         the steps back, oldest first, with edits as in a batch
	 */
	json_object *root;
	struct config *config; // what `layers` resolves to; NULL before the start
	json_object *answer;   // as in session/errand.h
};

/* What the state is before the first errand. */
json_object *state_new(void);
/* Takes `config` over, and with it its layers. Returns false, changing nothing, for NULL. */
bool state_adopt(struct state *state, struct config *config);
/* The unsaved batch for the present game, which is made if need be. */
json_object *state_batch(struct state *state);
/* Has the batches written by the next errand, unless in public only the owner's are. */
void state_ask_to_write(struct state *state);

__attribute__((format(printf, 2, 3))) void state_log(struct state *state, const char *format, ...);
void state_give_notice(struct state *state, const char *title, const char *detail);
/* Adds the answer's `state` and `facts`. */
void state_report(struct state *state);

static inline json_object *state_game(const struct state *state) {
	return member(state->root, "game");
}

bool same_text(const char *a, const char *b);
/* Whether two games or batches have one `name`. */
bool same_game(const json_object *a, const json_object *b);
/* NULL unless one was found, and loads. */
const char *matched_profile(const json_object *game);
/* Whether it came too late for its [launch] section. */
bool state_missed_launch(const struct state *state);
/* The words of a JSON array, ended by NULL. Free the list alone. */
char **words_of(const json_object *array);
