#include "session/reader.h"

#include <stdio.h>
#include <string.h>

#include "core/base/event.h"
#include "session/configuration.h"
#include "storage/vet.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"

enum { HOLD_MS = 2000 }; // a disk that stalls must not hold up the socket

static bool same_game(const struct loaded *a, const struct loaded *b) {
	return strcmp(a->name.hash, b->name.hash) == 0;
}

/* From a draft to settings */

static struct config *resolve_draft(const struct configuration *configuration,
	const struct loaded *draft, enum read_kind kind, struct config_error *error) {
	const struct layers *now = &configuration->config->layers;
	struct layers layers = layers_share(&draft->layers);
	writer_replay(&configuration->writer, &draft->name, &layers, NULL);
	layer_apply(&layers.at[LAYER_PLAYER], configuration->early_edit);
	layers.at[LAYER_TRIED] = layer_share(now->at[LAYER_TRIED]);
	for_each_entry (entry, now->at[LAYER_SET]) {
		if (kind == READ_WINDOW || (kind == READ_PROFILE && entry_is_machines(entry))) {
			layer_add(&layers.at[LAYER_SET], entry);
		}
	}
	struct config *config = config_resolve(&layers, configuration->config, error);
	layers_drop(&layers);
	return config;
}

static struct config *resolve_or_vet(const struct configuration *configuration,
	struct loaded *draft, enum read_kind kind, struct config_error *error) {
	struct config *config = resolve_draft(configuration, draft, kind, error);
	struct config *vetted = config ? NULL : vet(draft, configuration->config, error);
	if (!vetted) {
		return config;
	}
	config_destroy(vetted);
	config = resolve_draft(configuration, draft, kind, error);
	if (!config && kind == READ_WINDOW) {
		say("dropped what was set while running: %s", error->text);
		config = resolve_draft(configuration, draft, READ_ALL, error);
	}
	return config;
}

static bool has_complaint(const struct loaded *loaded, const char *text) {
	bool has = false;
	for (int i = 0; loaded && i < loaded->complaints.count; i++) {
		has |= strcmp(loaded->complaints.items[i].text, text) == 0;
	}
	return has;
}

/* `old` is what was known before, and need not be told again; it may be NULL. */
static void tell_faults(struct configuration *configuration, const struct loaded *old) {
	const struct loaded *loaded = configuration->loaded;
	const char *match_error = loaded->match_error.text;
	if (match_error[0] && !(old && strcmp(match_error, old->match_error.text) == 0)) {
		say("the profile %s is not in use: %s", loaded->match.profile, match_error);
	}
	const char *first = NULL;
	for (int i = 0; i < loaded->complaints.count; i++) {
		const char *text = loaded->complaints.items[i].text;
		if (!has_complaint(old, text)) {
			say("not in use: %s", text);
			first = first ? first : text;
		}
	}
	if (first) {
		// Without its folder, which would leave no room for the line's number.
		const char *name = memrchr(first, '/', strcspn(first, ":"));
		configuration_remark(configuration, "A saved line is not in use", name ? name + 1 : first);
	}
}

static void take_undo(struct configuration *configuration) {
	const struct loaded *loaded = configuration->loaded;
	struct layers unused = {0};
	undo_copy_stored(&configuration->undo, &loaded->undo);
	writer_replay(&configuration->writer, &loaded->name, &unused, &configuration->undo);
	layers_drop(&unused);
}

/* What the player changed while the game was loading goes with the game of its first window. */
static void hand_on_early_edit(struct configuration *configuration, bool is_other_game) {
	if (is_other_game && layer_first(configuration->early_edit)) {
		struct batch *batch = writer_batch(configuration);
		layer_merge(&batch->player, configuration->early_edit);
		batch->has_player = true;
		if (!configuration->settings->kiosk.is_public) {
			writer_write(configuration);
		}
	}
	layer_drop(&configuration->early_edit);
	configuration->has_had_window = true;
}

/* Takes the draft and `config` over. */
static void take_draft(struct configuration *configuration, struct loaded *draft,
	enum read_kind kind, struct config *config) {
	bool had_missed_launch = configuration_missed_launch(configuration);
	struct loaded *old = configuration->loaded;
	configuration->loaded = draft;
	// The steps in memory also know what was set, which only a new window keeps.
	if (kind != READ_WINDOW || !same_game(old, draft)) {
		take_undo(configuration);
	}
	configuration_adopt(configuration, config);
	if (kind == READ_WINDOW) {
		hand_on_early_edit(configuration, !same_game(old, draft));
	}
	tell_faults(configuration, kind == READ_WINDOW ? old : NULL);
	if (!had_missed_launch && configuration_missed_launch(configuration)) {
		say("the game was recognised too late for [launch]; start it with --profile %s",
			draft->match.profile);
	}
	loaded_destroy(old);
}

/* Fills the job's error on failure. */
static void conclude(struct configuration *configuration, struct loaded *draft) {
	struct read_request *job = &configuration->reader.job;
	struct config *config =
		job->error.text[0] ? NULL : resolve_or_vet(configuration, draft, job->kind, &job->error);
	// Whoever asked for a reload is there to be told. A game that starts must not be kept waiting.
	if (config && job->kind == READ_ALL && draft->match_state == MATCH_FAILED) {
		job->error = draft->match_error;
		config_destroy(config);
		config = NULL;
	}
	if (config) {
		job->error.text[0] = '\0';
		take_draft(configuration, draft, job->kind, config);
	} else {
		loaded_destroy(draft);
	}
}

