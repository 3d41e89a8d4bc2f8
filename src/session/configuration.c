#include "session/configuration.h"

#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

#include "util/log.h"
#include "util/memory.h"

/* Answers */

static void take_keymap(struct configuration *configuration, const char *text) {
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
	xkb_keymap_unref(configuration->keymap);
	configuration->keymap = xkb_keymap_new_from_string(
		context, text, XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS);
	xkb_context_unref(context);
	if (!configuration->keymap) {
		abort();
	}
}

static void take(json_object **kept, const json_object *answer, const char *name) {
	if (member(answer, name)) {
		json_object_put(*kept);
		*kept = json_object_get(member(answer, name));
	}
}

static void take_answer(
	struct configuration *configuration, const json_object *answer, struct settings *settings) {
	const json_object *log = member(answer, "log");
	for (size_t i = 0; log && i < json_object_array_length(log); i++) {
		say("%s", json_object_get_string(json_object_array_get_idx(log, i)));
	}
	take(&configuration->state, answer, "state");
	take(&configuration->facts, answer, "facts");
	configuration->is_safe = configuration_fact(configuration, "is_safe");
	if (member(answer, "keymap")) {
		take_keymap(configuration, member_text(answer, "keymap"));
	}
	if (settings) {
		struct settings *old = configuration->settings;
		configuration->settings = settings;
		wl_signal_emit_mutable(&configuration->changed, NULL);
		free(old);
		memory_return_holes();
	}
	if (!configuration->loop) {
		take(&configuration->first_notice, answer, "notice");
	} else if (member(answer, "notice")) {
		wl_signal_emit_mutable(&configuration->notice, member(answer, "notice"));
	}
}

/* Requests */

static struct request *first_request(const struct configuration *configuration) {
	struct request *request = wl_container_of(configuration->requests.next, request, link);
	return request;
}

static void send_first(struct configuration *configuration) {
	json_object *errand = first_request(configuration)->errand;
	json_object_object_add(errand, "state", json_object_get(configuration->state));
	clerk_send(&configuration->clerk, configuration->loop, json_object_get(errand));
}

static void handle_answer(void *data, json_object *answer, struct settings *settings) {
	struct configuration *configuration = data;
	struct request *request = first_request(configuration);
	take_answer(configuration, answer, settings);
	if (member_int(answer, "must_write")) {
		configuration_ask(configuration, errand_new(ERRAND_WRITE), NULL, NULL);
	}
	if (request->handle) {
		request->handle(request->data, answer);
	} else if (member(answer, "error")) {
		say("%s", member_text(answer, "error"));
	}
	json_object_put(answer);
	wl_list_remove(&request->link);
	if (configuration_is_busy(configuration)) {
		send_first(configuration);
	}
	json_object_put(request->errand);
	free(request);
	wl_signal_emit_mutable(&configuration->settled, NULL);
}

void configuration_ask(
	struct configuration *configuration, json_object *errand, request_handler *handle, void *data) {
	struct request *request = allocate(sizeof *request);
	*request = (struct request){.errand = errand, .handle = handle, .data = data};
	bool is_first = !configuration_is_busy(configuration);
	wl_list_insert(configuration->requests.prev, &request->link);
	if (is_first) {
		send_first(configuration);
	}
}

void configuration_disown(struct configuration *configuration, const void *data) {
	struct request *request;
	wl_list_for_each (request, &configuration->requests, link) {
		request->handle = request->data == data ? NULL : request->handle;
	}
}

void configuration_follow_window(
	struct configuration *configuration, pid_t pid, const char *window_class) {
	// Of a burst of windows only the last need be looked up.
	struct request *last = wl_container_of(configuration->requests.prev, last, link);
	bool replaces = configuration->requests.prev != configuration->requests.next &&
		member_int(last->errand, "task") == ERRAND_WINDOW;
	json_object *errand = replaces ? last->errand : errand_new(ERRAND_WINDOW);
	member_put_int(errand, "pid", pid);
	member_put_text(errand, "class", window_class);
	if (!replaces) {
		configuration_ask(configuration, errand, NULL, NULL);
	}
}

bool configuration_is_busy(const struct configuration *configuration) {
	return !wl_list_empty(&configuration->requests);
}

bool configuration_is_changing(const struct configuration *configuration) {
	const struct request *request;
	wl_list_for_each (request, &configuration->requests, link) {
		if (!request->handle && member_int(request->errand, "task") != ERRAND_WRITE) {
			return true;
		}
	}
	return false;
}

/* Life */

static void take_status(void *data, json_object *answer) {
	*(int *)data = member(answer, "status") ? member_int(answer, "status") : EXIT_FAILURE;
	if (member(answer, "error")) {
		say("%s", member_text(answer, "error"));
	}
}

int configuration_init(struct configuration *configuration, char *const *argv) {
	*configuration = (struct configuration){0};
	json_object *errand = errand_new(ERRAND_START);
	json_object_object_add(errand, "argv", json_object_new_array());
	for (; *argv; argv++) {
		json_object_array_add(member(errand, "argv"), json_object_new_string(*argv));
	}
	int status = EXIT_FAILURE;
	wl_signal_init(&configuration->changed);
	wl_signal_init(&configuration->settled);
	wl_signal_init(&configuration->notice);
	wl_list_init(&configuration->requests);
	clerk_init(&configuration->clerk, handle_answer, configuration);
	configuration_ask(configuration, errand, take_status, &status);
	clerk_wait(&configuration->clerk);
	return status;
}

void configuration_start(struct configuration *configuration, struct wl_event_loop *loop) {
	configuration->loop = loop;
	if (configuration->first_notice) {
		wl_signal_emit_mutable(&configuration->notice, configuration->first_notice);
	}
}

void configuration_stop(struct configuration *configuration) {
	configuration->loop = NULL;
	clerk_wait(&configuration->clerk);
	if (configuration_fact(configuration, "has_unsaved")) {
		configuration_ask(configuration, errand_new(ERRAND_WRITE), NULL, NULL);
		clerk_wait(&configuration->clerk);
	}
}

void configuration_finish(struct configuration *configuration) {
	close(configuration->clerk.program_fd);
	free(configuration->settings);
	xkb_keymap_unref(configuration->keymap);
	json_object_put(configuration->state);
	json_object_put(configuration->facts);
	json_object_put(configuration->first_notice);
}
