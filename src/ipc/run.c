/* What each command does, but for fingers and keys, which are in inject.c. */
#include <stdarg.h>
#include <string.h>

#include "ipc/client.h"
#include "util/text.h"

enum { WAIT_DEFAULT_MS = 10000 };

json_object *reply_ok(void) {
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", true);
	return reply;
}

json_object *reply_error(const char *code, const char *format, ...) {
	struct config_error error;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error.text, sizeof(error.text), format, arguments);
	va_end(arguments);
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", false);
	put_text(reply, "code", code);
	put_text(reply, "error", error.text);
	return reply;
}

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

static void add_setting(void *data, const char *key, const char *value) {
	json_object *valid_key = json_text(key); // it may hold a name from a file
	json_object_object_add(data, json_object_get_string(valid_key), json_text(value));
	json_object_put(valid_key);
}

static void add_lone_setting(void *data, const char *key, const char *value) {
	add_setting(json_object_object_get(data, "settings"), key, value);
	put_text(data, "value", value);
}

static json_object *run_get(const struct ipc_subjects *subjects, const char *key) {
	json_object *reply = reply_ok();
	json_object *settings = put(reply, "settings", json_object_new_object());
	struct config_error error;
	if (!key) {
		config_each(subjects->configuration->current, add_setting, settings);
	} else if (!config_get(
				   subjects->configuration->current, key, add_lone_setting, reply, &error)) {
		json_object_put(reply);
		return reply_error("invalid", "%s", error.text);
	}
	return reply;
}

static json_object *run_set(struct client *client, const struct command *command) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	struct config_error error;
	struct configuration *configuration = subjects->configuration;
	if (!configuration_set(configuration, command->name, command->text, &error)) {
		return reply_error("invalid", "%s", error.text);
	}
	trial_keep(client, command->name);
	return run_get(subjects, command->name);
}

static json_object *run_try(struct client *client, const struct command *command) {
	struct config_error error;
	if (!command->name) {
		trial_end(client);
		return reply_ok();
	}
	return trial_change(client, command->name, command->text, &error)
		? run_get(&client->ipc->subjects, command->name)
		: reply_error("invalid", "%s", error.text);
}

static json_object *run_say(const struct ipc_subjects *subjects, const char *text) {
	char title[WIDGET_TEXT_MAX];
	if (snprintf(title, sizeof title, "%s", text) >= (int)sizeof title) {
		return reply_error("invalid", "say: too long: the limit is %zu bytes", sizeof title - 1);
	}
	make_printable(title);
	char *bar = strstr(title, " | ");
	if (bar) {
		*bar = '\0';
	}
	menu_tell(&subjects->overlay->menu, title, bar ? bar + 3 : "", clock_now_us());
	platform_step_now(subjects->platform);
	return reply_ok();
}

static json_object *run_save(const struct ipc_subjects *subjects) {
	struct config_error error;
	char path[PATH_MAX];
	if (!configuration_save(subjects->configuration, &error)) {
		menu_say_unsaved(&subjects->overlay->menu, &error, clock_now_us());
		platform_step_now(subjects->platform);
		return reply_error("failed", "save: %s", error.text);
	}
	json_object *reply = reply_ok();
	config_player_path(subjects->configuration->sources.game, path);
	put_text(reply, "path", path);
	return reply;
}

static json_object *run_profile(
	const struct ipc_subjects *subjects, const struct command *command) {
	struct config_error error;
	bool reloads = command->verb == VERB_RELOAD || command->text;
	if (reloads && !configuration_reload(subjects->configuration, command->text, &error)) {
		return reply_error("invalid", "%s", error.text);
	}
	json_object *reply = reply_ok();
	report_profile(reply, subjects);
	return reply;
}

static json_object *run_hold(struct client *client, enum hold hold, bool take) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	if (!take && !client->holds[hold]) {
		return reply_error("invalid", "release: this connection has no such hold");
	}
	client->holds[hold] += take ? 1 : -1;
	filter_hold(subjects->filter, hold, take, clock_now_us());
	platform_step_now(subjects->platform);
	json_object *reply = reply_ok();
	report_holds(reply, subjects->filter);
	return reply;
}

static json_object *run_layer(const struct ipc_subjects *subjects, const char *name) {
	if (!filter_switch_layer(subjects->filter, name, clock_now_us())) {
		return reply_error("invalid", "layer: the profile has no layer \"%.40s\"", name);
	}
	platform_step_now(subjects->platform);
	json_object *reply = reply_ok();
	put_text(reply, "layer", filter_status(subjects->filter).layer);
	return reply;
}

/* Starts the clock on its first call for a job. */
static bool time_is_up(struct job *job, uint64_t duration_us) {
	if (!job->step) {
		job->step++;
		job->due_us = clock_now_us() + duration_us;
	}
	return clock_now_us() >= job->due_us;
}

static json_object *run_wait(const struct ipc_subjects *subjects, struct job *job) {
	const struct filter *filter = subjects->filter;
	bool for_window = job->command.choice == 0;
	if (for_window ? !rect_empty(filter_facts(filter)->screen.game_px) : filter_idle(filter)) {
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
	if (!job->step) {
		game_restart(subjects->game);
		platform_step_now(subjects->platform);
	}
	if (job->game_started) {
		return reply_ok();
	}
	int timeout_ms =
		subjects->configuration->current->settings.game.stop_timeout_ms + WAIT_DEFAULT_MS;
	return time_is_up(job, ms_to_us(timeout_ms))
		? reply_error("timeout", "restart: the game has not started again")
		: NULL;
}

/* The commands that can neither fail nor wait. */
static json_object *run_at_once(struct client *client, const struct command *command) {
	static const enum presence presences[] = {PRESENCE_SHOW, PRESENCE_HIDE, PRESENCE_AUTO};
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
	case VERB_LEGEND:
		if (command->choice >= 0) {
			legend_screen_show(&subjects->overlay->legend, command->choice == 0);
			platform_step_now(subjects->platform);
		}
		report_legend(reply, subjects);
		break;
	case VERB_CONTROLS:
		report_controls(reply, subjects);
		break;
	case VERB_CURSOR:
		filter_force_cursor(subjects->filter, presences[command->choice]);
		platform_step_now(subjects->platform);
		report_cursor(reply, subjects);
		break;
	case VERB_FOCUS:
		ipc->withholds_focus = command->choice != 0;
		platform_note_change(subjects->platform);
		platform_step_now(subjects->platform);
		report_focus(put(reply, "focus", json_object_new_object()),
			filter_facts(subjects->filter)->focus_loss);
		break;
	case VERB_SUBSCRIBE:
		client->topics = command->topics ? command->topics : TOPICS_USUAL;
		ipc->topics |= client->topics;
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
	case VERB_GET:
		return run_get(subjects, command->text);
	case VERB_SET:
		return run_set(client, command);
	case VERB_TRY:
		return run_try(client, command);
	case VERB_SAY:
		return run_say(subjects, command->text);
	case VERB_SAVE:
		return run_save(subjects);
	case VERB_PROFILE:
	case VERB_RELOAD:
		return run_profile(subjects, command);
	case VERB_HOLD:
	case VERB_RELEASE:
		return run_hold(client, (enum hold)command->choice, command->verb == VERB_HOLD);
	case VERB_LAYER:
		return run_layer(subjects, command->text);
	case VERB_SCREEN:
	case VERB_ORIENT:
	case VERB_GAUGE:
		return tablet_run(client);
	case VERB_WAIT:
		return run_wait(subjects, job);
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
