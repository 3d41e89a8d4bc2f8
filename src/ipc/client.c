#include "ipc/client.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ipc/inject.h"
#include "ipc/run.h"
#include "ipc/screens.h"
#include "ipc/settings.h"
#include "util/process.h"

/* A flood of commands gives way to the game and the other clients this often. */
enum { TURN_US = 1000 };
enum { STRANGERS_MAX = 8 }; // so that the game leaves room for the owner

static void reply(struct client *client, json_object *object) {
	connection_queue(&client->connection, json_line(object));
	json_object_put(object);
	client->has_reply = true;
}

static int handle_client_ready(int fd, uint32_t mask, void *data) {
	struct client *client = data;
	client->connection.hung_up |= (mask & (WL_EVENT_HANGUP | WL_EVENT_ERROR)) != 0;
	if (connection_wants_input(&client->connection) && mask != WL_EVENT_WRITABLE) {
		connection_read(&client->connection);
	}
	client->has_reply |= (mask & WL_EVENT_WRITABLE) != 0;
	ipc_schedule(client->ipc);
	return 0;
}

static json_object *refusal(const struct ipc *ipc, int fd, bool *is_stranger) {
	struct ucred peer;
	socklen_t size = sizeof(peer);
	if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 ||
		(peer.uid != geteuid() && peer.uid != 0)) {
		return reply_error("refused", "only tapbooth's own user and root may control it");
	}
	*is_stranger = ipc->subjects.platform->is_public && process_is_sandboxed(peer.pid);
	int most = *is_stranger ? STRANGERS_MAX : CLIENTS_MAX;
	if (wl_list_length(&ipc->clients) >= most) {
		return reply_error("refused", "too many clients: the limit is %d", most);
	}
	return NULL;
}

static bool is_for_games(const struct command *command) {
	bool assigns = command->verb == VERB_SET || command->verb == VERB_TRY;
	return command->verb == VERB_HOLD || command->verb == VERB_RELEASE ||
		(assigns && (!command->name || strcasecmp(command->name, "touch.mode") == 0));
}

void client_accept(struct ipc *ipc, int fd) {
	struct connection connection = {.fd = fd};
	bool is_stranger = false;
	json_object *error = refusal(ipc, fd, &is_stranger);
	struct client *client = error ? NULL : calloc(1, sizeof(*client));
	if (client) {
		client->ipc = ipc;
		client->is_stranger = is_stranger;
		client->connection = connection;
		client->watched = WL_EVENT_READABLE;
		client->source = wl_event_loop_add_fd(
			ipc->subjects.platform->loop, fd, client->watched, handle_client_ready, client);
		if (client->source) {
			wl_list_insert(ipc->clients.prev, &client->link);
			return;
		}
		free(client);
	}
	error = error ? error : reply_error("refused", "tapbooth is out of memory or descriptors");
	connection_queue(&connection, json_line(error));
	json_object_put(error);
	connection_close(&connection);
}

/* Experiments */

void client_note_landing(struct client *client, const void *source) {
	if (client->experiment == EXPERIMENT_RUNS && source != client) {
		client->experiment = EXPERIMENT_TOUCHED;
		client->touch_source = source;
		client->ipc->pass_again = true;
		ipc_schedule(client->ipc);
	}
}

/* With the trial gone, the experiment's taps would be real clicks. */
static bool refuse_if_stopped(struct client *client) {
	const struct command *command = &client->job.command;
	bool acts = command->verb <= VERB_PEN || command->verb == VERB_EXPERIMENT ||
		(command->verb == VERB_TRY && command->name);
	bool refuses = client->busy && acts && client->experiment == EXPERIMENT_STOPPED;
	if (refuses) {
		client->busy = false;
		reply(client, reply_error("refused", "the screen was touched"));
	}
	return refuses;
}

