/* One connection to the socket: its command under way, and all that it holds. */
#pragma once

#include "compositor/shell/thumbnail.h"
#include "ipc/connection.h"
#include "ipc/server.h"
#include "ipc/wire/command.h"
#include "ipc/wire/finger_path.h"
#include "ipc/wire/json.h"
#include "session/changes.h"
#include "util/clock.h"

enum { CHORDS_HELD_MAX = 32 };

/* A command that is under way. */
struct job {
	struct command command;     // its strings are gone once the first step has run
	int step;                   // 0 until it first has to wait
	uint64_t due_us;            // when it next runs, if nothing wakes it sooner
	bool has_begun, wants_step; // of the compositor, before it runs again
	uint64_t last_turn;         // of the panel, that it waits for
	bool game_started;          // since the command began

	struct thumbnail thumbnail;
	uint64_t drawn_us, drawn_frames; // the time and the game's frames as that was begun

	uint32_t characters[TYPED_MAX_BYTES + 1]; // to type; `step` is the index of the next

	struct finger_path path;
	uint32_t serial; // of its first finger, or of its question
	bool taken;      // the filter took the last finger
	enum route landing_route;
	bool left_our_screens; // a finger went elsewhere than to the menu and the like
	bool played;           // only delivery is left
	const char *trouble;   // why the game did not get it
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
	struct read_request read_request;
	struct layer *saved; // by its last `save`
	// An experiment is touched when the player's finger lands, and stopped at the next pass.
	enum { EXPERIMENT_NONE, EXPERIMENT_RUNS, EXPERIMENT_TOUCHED, EXPERIMENT_STOPPED } experiment;
	const void *touch_source; // of that finger
	bool is_stranger;         // it is in the public kiosk's sandbox
	int holds[HOLD_COUNT];
	unsigned topics;
};

/* Takes the descriptor. Refuses another user and one client too many. */
void client_accept(struct ipc *ipc, int fd);
/* Runs commands until one must wait. Returns when to call again at the latest. */
uint64_t client_work(struct client *client);
/* Writes what is due. Returns false when the client has nothing left to live for. */
bool client_flush(struct client *client, bool events_due);
/* A finger or pen from that source has landed on the game. It is safe inside the filter. */
void client_note_landing(struct client *client, const void *source);
/* Gives back all that the client holds. */
void client_destroy(struct client *client);
