#include "overlay/requests.h"

#include <stdio.h>
#include <unistd.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_scene.h>

#include "session/changes.h"
#include "util/clock.h"
#include "util/log.h"

static struct overlay *overlay_of(struct wl_resource *resource) {
	struct overlay *overlay = wl_container_of(wl_resource_get_user_data(resource), overlay, panel);
	return overlay;
}

static void drop_edit(struct overlay *overlay) {
	layer_drop(&overlay->edit);
	overlay->edit_error.text[0] = '\0';
}

static void map_if_filled(struct wlr_surface *surface) {
	if (wlr_surface_has_buffer(surface)) {
		wlr_surface_map(surface);
	}
}

static void show_in(struct wlr_scene_tree *tree, struct wl_resource *surface) {
	static const struct wlr_surface_role role = {
		.name = "panel", .no_object = true, .commit = map_if_filled};
	if (wlr_surface_set_role(wlr_surface_from_resource(surface), &role, surface, 0)) {
		wlr_scene_subsurface_tree_create(tree, wlr_surface_from_resource(surface));
	}
}

static void show(struct wl_client *client, struct wl_resource *resource, struct wl_resource *lower,
	struct wl_resource *upper) {
	drop_edit(overlay_of(resource)); // a panel may have died amid a change
	show_in(overlay_of(resource)->lower, lower);
	show_in(overlay_of(resource)->upper, upper);
}

static void key(
	struct wl_client *client, struct wl_resource *resource, uint32_t code, uint32_t pressed) {
	struct panel *panel = &overlay_of(resource)->panel;
	if (code < CODE_COUNT) {
		panel_switch_key(panel, (uint16_t)code, pressed);
	}
	panel->has_news = true;
}

static void assign(
	struct wl_client *client, struct wl_resource *resource, const char *key, const char *value) {
	struct overlay *overlay = overlay_of(resource);
	struct config_error error;
	if (!config_edit(overlay->subjects.configuration->config, &overlay->edit, key, value, &error)) {
		overlay->edit_error = error;
	}
}

static bool change(struct overlay *overlay, enum request request, struct config_error *error) {
	struct configuration *configuration = overlay->subjects.configuration;
	switch (request) {
	case REQUEST_UNDO:
		return change_undo(configuration, error);
	case REQUEST_DEFAULTS:
		return change_to_defaults(configuration, error);
	case REQUEST_FORGET:
		return change_forget(configuration, error);
	default:
		*error = overlay->edit_error;
		return !error->text[0] && change_as_player(configuration, overlay->edit, error);
	}
}

/* The rest is in app/kiosk.c. */
static void keep_home(struct overlay *overlay) {
	struct game *game = overlay->subjects.game;
	if (game->phase == GAME_RUNNING && game->launch.is_sandboxed &&
		game->run.wanted_home == HOME_AS_IS && game->run.report.home == HOME_AS_IS) {
		overlay_say(overlay, "Keeping the saved games", "");
		game_order_home(game, HOME_DRAFTED);
	}
}

static void run(struct wl_client *client, struct wl_resource *resource, uint32_t request) {
	struct overlay *overlay = overlay_of(resource);
	struct nested *nested = overlay->subjects.outputs->nested;
	if (request == REQUEST_QUIT) {
		game_quit(overlay->subjects.game);
	} else if (request == REQUEST_FULLSCREEN && nested) {
		nested->toggle_fullscreen(nested);
	} else if (request == REQUEST_MINIMISE && nested) {
		nested->minimise(nested);
	} else if (request == REQUEST_CLOSE_DIALOG) {
		struct window *dialog = windows_dialog(overlay->subjects.windows);
		if (dialog) {
			dialog->kind->close(dialog);
		}
	} else if (request == REQUEST_WAIT) {
		visit_wait(overlay->subjects.visit, clock_now_us());
	} else if (request == REQUEST_ADMIT_OWNER) {
		overlay->subjects.visit->owner_is_in = true;
	} else if (request == REQUEST_KEEP_STATE) {
		keep_home(overlay);
	} else if (request == REQUEST_FIT || request == REQUEST_FIT_CURSOR) {
		struct watcher *watcher = overlay->subjects.watcher;
		if (!watcher_run(watcher, request == REQUEST_FIT ? "fit-asking" : "cursor")) {
			overlay_say(overlay, "Fit cannot be run", strrchr(watcher->for_task.cause, ':') + 2);
		}
	} else if (request >= REQUEST_CHANGE && request <= REQUEST_FORGET) {
		struct config_error error;
		if (!change(overlay, request, &error)) {
			say("%s", error.text);
			overlay_say(overlay, "That cannot be changed", config_cause(&error));
		}
		drop_edit(overlay);
	}
	overlay->panel.has_news = true;
}

static void say_message(
	struct wl_client *client, struct wl_resource *resource, const char *title, const char *detail) {
	overlay_say(overlay_of(resource), title, detail);
}

static void answer(
	struct wl_client *client, struct wl_resource *resource, uint32_t serial, const char *text) {
	struct overlay *overlay = overlay_of(resource);
	if (serial == overlay->question_serial) {
		snprintf(overlay->answer, sizeof overlay->answer, "%s", text);
		overlay->question = QUESTION_NONE;
	}
	overlay->panel.has_news = true;
}

static void choose(struct wl_client *client, struct wl_resource *resource, const char *command) {
	const struct overlay_subjects *subjects = &overlay_of(resource)->subjects;
	if (subjects->start_screen->lists_games) {
		snprintf(subjects->start_screen->chosen, CHOSEN_MAX_BYTES, "%s", command);
		game_quit(subjects->game);
	}
}

static void report(struct wl_client *client, struct wl_resource *resource, int fd) {
	struct panel *panel = &overlay_of(resource)->panel;
	json_object_put(panel->report);
	panel->report = json_object_from_fd(fd);
	close(fd);
}

static void done(struct wl_client *client, struct wl_resource *resource, struct wl_array *array) {
	struct overlay *overlay = overlay_of(resource);
	struct panel_view view = {0};
	memcpy(&view, array->data, earlier(array->size, sizeof view));
	if (overlay->panel.shared->state.dismisses_legend) {
		overlay->dismisses_legend = false;
	}
	if (view.page[0] && !overlay->panel.view.page[0] &&
		filter_facts(overlay->subjects.filter)->legend_open) {
		overlay_show_legend(overlay, false);
	}
	panel_end_turn(&overlay->panel, &view);
}

const struct tapbooth_panel_v1_interface panel_requests = {.show = show,
	.key = key,
	.assign = assign,
	.run = run,
	.say = say_message,
	.answer = answer,
	.choose = choose,
	.report = report,
	.done = done};
