/*
 * Does things to the game in the player's place. Once it has been stopped it does nothing and sees
 * nothing, so its users need no checks between their steps.
 */
#pragma once

#include "watcher/watch/watch.h"

struct lab {
	struct link commands; // its fingers, and the settings that keep them from clicking
	struct watch watch;
	json_object *settings; // the reply to `get`, before anything was tried

	char stopped_by[256]; // empty while it runs
	double own_source;    // of touch events; NAN until the first
	bool is_asking;       // so a touch is an answer
	uint64_t until_us;    // no experiment begins after this
};

/* Returns false, having stopped it, if the game cannot be seen or touched. */
bool lab_open(struct lab *lab);
/* Puts back every setting that was tried, once no finger is down that they could make click. */
void lab_close(struct lab *lab);
__attribute__((format(printf, 2, 3))) void lab_stop(struct lab *lab, const char *format, ...);

static inline bool lab_is_stopped(const struct lab *lab) {
	return lab->stopped_by[0] != '\0';
}

/* Not stopped, and with time left. */
bool lab_goes_on(const struct lab *lab);
/* The value that a setting had before anything was tried. */
const char *lab_setting(const struct lab *lab, const char *key);
bool lab_is_pointer_locked(struct lab *lab);

/* Runs a command of the socket. Its failure stops the lab. */
__attribute__((format(printf, 2, 3))) void lab_do(struct lab *lab, const char *format, ...);
/* The reply to that question, for the caller to put, or NULL. */
json_object *lab_hear_answer(struct lab *lab, const char *question);
/* Whether the player gives that answer to that question. */
bool lab_ask(struct lab *lab, const char *question, const char *answer);
/* Takes the pointer to that output point, and clicks nothing. */
void lab_hover(struct lab *lab, struct point output_px);
/* Plays a `pan` or a `pinch` command, and follows it as the player's own would be. */
__attribute__((format(printf, 3, 4))) void lab_gesture(
	struct lab *lab, struct search *search, const char *format, ...);

/* Waits until the game has drawn all that it was sent. */
void lab_settle(struct lab *lab);
/* The picture after that, with that longer side. Empty when stopped. */
struct image lab_look(struct lab *lab, int side_px);
