/*
 * What tapbooth asks of tapbooth-clerk, which reads, resolves, changes and saves all settings.
 *
 * The clerk is started for one errand, with a socket's number as its argument. It reads a JSON
 * object: `task`, that task's arguments, and the `state` of its last answer. It answers with an
 * object, and if the settings have changed with a NUL and the used bytes of a struct settings.
 *
 *   error    why it failed; then nothing has changed
 *   status   to exit with, if there is no game to run
 *   state    text that only the clerk reads
 *   facts    `profile`, `match` and `game` as `status` has them; the command line's `options`, by
 *            their names; `command` and `launch_word`; whether the legend is `dismissed`;
 *            `learnt`; and whether it `knows_game`, `is_safe`, `can_undo`, `has_own_controls`
 *            and `has_unsaved`
 *   keymap   its text, if that has changed
 *   reply    the fields that the socket's reply has
 *   log      lines for it
 *   notice   a `title` and a `detail` for the screen, in English
 *   must_write
 */
#pragma once

#include "util/members.h"

enum errand_task {
	ERRAND_START,  // with `argv`, of which it may carry out all; the only one that may wait for a
	               // pipe
	ERRAND_WINDOW, // with its `pid` and `class`
	ERRAND_NEXT_VISIT, // drops all that was not saved, and reloads
	ERRAND_WRITE,      // what has not been saved

	// The socket's, with its `key` and `text`, and the number of the `connection`.
	ERRAND_GET,
	ERRAND_SET,
	ERRAND_TRY,
	ERRAND_SAVE,
	ERRAND_LEARN,
	ERRAND_FORGET,
	ERRAND_PROFILE,
	ERRAND_RELOAD,

	// With `values`: an object of keys and texts.
	ERRAND_CHANGE, // the player's
	ERRAND_SET_ALL,
	ERRAND_TEST_ALL,

	ERRAND_UNDO,
	ERRAND_DEFAULTS,
};

static inline json_object *errand_new(enum errand_task task) {
	json_object *errand = json_object_new_object();
	member_put_int(errand, "task", (int)task);
	return errand;
}
