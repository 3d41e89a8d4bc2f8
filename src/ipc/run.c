#include "ipc/run.h"

#include "ipc/events.h"
#include "ipc/inject.h"
#include "ipc/report.h"
#include "ipc/screens.h"
#include "ipc/settings.h"
#include "ipc/thumbnail.h"

static json_object *run_help(const char *name) {
	enum verb only = name ? verb_named(name) : VERB_COUNT;
	if (name && only == VERB_COUNT) {
		return reply_error("invalid", "help: unknown command \"%.40s\"", name);
	}
	json_object *reply = reply_ok();
	json_object *commands = put(reply, "commands", json_object_new_array());
	for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
		if (!name || verb == only) {
			json_object *command = append_object(commands);
			put_text(command, "name", usages[verb].name);
			put_text(command, "arguments", usages[verb].arguments);
			put_text(command, "summary", usages[verb].summary);
		}
	}
	return reply;
}

static json_object *change_hold(struct client *client, enum hold hold, bool take) {
	if (!take && !client->holds[hold]) {
		return reply_error("invalid", "release: this connection has no such hold");
	}
	client->holds[hold] += take ? 1 : -1;
	filter_hold(client->ipc->subjects.filter, hold, take, clock_now_us());
	return NULL;
}

/* What a command does at once. A step follows. Returns an error, or NULL. */
static json_object *begin(struct client *client, const struct command *command) {
	static const enum presence presences[] = {PRESENCE_SHOW, PRESENCE_HIDE, PRESENCE_AUTO};
	struct ipc *ipc = client->ipc;
	const struct ipc_subjects *subjects = &ipc->subjects;
	switch (command->verb) {
	case VERB_SAY:
	case VERB_ASK:
	case VERB_GAUGE:
	case VERB_LEGEND:
	case VERB_CONTROLS:
		return screens_begin(client);
	case VERB_SET:
	case VERB_TRY:
	case VERB_SAVE:
	case VERB_LEARN:
	case VERB_FORGET:
	case VERB_PROFILE:
	case VERB_RELOAD:
		return settings_begin(client);
	case VERB_TYPE:
		return inject_take_text(client);
	case VERB_HOLD:
	case VERB_RELEASE:
		return change_hold(client, (enum hold)command->choice, command->verb == VERB_HOLD);
	case VERB_LAYER:
		return filter_switch_layer(subjects->filter, command->text, clock_now_us())
			? NULL
			: reply_error("invalid", "layer: the profile has no layer \"%.40s\"", command->text);
	case VERB_CURSOR:
		filter_force_cursor(subjects->filter, presences[command->choice]);
		break;
	case VERB_FOCUS:
		ipc->withholds_focus = command->choice != 0;
		platform_note_change(subjects->platform);
		break;
	case VERB_SCREEN:
		idle_switch_screen(subjects->intake->idle, command->choice == 0);
		break;
	case VERB_ORIENT:
		subjects->devices->sensed_transform = command->choice;
		break;
	case VERB_RESTART:
		game_restart(subjects->game);
		break;
	default:
		break;
	}
	return NULL;
}

/* Starts the clock on its first call for a job. */
static bool time_is_up(struct job *job, uint64_t duration_us) {
	if (!job->step) {
		job->step++;
		job->due_us = clock_now_us() + duration_us;
	}
	return clock_now_us() >= job->due_us;
}

static json_object *run_wait(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct job *job = &client->job;
	const struct filter *filter = subjects->filter;
	bool for_window = job->command.choice == 0;
	if (!reader_is_busy(&subjects->configuration->reader) &&
		(for_window ? !rect_empty(filter_facts(filter)->screen.game_px)
					: filter_idle(filter) && screens_have_caught_up(client))) {
		return reply_ok();
	}
	uint64_t timeout_us = command_duration_us(&job->command, WAIT_DEFAULT_MS);
	if (!time_is_up(job, timeout_us)) {
		return NULL;
	}
	return reply_error("timeout", "wait: timed out after %g ms: %s", (double)timeout_us / 1000,
		for_window ? "the game has no window" : "fingers are down or steps are queued");
}

