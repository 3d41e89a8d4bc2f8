/* Writes the player's changes in a thread. They are in force all the while, even if it fails. */
#pragma once

#include "config/layers.h"
#include "session/worker.h"
#include "storage/save.h"

enum { WRITE_LIMIT_MS = 5000 }; // for those who wait; the write itself goes on

struct configuration;

struct writer {
	struct worker worker;
	struct batch *writing; // the thread's
	struct config_error thread_error;
	struct batch *waiting;
	bool is_wanted; // another write, after the one under way
	struct wl_event_source *timer;
	struct config_error error; // why the last write failed or is late; empty if it is neither
};

bool writer_start(struct configuration *configuration, struct wl_event_loop *loop);
/* Returns false if the thread is stuck. */
bool writer_stop(struct configuration *configuration, uint64_t until_us);

/* The waiting batch for the present game, which is made if need be. */
struct batch *writer_batch(struct configuration *configuration);
/* Has all the waiting batches written. */
void writer_write(struct configuration *configuration);
/* Whether a write is under way, and still in time. Afterwards `error` tells how it went. */
bool writer_is_awaited(const struct writer *writer);
/* Lays what is not yet on the disk for that game over its layers and its steps of Undo. */
void writer_replay(const struct writer *writer, const struct game_name *name, struct layers *layers,
	struct undo *undo);
void writer_drop_waiting(struct writer *writer);
