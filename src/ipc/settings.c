#include "ipc/settings.h"

#include "ipc/run.h"

static void take_answer(void *data, json_object *answer) {
	struct client *client = data;
	client->job.answer = json_object_get(answer);
}

static json_object *errand_for(const struct client *client, enum errand_task task) {
	json_object *errand = errand_new(task);
	// Its descriptor is not another's until the end of its trial has been asked for.
	member_put_int(errand, "connection", client->connection.fd);
	return errand;
}

json_object *settings_run(struct client *client) {
	static const enum errand_task tasks[VERB_COUNT] = {[VERB_GET] = ERRAND_GET,
		[VERB_SET] = ERRAND_SET,
		[VERB_TRY] = ERRAND_TRY,
		[VERB_SAVE] = ERRAND_SAVE,
		[VERB_LEARN] = ERRAND_LEARN,
		[VERB_FORGET] = ERRAND_FORGET,
		[VERB_PROFILE] = ERRAND_PROFILE,
		[VERB_RELOAD] = ERRAND_RELOAD};
	struct job *job = &client->job;
	enum verb verb = job->command.verb;
	if (!job->awaits_clerk) {
		json_object *errand = errand_for(client, tasks[verb]);
		member_put_text(errand, "key", job->command.name);
		member_put_text(errand, "text", job->command.text);
		job->awaits_clerk = true;
		client->has_tried |= verb == VERB_TRY;
		if (verb == VERB_TRY && !job->command.name) {
			client->experiment = EXPERIMENT_NONE;
		}
		configuration_ask(client->ipc->subjects.configuration, errand, take_answer, client);
	}
	if (!job->answer) {
		return NULL;
	}
	const char *error = member_text(job->answer, "error");
	json_object *reply = error ? reply_error(verb == VERB_SAVE ? "failed" : "invalid", "%s", error)
							   : json_object_get(member(job->answer, "reply"));
	json_object_put(job->answer);
	*job = (struct job){0};
	return reply;
}

void settings_end_trial(struct client *client) {
	configuration_ask(
		client->ipc->subjects.configuration, errand_for(client, ERRAND_TRY), NULL, NULL);
}

void settings_withdraw(struct client *client) {
	struct configuration *configuration = client->ipc->subjects.configuration;
	configuration_disown(configuration, client);
	json_object_put(client->job.answer);
	if (client->has_tried) {
		settings_end_trial(client);
	}
}
