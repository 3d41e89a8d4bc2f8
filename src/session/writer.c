#include "session/writer.h"

#include <string.h>

#include "session/configuration.h"
#include "util/log.h"
#include "util/memory.h"

static bool is_of(const struct batch *batch, const struct game_name *name) {
	return strcmp(batch->name.hash, name->hash) == 0;
}

static struct batch **end_of(struct batch **list) {
	while (*list) {
		list = &(*list)->next;
	}
	return list;
}

/* Batches */

struct batch *writer_batch(struct configuration *configuration) {
	const struct loaded *loaded = configuration->loaded;
	struct batch *last = configuration->writer.waiting;
	while (last && last->next) {
		last = last->next;
	}
	if (last && is_of(last, &loaded->name)) {
		return last;
	}
	struct batch *batch = allocate(sizeof *batch);
	batch->name = loaded->name;
	memcpy(batch->player_path, loaded->player_path, sizeof batch->player_path);
	*end_of(&configuration->writer.waiting) = batch;
	return batch;
}

/* `undo` may be NULL. */
static void replay(const struct batch *first, const struct game_name *name, struct layers *layers,
	struct undo *undo) {
	for (const struct batch *batch = first; batch; batch = batch->next) {
		if (is_of(batch, name)) {
			layer_apply(&layers->at[LAYER_PLAYER], batch->player);
			layer_apply(&layers->at[LAYER_LEARNT], batch->learnt);
			if (undo && batch->has_undo) {
				undo_copy_stored(undo, &batch->undo);
			}
		}
	}
}

void writer_replay(const struct writer *writer, const struct game_name *name, struct layers *layers,
	struct undo *undo) {
	replay(writer->writing, name, layers, undo);
	replay(writer->waiting, name, layers, undo);
}

void writer_drop_waiting(struct writer *writer) {
	batches_destroy(writer->waiting);
	writer->waiting = NULL;
}

/* Writing */

void writer_write(struct configuration *configuration) {
	struct writer *writer = &configuration->writer;
	writer->is_wanted = writer->worker.is_busy;
	if (writer->waiting && !writer->worker.is_busy) {
		writer->writing = writer->waiting;
		writer->waiting = NULL;
		writer->error.text[0] = '\0';
		wl_event_source_timer_update(writer->timer, WRITE_LIMIT_MS);
		worker_run(&writer->worker);
	} else if (writer->is_wanted && writer->error.text[0]) {
		configuration_remark(
			configuration, "Not saved, but in use for now", config_cause(&writer->error));
	}
}

bool writer_is_awaited(const struct writer *writer) {
	return writer->worker.is_busy && !writer->error.text[0];
}

static void write_in_thread(void *data) {
	struct writer *writer = &((struct configuration *)data)->writer;
	if (save_batches(writer->writing, &writer->thread_error)) {
		writer->thread_error.text[0] = '\0';
	}
}

/* What was only learnt is not worth the player's attention. */
static void tell_failure(struct configuration *configuration) {
	struct writer *writer = &configuration->writer;
	bool is_players = false;
	for (const struct batch *batch = writer->writing; batch; batch = batch->next) {
		is_players |= batch->has_undo || batch->has_player;
	}
	config_blame(&writer->error, "not saved");
	say("%s", writer->error.text);
	if (is_players) {
		configuration_remark(
			configuration, "Not saved, but in use for now", config_cause(&writer->error));
	}
}

static void note_written(struct configuration *configuration) {
	struct loaded *loaded = configuration->loaded;
	struct batch *written = configuration->writer.writing;
	replay(written, &loaded->name, &loaded->layers, &loaded->undo);
	for (const struct batch *batch = written; batch; batch = batch->next) {
		if (batch->has_player && is_of(batch, &loaded->name)) {
			memcpy(loaded->player_path, batch->player_path, sizeof loaded->player_path);
		}
	}
	batches_destroy(written);
	configuration->reader.is_stale = true;
}

static void finish_write(void *data) {
	struct configuration *configuration = data;
	struct writer *writer = &configuration->writer;
	wl_event_source_timer_update(writer->timer, 0);
	writer->error = writer->thread_error;
	if (writer->error.text[0]) {
		tell_failure(configuration);
		*end_of(&writer->writing) = writer->waiting;
		writer->waiting = writer->writing;
	} else {
		note_written(configuration);
	}
	writer->writing = NULL;
	if (writer->is_wanted) {
		writer_write(configuration);
	}
	wl_signal_emit_mutable(&configuration->settled, NULL);
}

static int handle_late(void *data) {
	struct configuration *configuration = data;
	config_fail(
		&configuration->writer.error, "the disk is busy, or another program holds the lock");
	tell_failure(configuration);
	wl_signal_emit_mutable(&configuration->settled, NULL);
	return 0;
}

/* Life */

bool writer_start(struct configuration *configuration, struct wl_event_loop *loop) {
	struct writer *writer = &configuration->writer;
	writer->worker =
		(struct worker){.work = write_in_thread, .finish = finish_write, .data = configuration};
	writer->timer = wl_event_loop_add_timer(loop, handle_late, configuration);
	return writer->timer && worker_start(&writer->worker, loop);
}

bool writer_stop(struct configuration *configuration, uint64_t until_us) {
	struct writer *writer = &configuration->writer;
	if (!configuration->settings->kiosk.is_public) {
		writer_write(configuration);
	}
	bool has_stopped = worker_stop(&writer->worker, until_us);
	if (!has_stopped) {
		say("the last changes are not saved: the disk is busy, or another program holds the lock");
	}
	if (writer->timer) {
		wl_event_source_remove(writer->timer);
	}
	writer_drop_waiting(writer);
	return has_stopped;
}