static json_object *run_restart(const struct ipc_subjects *subjects, struct job *job) {
	if (job->game_started) {
		return reply_ok();
	}
	int timeout_ms = subjects->configuration->settings->game.stop_timeout_ms + WAIT_DEFAULT_MS;
	return time_is_up(job, ms_to_us(timeout_ms))
		? reply_error("timeout", "restart: the game has not started again")
		: NULL;
}

/* The rest of the commands that can no longer fail, and do not wait. */
static json_object *run_at_once(struct client *client, const struct command *command) {
	struct ipc *ipc = client->ipc;
	const struct ipc_subjects *subjects = &ipc->subjects;
	json_object *reply = reply_ok();
	switch (command->verb) {
	case VERB_STATUS:
		report_status(reply, ipc);
		break;
	case VERB_STATS:
		report_stats(reply, ipc);
		break;
	case VERB_HOLD:
	case VERB_RELEASE:
		report_holds(reply, subjects->filter);
		break;
	case VERB_LAYER:
		put_text(reply, "layer", command->text);
		break;
	case VERB_CURSOR:
		report_cursor(reply, subjects);
		break;
	case VERB_FOCUS:
		report_focus(put(reply, "focus", json_object_new_object()),
			filter_facts(subjects->filter)->focus_loss);
		break;
	case VERB_STEER:
		filter_steer(subjects->filter, &command->steering, clock_now_us());
		break;
	case VERB_LEAD:
		filter_lead(subjects->filter, &command->lead, clock_now_us());
		break;
	case VERB_SUBSCRIBE:
		if (command->topics & ~client->topics & 1U << TOPIC_WATCH) {
			ipc_relieve_watcher(ipc);
		}
		client->topics = command->topics ? command->topics : TOPICS_USUAL;
		ipc->topics |= client->topics;
		break;
	case VERB_EXPERIMENT:
		client->experiment = EXPERIMENT_RUNS;
		break;
	case VERB_QUIT:
		game_quit(subjects->game);
		break;
	default:
		break;
	}
	return reply;
}

json_object *job_run(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct job *job = &client->job;
	const struct command *command = &job->command;
	if (!job->has_begun) {
		json_object *error = begin(client, command);
		job->has_begun = true;
		job->wants_step = !error;
		return error;
	}
	switch (command->verb) {
	case VERB_TAP:
	case VERB_DOUBLE_TAP:
	case VERB_LONG_PRESS:
	case VERB_DRAG:
	case VERB_PAN:
	case VERB_PINCH:
		return inject_gesture(client);
	case VERB_TOUCH:
		return inject_touch(client);
	case VERB_PEN:
		return inject_pen(client);
	case VERB_KEY:
		return inject_key(client);
	case VERB_TYPE:
		return inject_text(client);
	case VERB_GET:
	case VERB_SET:
	case VERB_TRY:
	case VERB_SAVE:
	case VERB_LEARN:
	case VERB_FORGET:
	case VERB_PROFILE:
	case VERB_RELOAD:
		return settings_run(client);
	case VERB_ASK:
	case VERB_LEGEND:
	case VERB_CONTROLS:
		return screens_run(client);
	case VERB_STATUS:
		return screens_have_caught_up(client) ? run_at_once(client, command) : NULL;
	case VERB_THUMBNAIL:
		return thumbnail_run(client);
	case VERB_WAIT:
		return run_wait(client);
	case VERB_SLEEP:
		return time_is_up(job, command->duration_us) ? reply_ok() : NULL;
	case VERB_RESTART:
		return run_restart(subjects, job);
	case VERB_HELP:
		return run_help(command->text);
	default:
		return run_at_once(client, command);
	}
}
