/* What one watcher remembers for the next, for as long as tapbooth runs. None of it is stored. */
#pragma once

#include <json.h>

#include "core/base/settings.h"
#include "watcher/sight/trail.h"

/* The means that press no key and neither main button, in the order in which they are tried. */
enum candidate { CANDIDATE_EDGES, CANDIDATE_MIDDLE, CANDIDATE_WHEEL, CANDIDATE_COUNT };

enum { SCENE_COLUMNS = 24, SCENE_ROWS = 16 };

struct memory {
	bool has_offered;
	char game[96]; // all that follows is of this one

	struct weather weather;
	double frame_ms; // 0: unknown
	enum pan_style timed_style;
	struct point px_per_ms; // of the last pan in that style, which knew the present zoom

	uint8_t scene[SCENE_ROWS][SCENE_COLUMNS]; // in which the last pan moved nothing
	int vain_pans;                            // in that scene
	enum candidate candidate;                 // for the next one there
	bool is_banned[CANDIDATE_COUNT];          // it did something else than pan
	bool edges_are_dead;                      // as the last pan by them found
	bool was_blocked;                         // the last pan
	bool wheel_scrolls;
	bool is_surely_dragged; // as in struct means

	bool has_seen_map;
	bool is_confirmed[2]; // the learnt rate across, and that up or down
	bool has_doubted;     // the last reading, which did not confirm it
	bool is_zoom_settled;
	bool was_zoom_lost; // so the next pinch takes its notches more slowly
	int vain_pinches;
};

/* Takes it from the compositor. It is zeroed if there is none to be had. */
void memory_fetch(struct memory *memory);
void memory_leave(const struct memory *memory, bool has_nothing_to_learn, const char *next_task);
/* Forgets what is of another game than the one in that reply to `status`. */
void memory_follow_game(struct memory *memory, const json_object *status);
/* Forgets the vain pans if they were made in another scene, such as a menu. */
void memory_follow_scene(struct memory *memory, const struct image *picture);
