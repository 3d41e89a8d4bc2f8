/*
 * Does things to the game in the player's place. Once it has been stopped it does nothing and sees
 * nothing, so its users need no checks between their steps.
 */
#pragma once

#include "watcher/watch/watch.h"

struct experiment {
	struct link commands; // its fingers, and the settings that keep them from clicking
	struct watch watch;
	json_object *settings; // the reply to `get`, before anything was tried

	char stopped_by[256]; // empty while it runs
	double own_source;    // of touch events; NAN until the first
	bool is_asking;       // so a touch is an answer
	uint64_t until_us;    // no experiment begins after this
};

/* Returns false, having stopped it, if the game cannot be seen or touched. */
bool experiment_open(struct experiment *experiment);
/* Puts back every setting that was tried, once no finger is down that they could make click. */
void experiment_close(struct experiment *experiment);
__attribute__((format(printf, 2, 3))) void experiment_stop(
	struct experiment *experiment, const char *format, ...);

static inline bool experiment_is_stopped(const struct experiment *experiment) {
	return experiment->stopped_by[0] != '\0';
}

/* Not stopped, and with time left. */
bool experiment_goes_on(const struct experiment *experiment);
/* The value that a setting had before anything was tried. */
const char *experiment_setting(const struct experiment *experiment, const char *key);
bool experiment_is_pointer_locked(struct experiment *experiment);

/* Runs a command of the socket. Its failure stops the experiment. */
__attribute__((format(printf, 2, 3))) void experiment_do(
	struct experiment *experiment, const char *format, ...);
/* The reply to that question, for the caller to put, or NULL. */
json_object *experiment_hear_answer(struct experiment *experiment, const char *question);
/* Whether the player gives that answer to that question. */
bool experiment_ask(struct experiment *experiment, const char *question, const char *answer);
/* Takes the pointer to that output point, and clicks nothing. */
void experiment_hover(struct experiment *experiment, struct point output_px);
/* Plays a `pan` or a `pinch` command, and follows it as the player's own would be. */
__attribute__((format(printf, 3, 4))) void experiment_gesture(
	struct experiment *experiment, struct search *search, const char *format, ...);

/* Waits until the game has drawn all that it was sent. */
void experiment_settle(struct experiment *experiment);
/* The picture after that, with that longer side. Empty when stopped. */
struct image experiment_look(struct experiment *experiment, int side_px);