/* Jobs */

static void read_in_thread(void *data) {
	struct reader *reader = &((struct configuration *)data)->reader;
	struct read_request *job = &reader->job;
	struct config_error error;
	bool is_read = true;
	if (job->kind == READ_WINDOW) {
		load_window(reader->draft, job->pid, job->name);
	} else if (job->kind == READ_PROFILE) {
		is_read = load_profile(reader->draft, job->name, &error);
	} else {
		is_read = load_machine(reader->draft, false, &error);
	}
	job->error = is_read && load_game(reader->draft, &error) ? (struct config_error){0} : error;
}

static void run_job(struct configuration *configuration) {
	struct reader *reader = &configuration->reader;
	reader->draft = loaded_copy(configuration->loaded);
	reader->is_stale = false;
	worker_run(&reader->worker);
}

static void run_next(struct configuration *configuration) {
	struct reader *reader = &configuration->reader;
	if (!reader->worker.is_busy && !wl_list_empty(&reader->queue)) {
		reader->asker = wl_container_of(reader->queue.next, reader->asker, link);
		wl_list_remove(&reader->asker->link);
		reader->job = *reader->asker;
		run_job(configuration);
	}
}

static void log_outcome(const struct read_request *job) {
	if (job->error.text[0]) {
		say("%s: %s", job->kind == READ_WINDOW ? "the settings stay as they were" : "not reloaded",
			job->error.text);
	} else if (job->logs_success) {
		say("reloaded the configuration");
	}
}

static void finish_read(void *data) {
	struct configuration *configuration = data;
	struct reader *reader = &configuration->reader;
	if (reader->is_stale) {
		loaded_destroy(reader->draft);
		run_job(configuration);
		return;
	}
	struct read_request *asker = reader->asker;
	reader->asker = NULL;
	conclude(configuration, reader->draft);
	memory_return_holes();
	if (asker) {
		asker->error = reader->job.error;
		asker->is_pending = false;
	}
	if (!asker || asker == &reader->for_window || asker == &reader->for_reload) {
		log_outcome(&reader->job);
	}
	run_next(configuration);
	wl_signal_emit_mutable(&configuration->settled, NULL);
}

/* Requests */

void reader_cancel(struct configuration *configuration, struct read_request *request) {
	if (configuration->reader.asker == request) {
		configuration->reader.asker = NULL;
	} else if (request->is_pending) {
		wl_list_remove(&request->link);
	}
	request->is_pending = false;
}

/* Of a burst of windows only the last is looked up. */
void reader_ask(struct configuration *configuration, struct read_request *request) {
	reader_cancel(configuration, request);
	request->is_pending = true;
	wl_list_insert(configuration->reader.queue.prev, &request->link);
	run_next(configuration);
}

static void ask_own(struct configuration *configuration, struct read_request *request) {
	if (!reader_is_busy(&configuration->reader)) {
		configuration->reader.holds_until_us = clock_now_us() + ms_to_us(HOLD_MS);
	}
	reader_ask(configuration, request);
}

void reader_follow_window(
	struct configuration *configuration, pid_t pid, const char *window_class) {
	struct read_request *request = &configuration->reader.for_window;
	request->pid = pid;
	snprintf(request->name, sizeof request->name, "%s", window_class);
	ask_own(configuration, request);
}

void reader_reload(struct configuration *configuration, bool logs_success) {
	configuration->reader.for_reload.logs_success = logs_success;
	ask_own(configuration, &configuration->reader.for_reload);
}

void reader_begin_visit(struct configuration *configuration) {
	struct config_error error;
	writer_drop_waiting(&configuration->writer);
	layer_drop(&configuration->early_edit);
	take_undo(configuration);
	configuration_adopt(
		configuration, resolve_draft(configuration, configuration->loaded, READ_ALL, &error));
	reader_reload(configuration, false);
}

bool reader_is_busy(const struct reader *reader) {
	return reader->for_window.is_pending || reader->for_reload.is_pending;
}

uint64_t reader_holds_until_us(const struct reader *reader) {
	bool holds = reader_is_busy(reader) && clock_now_us() < reader->holds_until_us;
	return holds ? reader->holds_until_us : 0;
}

/* Life */

bool reader_start(struct configuration *configuration, struct wl_event_loop *loop) {
	struct reader *reader = &configuration->reader;
	reader->worker =
		(struct worker){.work = read_in_thread, .finish = finish_read, .data = configuration};
	reader->for_window.kind = READ_WINDOW;
	reader->for_reload.kind = READ_ALL;
	wl_list_init(&reader->queue);
	tell_faults(configuration, NULL);
	return worker_start(&reader->worker, loop);
}

static void drop_draft(void *data) {
	loaded_destroy(((struct configuration *)data)->reader.draft);
}

bool reader_stop(struct configuration *configuration, uint64_t until_us) {
	configuration->reader.worker.finish = drop_draft;
	return worker_stop(&configuration->reader.worker, until_us);
}
