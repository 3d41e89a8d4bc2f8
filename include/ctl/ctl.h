/* What the files of tapboothctl share. */
#pragma once

#include <stdio.h>

#include "ctl/recording_files.h"
#include "ctl/shot.h"
#include "ctl/text.h"
#include "ipc/wire/json.h"

/* Exit statuses, as swaymsg has them. */
enum outcome {
	OUTCOME_OK,
	OUTCOME_ERROR,   // usage, a file, or the connection
	OUTCOME_REFUSED, // tapbooth said no
};

enum { POLL_MS = 20 }; // while it waits for something

enum style { STYLE_JSON, STYLE_TEXT, STYLE_QUIET };

/* A connection to tapbooth. */
struct session {
	FILE *stream;
	enum style style;
	const struct text *source; // of the command being run, if it is from a file
	const char *source_name;
	struct shot seen; // the last picture that a command took
};

static inline bool is_event(const json_object *message) {
	return !json_object_object_get(message, "ok");
}

static inline bool is_success(const json_object *reply) {
	return json_object_get_boolean(json_object_object_get(reply, "ok"));
}

/* print.c */

void print_usage_row(const struct usage *usage);
/* It may take fields out of the message. */
void print_message(enum style style, json_object *message);
/* Writes one line to stderr, with control characters made visible. Returns OUTCOME_ERROR. */
__attribute__((format(printf, 1, 2))) enum outcome complain(const char *format, ...);

enum outcome complain_of_text(const struct text *text, const char *name);

/* session.c */

/*
 * A NULL path looks for the socket. It waits that long for a tapbooth that is still starting.
 * Complains and returns false on failure.
 */
bool session_open(struct session *session, const char *path, uint64_t patience_us);
/* A failure shows at the next receive, which may still get the reason. */
void session_send(struct session *session, const char *line);
/* The next reply or event, or NULL when the connection has ended. */
json_object *session_receive(struct session *session);
/*
 * Prints events until the next reply. A failure is reported. A success is handed to `reply`, or
 * printed if that is NULL.
 */
enum outcome session_await(struct session *session, json_object **reply);
/* Prints a reply, and complains if it is a failure. It takes the reply over. */
enum outcome session_report(struct session *session, json_object *reply);
/* The same for a failure that tapboothctl has found itself. */
__attribute__((format(printf, 3, 4))) enum outcome session_fail(
	struct session *session, const char *code, const char *format, ...);
enum outcome session_request(struct session *session, const char *line, json_object **reply);
/* From now on SIGINT and SIGTERM end session_listen(), once it has had all events so far. */
void session_catch_signals(struct session *session);
/* Passes on every event until tapbooth ends, a signal comes, or `handle` returns false. */
enum outcome session_listen(
	struct session *session, bool (*handle)(void *data, json_object *event), void *data);
enum outcome session_screen(struct session *session, struct size *screen_px);

/* record.c and replay.c. `name` is the file's, for messages. */

enum outcome record(struct session *session, FILE *stream, const char *name);
enum outcome replay(struct session *session, const struct recording_files *files, double speed);
