/* Attends to the player's gestures: chooses the methods for each, and keeps what they prove. */
#pragma once

#include "watcher/memory.h"
#include "watcher/watch/watch.h"

struct play {
	struct watch watch;
	struct memory memory;
	bool has_seen_drag; // of one finger, that moved the map
	bool may_offer;     // false if the last failed pan was on a map where help was declined
};

/* Returns false if the game cannot be seen. */
bool play_prepare(struct play *play);
/* Follows the new gesture to its end. */
void play_follow(struct play *play);

/* The question that the player should be asked now, as `ask` names it, or NULL. */
const char *play_question(const struct play *play);
/* Takes any answer but `start`. An empty one means that the card was left alone. */
void play_take_answer(struct play *play, const char *answer);
