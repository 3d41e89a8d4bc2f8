/*
 * Does things to the game, and sees what they did to its picture. Once it has been stopped it does
 * nothing and sees nothing, so its users need no checks between their steps.
 */
#pragma once

#include "watcher/watch/means.h"
#include "watcher/watch/watch.h"

struct lab {
	struct link commands;
	struct watch watch;
	json_object *settings; // the reply to `get`, before anything was tried
	json_object *in_force; // its map of settings, with what lab_try() has changed since

	char stopped_by[256]; // empty while it runs
	double own_source;    // of touch events; NAN until the first
	bool is_asking;       // so a touch is an answer
	uint64_t until_us;    // no experiment begins after this

	bool draws_when_idle; // so a game that draws nothing is busy, and is waited for

	struct image before; // the picture at rest, since the last action
	uint64_t before_us;
	struct point away_px; // how far the map has gone from where it was found
};

struct effect {
	enum {
		EFFECT_NONE,
		EFFECT_SHIFT,
		EFFECT_ZOOM,
		EFFECT_OTHER, // it turned, went too far to follow, or something else took its place
	} kind;
	struct point shift_px; // on the output
	double scale;
};

/* Returns false, having stopped it, if the game cannot be seen or touched. */
bool lab_open(struct lab *lab);
/* Drops the settings that experiments have tried. */
void lab_start_afresh(struct lab *lab);
/* Puts back every setting that was tried, once no finger is down that they could make click. */
void lab_close(struct lab *lab);
__attribute__((format(printf, 2, 3))) void lab_stop(struct lab *lab, const char *format, ...);

static inline bool lab_is_stopped(const struct lab *lab) {
	return lab->stopped_by[0] != '\0';
}

/* Not stopped, and with time left. */
bool lab_goes_on(const struct lab *lab);
/* The value that a setting had before anything was tried. */
double lab_setting(const struct lab *lab, const char *key);

/* Runs a command of the socket. Its failure stops the lab. */
__attribute__((format(printf, 2, 3))) void lab_do(struct lab *lab, const char *format, ...);
void lab_try(struct lab *lab, const struct finding *finding);
/* The reply to that question, for the caller to put, or NULL. */
json_object *lab_hear_answer(struct lab *lab, const char *question);
/* Whether the player gives that answer to that question. */
bool lab_ask(struct lab *lab, const char *question, const char *answer);
/* Takes the pointer to that output point, and clicks nothing. */
void lab_hover(struct lab *lab, struct point output_px);
/* Pans through the picture's middle by that means, and follows the map. */
struct reading lab_pan(
	struct lab *lab, const struct means *means, struct point by_px, int duration_ms);

/* The picture once the game has drawn all that it was sent. Empty when stopped. */
struct image lab_look(struct lab *lab, int shrink);
/* Learns the game's pace and its weather. Returns false if the map moves by itself. */
bool lab_watch_idle(struct lab *lab);

/* effect.c */

/* Waits for the map to come to rest, and tells what has happened to it since the last time. */
struct effect lab_watch(struct lab *lab);
/* The same, for an action that may have zoomed. */
struct effect lab_watch_zoom(struct lab *lab);
/* Presses Esc if something has opened over the map since that picture. */
void lab_dismiss(struct lab *lab, const struct image *earlier);
