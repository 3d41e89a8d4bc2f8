/* What one watcher remembers for the next, for as long as tapbooth runs. None of it is stored. */
#pragma once

#include "watcher/sight/track.h"
#include "watcher/watch/method.h"

enum { GLANCE_COLUMNS = 12, GLANCE_ROWS = 8 };

/* A picture so coarse that only another map or menu looks different. */
struct glance {
	uint8_t grey[GLANCE_ROWS * GLANCE_COLUMNS];
};

struct memory {
	char game[96]; // all that follows is of this one
	struct pace pace;
	struct method in_force; // when the next were proven
	struct methods proven;  // the last to move something comes first
	struct rect list_px;    // around where the wheel last did
	struct point last_way;  // of the map on each axis, which may end there
	int vain_pans;          // in a row
	int drags_to_watch;
	struct glance declined; // where the player last took no help
};

/* Takes it from the compositor. It is zeroed if there is none to be had. */
void memory_fetch(struct memory *memory);
/* `next_task` is what tapbooth is to start once this watcher has ended, or empty. */
void memory_leave(const struct memory *memory, const char *next_task);
/* Forgets what is of another game than the one in that reply to `status`. */
void memory_follow_game(struct memory *memory, const json_object *status);

struct glance glance_at(const struct image *picture);
/* Whatever their light. */
bool glances_are_alike(const struct glance *a, const struct glance *b);
