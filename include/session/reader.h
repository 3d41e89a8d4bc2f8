/* Reads the files anew in a thread, and lays over them what lives only in memory. */
#pragma once

#include "session/worker.h"
#include "storage/load.h"

struct configuration;

/* A new window keeps what was set, another profile the machine's part of it, and a reload none. */
enum read_kind { READ_WINDOW, READ_PROFILE, READ_ALL };

/* It belongs to whoever asks. */
struct read_request {
	enum read_kind kind;
	char name[PATH_MAX]; // of the profile, or the window's class
	pid_t pid;           // of the window
	bool logs_success;

	bool is_pending;
	struct config_error error; // afterwards; empty if the new settings are in force
	struct wl_list link;
};

struct reader {
	struct worker worker;
	struct wl_list queue;       // struct read_request.link
	struct read_request job;    // the thread's copy
	struct read_request *asker; // NULL if nobody waits for the job
	struct loaded *draft;       // the thread's
	bool is_stale;              // a file has been written since the job began

	struct read_request for_window, for_reload; // tapbooth's own, whose failures are logged
	uint64_t holds_until_us;
};

/* Also tells of the lines that were not in use at the start. */
bool reader_start(struct configuration *configuration, struct wl_event_loop *loop);
/* Returns false if the thread is stuck. */
bool reader_stop(struct configuration *configuration, uint64_t until_us);

void reader_ask(struct configuration *configuration, struct read_request *request);
/* A read that has begun still takes effect. */
void reader_cancel(struct configuration *configuration, struct read_request *request);
/* Takes up the profile and the stored layers of the game that owns the main window. */
void reader_follow_window(struct configuration *configuration, pid_t pid, const char *window_class);
void reader_reload(struct configuration *configuration, bool logs_success);
/* At once drops all that a visitor has changed, and then reloads. */
void reader_begin_visit(struct configuration *configuration);

/* Whether one of tapbooth's own reads is under way, so that the settings may be about to change. */
bool reader_is_busy(const struct reader *reader);
/* Until when commands should wait for such a read, so that they see its settings; else 0. */
uint64_t reader_holds_until_us(const struct reader *reader);
