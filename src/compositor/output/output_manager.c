#include "compositor/output/output_manager.h"

#include <stdio.h>
#include <wlr/types/wlr_output_management_v1.h>

#include "session/changes.h"
#include "util/memory.h"

struct output_manager {
	struct outputs *outputs;
	struct configuration *configuration;
	struct wlr_output_manager_v1 *wlr;
	struct hooks hooks;
};

static void handle_outputs_changed(void *owner, void *data) {
	struct output_manager *manager = owner;
	struct wlr_output_configuration_v1 *configuration = wlr_output_configuration_v1_create();
	if (!configuration) {
		return;
	}
	const struct outputs *outputs = manager->outputs;
	struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		struct wlr_output_configuration_head_v1 *head =
			wlr_output_configuration_head_v1_create(configuration, output->wlr);
		if (head) {
			head->state.enabled = output->wlr == outputs->chosen;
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

/* Returns whether the settings can be those of that head. */
static bool set_head(
	const struct output_manager *manager, const struct wlr_output_head_v1_state *head, bool apply) {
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
	bool named = wl_list_length(&manager->outputs->list) > 1;
	const char *const values[][2] = {{"output.name", named ? head->output->name : ""},
		{"output.mode", mode}, {"output.transform", transform_names[head->transform]},
		{"output.scale", scale}};
	// A request holds the present scale unless it names another, and must not pin an automatic one.
	size_t count = sizeof values / sizeof *values - (head->scale == head->output->scale);
	struct layer *edit = NULL;
	struct config_error unused;
	bool valid = true;
	for (size_t i = 0; valid && i < count; i++) {
		valid = layer_put(&edit, values[i][0], values[i][1], (struct place){0}, &unused);
	}
	valid = valid && (!apply || change_set(manager->configuration, NULL, edit, &unused));
	layer_drop(&edit);
	return valid;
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
	const struct wlr_output_head_v1_state *lit = NULL;
	bool valid = find_lit_head(configuration, &lit) && (!lit || head_is_possible(lit));
	if (valid && apply) {
		manager->outputs->switched_off = !lit;
	}
	if (valid && lit) {
		valid = set_head(manager, lit, apply);
	} else if (valid && apply) {
		outputs_apply(manager->outputs);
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

struct output_manager *output_manager_create(
	struct outputs *outputs, struct configuration *configuration) {
	struct output_manager *manager = allocate(sizeof *manager);
	manager->outputs = outputs;
	manager->configuration = configuration;
	manager->wlr = wlr_output_manager_v1_create(outputs->platform->display);
	hooks_add(&manager->hooks, &outputs->changed, handle_outputs_changed, manager);
	hooks_add(&manager->hooks, &manager->wlr->events.apply, handle_apply, manager);
	hooks_add(&manager->hooks, &manager->wlr->events.test, handle_test, manager);
	return manager;
}

void output_manager_destroy(struct output_manager *manager) {
	hooks_clear(&manager->hooks);
	free(manager);
}