static void stop_experiment(struct client *client) {
	client->experiment = EXPERIMENT_STOPPED;
	// The finger that says "stop" must not click once taps are back.
	filter_cancel_source(client->ipc->subjects.filter, client->touch_source, clock_now_us());
	inject_withdraw(client);
	client->injected.finger_count = 0;
	settings_end_trial(client);
}

/* Commands */

/* Starts the next line's job, or replies that it has none. Returns false without a line. */
static bool take_line(struct client *client) {
	char *line = NULL;
	size_t length = 0;
	enum line_result result = connection_take_line(&client->connection, &line, &length);
	if (result == LINE_TOO_LONG) {
		reply(
			client, reply_error("invalid", "line too long: the limit is %d bytes", LINE_MAX_BYTES));
	} else if (result == LINE_READY && !command_is_blank(line, length)) {
		const struct facts *facts = filter_facts(client->ipc->subjects.filter);
		struct command_error error;
		client->job = (struct job){.due_us = NEVER};
		client->busy =
			command_parse(line, length, facts->screen.output_px, &client->job.command, &error);
		if (!client->busy) {
			reply(client, reply_error("invalid", "%s", error.text));
		} else if (client->is_stranger && !is_for_games(&client->job.command)) {
			client->busy = false;
			reply(client,
				reply_error(
					"refused", "in public a game may only hold, release and set touch.mode"));
		}
	}
	return result != LINE_NONE;
}

uint64_t client_work(struct client *client) {
	uint64_t turn_end_us = clock_now_us() + TURN_US;
	if (client->experiment == EXPERIMENT_TOUCHED) {
		stop_experiment(client);
	}
	// A command that follows a new window sees its settings.
	const struct reader *reader = &client->ipc->subjects.configuration->reader;
	uint64_t held_until_us = 0;
	while (
		client->busy || (!(held_until_us = reader_holds_until_us(reader)) && take_line(client))) {
		if (client->busy && !refuse_if_stopped(client)) {
			json_object *result = job_run(client);
			if (client->job.wants_step) {
				client->job.wants_step = false;
				platform_step_now(client->ipc->subjects.platform);
				continue;
			}
			if (!result) {
				return client->job.due_us;
			}
			client->busy = false;
			reply(client, result);
		}
		if (clock_now_us() >= turn_end_us) {
			return turn_end_us;
		}
	}
	return held_until_us ? held_until_us : NEVER;
}

bool client_flush(struct client *client, bool events_due) {
	struct connection *connection = &client->connection;
	bool blocked = client->watched & WL_EVENT_WRITABLE;
	if (client->has_reply || (events_due && !blocked)) {
		connection_write(connection);
		blocked = connection->output.size > 0;
		client->has_reply = false;
	}
	// What a client wrote before it left still runs, as long as it waits only for the disk.
	bool said_all = connection->input_ended && !connection_has_line(connection);
	bool served = said_all && !client->busy && !client->topics && !connection->output.size;
	if (connection->overflowed || served ||
		(connection->hung_up && !settings_await_disk(client) && (client->busy || said_all))) {
		return false;
	}
	uint32_t wanted = (connection_wants_input(connection) ? WL_EVENT_READABLE : 0) |
		(blocked ? WL_EVENT_WRITABLE : 0);
	if (wanted != client->watched) {
		client->watched = wanted;
		wl_event_source_fd_update(client->source, wanted);
	}
	return true;
}

void client_destroy(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	wl_list_remove(&client->link);
	inject_withdraw(client);
	screens_withdraw(client);
	thumbnail_finish(&client->job.thumbnail);
	settings_withdraw(client);
	for (enum hold hold = 0; hold < HOLD_COUNT; hold++) {
		while (client->holds[hold]-- > 0) {
			filter_hold(subjects->filter, hold, false, clock_now_us());
		}
	}
	client->ipc->dropped_clients += client->connection.overflowed;
	wl_event_source_remove(client->source);
	connection_close(&client->connection);
	free(client);
}
