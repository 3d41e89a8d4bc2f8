/* What the player's own pans and pinches teach, and what becomes of it. */
#pragma once

#include "watcher/memory.h"
#include "watcher/watch/means.h"
#include "watcher/watch/watch.h"

struct learner {
	struct link commands;
	struct watch watch;
	struct memory memory;
	json_object *status, *settings; // the replies to `status` and `get`, as the fingers landed
	bool is_trying;
};

/* Reads the present state and takes the first picture. Returns false if the game cannot be seen. */
bool learner_prepare(struct learner *learner);
void learner_finish(struct learner *learner);
/* Each follows the gesture that has just begun, if it can teach something or must be steered. */
void learner_follow_pan(struct learner *learner);
void learner_follow_pinch(struct learner *learner, int notches_before);
/* Puts back what was tried for one gesture. */
void learner_end_trials(struct learner *learner);

/* Whether the safe means have failed, and the player may be asked. */
bool learner_needs_help(const struct learner *learner);
/* Whether they failed in the scene that shows now. */
bool learner_has_seen_edges_fail(struct learner *learner);
/* Takes the player's answer to that, other than `start`. */
void learner_take_answer(struct learner *learner, const char *answer);
bool learner_has_nothing_to_learn(const struct learner *learner);
