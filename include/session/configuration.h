/*
 * The settings in force. Every change is an errand for the clerk, which answers a moment later with
 * whole new settings, so nothing is half applied and no file is touched on the event loop.
 */
#pragma once

#include "session/clerk.h"

/* Gets the clerk's answer, once that is in force. */
typedef void request_handler(void *data, json_object *answer);

/* An errand that waits its turn. */
struct request {
	struct wl_list link;
	json_object *errand;
	request_handler *handle; // NULL: a failure is logged
	void *data;
};

struct configuration {
	struct settings *settings;
	struct xkb_keymap *keymap;
	json_object *state, *facts; // as in session/errand.h
	bool is_safe;               // that one of the facts, which is asked after every touch event

	struct wl_signal changed; // `settings` has been replaced
	struct wl_signal settled; // a request is done
	struct wl_signal notice;  // with an answer's `notice`

	struct wl_event_loop *loop; // NULL before the game is played, and after
	struct clerk clerk;
	struct wl_list requests;   // struct request.link; the first is with the clerk
	json_object *first_notice; // from before there was a screen
};

/* Waits for the first errand. If that leaves no `settings`, it returns the status to exit with. */
int configuration_init(struct configuration *configuration, char *const *argv);
/* From here on nothing blocks. */
void configuration_start(struct configuration *configuration, struct wl_event_loop *loop);
/* Waits for the last save. Call it before the loop is destroyed. */
void configuration_stop(struct configuration *configuration);
void configuration_finish(struct configuration *configuration);

/* Takes `errand` over. `handle` may be NULL, and may be called before this returns. */
void configuration_ask(
	struct configuration *configuration, json_object *errand, request_handler *handle, void *data);
/* The errands with that `data` are still done, but their handler is not called. */
void configuration_disown(struct configuration *configuration, const void *data);
/* Takes up the profile and the stored layers of the game that owns the main window. */
void configuration_follow_window(
	struct configuration *configuration, pid_t pid, const char *window_class);

bool configuration_is_busy(const struct configuration *configuration);
/* Whether a change is under way that no handler waits for, such as that to a new window's game. */
bool configuration_is_changing(const struct configuration *configuration);

/* One of the `facts` that is true or false. */
static inline bool configuration_fact(const struct configuration *configuration, const char *name) {
	return member_int(configuration->facts, name);
}

/* Whether the command line has that option, such as "kiosk". */
static inline bool configuration_has(const struct configuration *configuration, const char *name) {
	return member(member(configuration->facts, "options"), name);
}
