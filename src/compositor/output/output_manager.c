/* Lets wlr-randr change the output, by way of the same settings that a file would. */
#include <stdlib.h>
#include <wlr/types/wlr_output_management_v1.h>

#include "compositor/output/output.h"

struct output_manager {
	struct server *server;
	struct wlr_output_manager_v1 *wlr;
	struct hooks hooks;
};

void output_manager_publish(struct output_manager *manager) {
	struct wlr_output_configuration_v1 *configuration = wlr_output_configuration_v1_create();
	if (!configuration) {
		return;
	}
	const struct outputs *outputs = manager->server->outputs;
	struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		struct wlr_output_configuration_head_v1 *head =
			wlr_output_configuration_head_v1_create(configuration, output->wlr);
		if (head) {
			head->state.enabled = output == outputs->chosen;
		}
	}
	wlr_output_manager_v1_set_configuration(manager->wlr, configuration);
}

/* Returns false if more than one head is on: there is one game, on one output. */
static bool find_lit_head(const struct wlr_output_configuration_v1 *configuration,
	const struct wlr_output_head_v1_state **lit) {
	*lit = NULL;
	const struct wlr_output_configuration_head_v1 *head;
	wl_list_for_each (head, &configuration->heads, link) {
		if (head->state.enabled && *lit) {
			return false;
		}
		*lit = head->state.enabled ? &head->state : *lit;
	}
	return true;
}

/* Returns NULL if a value is out of range. */
static struct config *config_for(
	const struct server *server, const struct wlr_output_head_v1_state *head) {
	const struct wlr_output_mode *listed = head->mode;
	int refresh_mhz = listed ? listed->refresh : head->custom_mode.refresh;
	char mode[64];
	char scale[32];
	int length =
		snprintf(mode, sizeof mode, "%dx%d", listed ? listed->width : head->custom_mode.width,
			listed ? listed->height : head->custom_mode.height);
	if (refresh_mhz > 0) {
		snprintf(mode + length, sizeof mode - (size_t)length, "@%g", refresh_mhz / 1000.0);
	}
	snprintf(scale, sizeof scale, "%g", head->scale);
	// Naming an output that would be chosen anyway would stop another from ever replacing it.
	bool named = wl_list_length(&server->outputs->list) > 1;
	const char *const changes[][2] = {
		{"output.name", named ? head->output->name : ""},
		{"output.mode", mode},
		{"output.transform", transform_names[head->transform]},
		{"output.scale", scale},
	};
	struct config *config = NULL;
	for (size_t i = 0; i < sizeof changes / sizeof *changes && (config || i == 0); i++) {
		struct config_error error;
		struct config *base = config;
		config = config_with(base ? base : server->config, changes[i][0], changes[i][1], &error);
		config_destroy(base);
	}
	return config;
}

static bool head_is_possible(const struct wlr_output_head_v1_state *head) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_head_v1_state_apply(head, &state);
	bool possible = (head->mode || wl_list_empty(&head->output->modes)) &&
		wlr_output_test_state(head->output, &state);
	wlr_output_state_finish(&state);
	return possible;
}

static void answer(
	struct output_manager *manager, struct wlr_output_configuration_v1 *configuration, bool apply) {
	struct server *server = manager->server;
	const struct wlr_output_head_v1_state *lit = NULL;
	bool valid = find_lit_head(configuration, &lit) && (!lit || head_is_possible(lit));
	struct config *config = valid && lit ? config_for(server, lit) : NULL;
	valid = valid && (config || !lit);
	if (valid && apply) {
		server->outputs->switched_off = !lit;
		if (!server_adopt(server, config)) {
			outputs_apply(server->outputs);
		}
	} else {
		config_destroy(config);
	}
	if (valid) {
		wlr_output_configuration_v1_send_succeeded(configuration);
	} else {
		wlr_output_configuration_v1_send_failed(configuration);
	}
	wlr_output_configuration_v1_destroy(configuration);
}

static void handle_apply(void *owner, void *data) {
	answer(owner, data, true);
}

static void handle_test(void *owner, void *data) {
	answer(owner, data, false);
}

struct output_manager *output_manager_create(struct server *server) {
	struct output_manager *manager = allocate(sizeof *manager);
	manager->server = server;
	manager->wlr = wlr_output_manager_v1_create(server->display);
	hooks_add(&manager->hooks, &manager->wlr->events.apply, handle_apply, manager);
	hooks_add(&manager->hooks, &manager->wlr->events.test, handle_test, manager);
	return manager;
}

void output_manager_destroy(struct output_manager *manager) {
	hooks_clear(&manager->hooks);
	free(manager);
}
