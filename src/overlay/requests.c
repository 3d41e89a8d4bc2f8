#include "overlay/requests.h"

#include <stdio.h>
#include <unistd.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_scene.h>

#include "session/fitter.h"
#include "util/clock.h"

static struct overlay *overlay_of(struct wl_resource *resource) {
	struct overlay *overlay = wl_container_of(wl_resource_get_user_data(resource), overlay, panel);
	return overlay;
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
	json_object_put(overlay_of(resource)->values); // a panel may have died amid a change
	overlay_of(resource)->values = NULL;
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
	overlay->values = overlay->values ? overlay->values : json_object_new_object();
	member_put_text(overlay->values, key, value);
}

static void run(struct wl_client *client, struct wl_resource *resource, uint32_t chore) {
	static const enum errand_task tasks[] = {[CHORE_CHANGE] = ERRAND_CHANGE,
		[CHORE_UNDO] = ERRAND_UNDO,
		[CHORE_DEFAULTS] = ERRAND_DEFAULTS,
		[CHORE_FORGET] = ERRAND_FORGET};
	struct overlay *overlay = overlay_of(resource);
	if (chore == CHORE_QUIT) {
		game_quit(overlay->subjects.game);
	} else if (chore == CHORE_CLOSE_DIALOG) {
		struct window *dialog = windows_dialog(overlay->subjects.windows);
		if (dialog) {
			dialog->kind->close(dialog);
		}
	} else if (chore == CHORE_WAIT) {
		visit_wait(overlay->subjects.visit, clock_now_us());
	} else if (chore == CHORE_ADMIT_OWNER) {
		overlay->subjects.visit->owner_is_in = true;
	} else if (chore == CHORE_KEEP_STATE) {
		configuration_ask(overlay->subjects.configuration, errand_new(ERRAND_SAVE), NULL, NULL);
		game_keep_home(overlay->subjects.game);
	} else if (chore == CHORE_FIT || chore == CHORE_FIT_CURSOR) {
		int failure = fitter_start(chore == CHORE_FIT ? "fit-asking" : "cursor");
		if (failure) {
			overlay_say(overlay, "Fit cannot be run", strerror(failure));
		}
	} else if (chore >= CHORE_CHANGE && chore <= CHORE_FORGET) {
		json_object *errand = errand_new(tasks[chore]);
		json_object_object_add(errand, "values", overlay->values);
		overlay->values = NULL;
		configuration_ask(overlay->subjects.configuration, errand, NULL, NULL);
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
	.report = report,
	.done = done};
