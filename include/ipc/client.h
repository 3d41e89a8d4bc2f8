/* What the files of src/ipc share: the socket's state, and one client's. */
#pragma once

#include <wayland-server-core.h>

#include "ipc/connection.h"
#include "ipc/ipc.h"
#include "ipc/wire/command.h"
#include "ipc/wire/finger_path.h"
#include "ipc/wire/json.h"
#include "ipc/wire/listener.h"
#include "util/clock.h"

enum { CLIENTS_MAX = 64, SOURCES_MAX = 2 * CLIENTS_MAX, CHORDS_HELD_MAX = 32 };

struct ipc {
	struct ipc_subjects subjects;
	struct hooks hooks;
	bool withholds_focus;
	struct listener listener;
	struct wl_event_source *listener_source;
	struct wl_list clients; // struct client.link
	uint64_t dropped_clients;

	// All work happens in passes, after the event loop has served the game.
	struct wl_event_source *pass; // while one is scheduled or running
	bool pass_again;              // something changed behind the running one
	bool has_waiters;
	int timer_fd;
	struct wl_event_source *timer_source;
	uint64_t timer_us;
	uint64_t next_batch_us;  // events are not written before this
	uint64_t accept_from_us; // NEVER, unless accepting has failed and rests

	unsigned topics;                  // of all subscribers together
	const void *sources[SOURCES_MAX]; // the index is a touch event's `source`
	int next_source;
	struct client *toucher; // while its fingers are played
};

/* A command that is under way. */
struct job {
	struct command command; // its strings are gone once the first step has run
	int step;               // 0 until it first has to wait
	uint64_t due_us;        // when it next runs, if nothing wakes it sooner
	bool game_started;      // since the command began

	struct finger_path path;
	uint32_t serial;
	bool taken;          // the filter took the last finger
	bool played;         // only delivery is left
	const char *trouble; // why the game did not get it
	int ignored_count;
	int32_t ignored[CHANGES_MAX];
};

/* What a client has on the screen and the keyboard. */
struct injected {
	int finger_count;
	int32_t fingers[CONTACTS_MAX];
	uint64_t last_frame_us;
	int chord_count;
	struct chord chords[CHORDS_HELD_MAX];
};

/* The settings that a client has tried: objects of key to text, or NULL with none. */
struct trial {
	json_object *before, *tried;
};

struct client {
	struct ipc *ipc;
	struct wl_list link;
	struct connection connection;
	struct wl_event_source *source;
	uint32_t watched; // the event loop's mask
	bool has_reply;   // which is written at once, unlike events
	bool busy;        // with `job`
	struct job job;
	struct injected injected;
	struct trial trial;
	int holds[HOLD_COUNT];
	unsigned topics;
};

/* Schedules a pass over all clients. */
void ipc_schedule(struct ipc *ipc);
void ipc_publish_end(struct ipc *ipc);

/* client.c */

/* Takes the descriptor. Refuses another user and one client too many. */
void client_accept(struct ipc *ipc, int fd);
/* Runs commands until one must wait. Returns when to call again at the latest. */
uint64_t client_work(struct client *client);
/* Writes what is due. Returns false when the client has nothing left to live for. */
bool client_flush(struct client *client, bool events_due);
/* Gives back all that the client holds. */
void client_destroy(struct client *client);

/* run.c */

/* Runs the client's job. Returns its reply, or NULL when it has set job.due_us and must wait. */
json_object *job_run(struct client *client);
json_object *reply_ok(void);
__attribute__((format(printf, 2, 3))) json_object *reply_error(
	const char *code, const char *format, ...);

/* inject.c; the first three run jobs */

json_object *inject_gesture(struct client *client);
json_object *inject_touch(struct client *client);
json_object *inject_pen(struct client *client);
json_object *inject_key(struct client *client);
/* Where the filter has sent one of the client's fingers. */
void inject_note_route(struct client *client, const struct event *event);
void inject_note_focus_lost(struct client *client);
void inject_withdraw(struct client *client);

/* trial.c */

bool trial_change(
	struct client *client, const char *key, const char *value, struct config_error *error);
/* That setting stays as it is when the trial ends. */
void trial_keep(struct client *client, const char *key);
void trial_end(struct client *client);

/* tablet.c */

json_object *tablet_run(struct client *client);

/* events.c; hooks, whose owner is the struct ipc */

void ipc_offer_side_button(void *owner, void *data);
void ipc_publish_settings(void *owner, void *data);

/* report.c; each adds fields to a reply or an event */

void report_status(json_object *reply, const struct ipc *ipc);
void report_stats(json_object *reply, const struct ipc *ipc);
void report_legend(json_object *reply, const struct ipc_subjects *subjects);
void report_controls(json_object *reply, const struct ipc_subjects *subjects);
void report_profile(json_object *reply, const struct ipc_subjects *subjects);
void report_holds(json_object *reply, const struct filter *filter);
void report_cursor(json_object *reply, const struct ipc_subjects *subjects);
void report_focus(json_object *object, unsigned focus_loss);
json_object *json_code_name(const struct ipc_subjects *subjects, uint16_t code);
