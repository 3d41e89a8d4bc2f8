/*
 * Does things to the game, and sees what they did to its picture. Once it has been stopped it does
 * nothing and sees nothing, so its users need no checks between their steps.
 */
#pragma once

#include "ctl/ctl.h"
#include "ctl/fit/capture.h"

struct lab {
	struct session *session;
	struct capture *capture;
	struct rect picture_px; // on the output
	struct point game_per_output;
	int shrink; // output pixels for each of an image's
	double frame_ms;

	char stopped_by[256]; // empty while it runs
	double own_source;    // of touch events; NAN until the first
	uint64_t until_us;    // the end of the present stage's time
	uint64_t last_us;     // it stops then, even in mid-experiment, but what it has found stands
	char progress[96];

	struct image before;  // the picture at rest, since the last action
	double restlessness;  // the share of the picture that changes by itself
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
bool lab_open(struct lab *lab, struct session *session, uint64_t last_us);
/* Drops the settings that experiments have tried. */
void lab_start_afresh(struct lab *lab);
/* Puts back every setting that was tried, once no finger is down that they could make click. */
void lab_close(struct lab *lab);
__attribute__((format(printf, 2, 3))) void lab_stop(struct lab *lab, const char *format, ...);

static inline bool lab_is_stopped(const struct lab *lab) {
	return lab->stopped_by[0] != '\0';
}

/* Not stopped, and within the stage's time. */
bool lab_goes_on(const struct lab *lab);

/* Runs a command of the socket. Its failure stops the lab. */
__attribute__((format(printf, 2, 3))) void lab_do(struct lab *lab, const char *format, ...);
/* Takes the pointer to that output point, and clicks nothing. */
void lab_hover(struct lab *lab, struct point output_px);
/* The picture once the game has drawn all that it was sent. Empty when stopped. */
struct image lab_look(struct lab *lab);

/* Learns the game's pace and its animation. Returns false if the map moves by itself. */
bool lab_watch_idle(struct lab *lab);
/* Waits for the map to come to rest, and tells what has happened to it since the last time. */
struct effect lab_watch(struct lab *lab);
/* The same, for an action that may have zoomed. */
struct effect lab_watch_zoom(struct lab *lab);
/* Presses Esc if something has opened over the map since that picture. */
void lab_dismiss(struct lab *lab, const struct image *earlier);
