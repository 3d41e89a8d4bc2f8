/* The socket's own state, which only the files of src/ipc know. */
#pragma once

#include "ipc/ipc.h"
#include "ipc/wire/listener.h"

enum { CLIENTS_MAX = 64, SOURCES_MAX = 2 * CLIENTS_MAX };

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
	struct client *toucher;  // while its fingers are played
	struct point gesture_px; // where the last gesture command began
	uint64_t gesture_us;     // and when it ended
};

/* Schedules a pass over all clients. */
void ipc_schedule(struct ipc *ipc);
/* The same for events, unless the timer will bring one by the time that they are due. */
void ipc_schedule_batch(struct ipc *ipc);
