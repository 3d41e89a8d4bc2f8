#include "compositor/output/output.h"

#include <math.h>
#include <stdlib.h>
#include <wlr/backend/drm.h>
#include <wlr/backend/multi.h>
#include <wlr/backend/wayland.h>
#include <wlr/backend/x11.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_scene.h>

#include "util/log.h"
#include "util/memory.h"

static struct size measure(
	const struct outputs *outputs, void (*resolution)(struct wlr_output *, int *, int *)) {
	int width = 0;
	int height = 0;
	if (outputs->chosen) {
		resolution(outputs->chosen, &width, &height);
	}
	return (struct size){width, height};
}

struct size outputs_size_px(const struct outputs *outputs) {
	return measure(outputs, wlr_output_transformed_resolution);
}

struct size outputs_logical_size_px(const struct outputs *outputs) {
	return measure(outputs, wlr_output_effective_resolution);
}

double outputs_scale(const struct outputs *outputs) {
	return outputs->chosen ? outputs->chosen->scale : 1;
}

double outputs_host_scale(const struct outputs *outputs) {
	return outputs->nested ? outputs->nested->scale : 1;
}

/* Choosing */

/* Among equals the oldest wins, so that plugging a second screen in moves nothing. */
static struct output *choose(const struct outputs *outputs) {
	struct output *best = NULL;
	int best_rank = 0;
	struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		int rank = output_rank(outputs->settings, output->wlr->name);
		if (rank > best_rank && !outputs->switched_off) {
			best = output;
			best_rank = rank;
		}
	}
	return best;
}

/* Configuring */

static struct wlr_output_mode *find_mode(
	struct wlr_output *output, const struct output_mode *wanted) {
	struct wlr_output_mode *best = NULL;
	double wanted_mhz = wanted->refresh_hz > 0 ? wanted->refresh_hz * 1000 : INT32_MAX;
	struct wlr_output_mode *mode;
	wl_list_for_each (mode, &output->modes, link) {
		if (mode->width == wanted->width_px && mode->height == wanted->height_px &&
			(!best || fabs(mode->refresh - wanted_mhz) < fabs(best->refresh - wanted_mhz))) {
			best = mode;
		}
	}
	return best;
}

static void request_mode(
	struct output *output, const struct output_mode *wanted, struct wlr_output_state *state) {
	if (wl_list_empty(&output->wlr->modes)) {
		if (wanted->width_px) {
			wlr_output_state_set_custom_mode(state, wanted->width_px, wanted->height_px,
				output->outputs->nested ? 0 : (int32_t)(wanted->refresh_hz * 1000));
		}
		return;
	}
	struct wlr_output_mode *mode = find_mode(output->wlr, wanted);
	wlr_output_state_set_mode(state, mode ? mode : wlr_output_preferred_mode(output->wlr));
	if (!mode && wanted->width_px) {
		say("%s has no mode %dx%d; using its preferred one", output->wlr->name, wanted->width_px,
			wanted->height_px);
	}
}

static enum wl_output_transform wanted_transform(const struct output *output) {
	int transform = output->outputs->settings->output.transform;
	if (transform == TRANSFORM_SENSOR) {
		transform = output->outputs->sensor_transform;
	}
	if (transform != TRANSFORM_AUTO) {
		return (enum wl_output_transform)transform;
	}
	return wlr_output_is_drm(output->wlr) ? wlr_drm_connector_get_panel_orientation(output->wlr)
										  : WL_OUTPUT_TRANSFORM_NORMAL;
}

static float wanted_scale(const struct outputs *outputs) {
	double scale = outputs->settings->output.scale;
	return (float)(scale > 0 ? scale : outputs->auto_scale);
}

static bool same_mode(const struct output_mode *a, const struct output_mode *b) {
	return a->width_px == b->width_px && a->height_px == b->height_px &&
		a->refresh_hz == b->refresh_hz;
}

/* A display can list more than its cable, its GPU or their memory can carry. */
static bool commit_another_mode(struct wlr_output *output, struct wlr_output_state *state) {
	const struct wlr_output_mode *refused = state->mode;
	struct wlr_output_mode *mode;
	wl_list_for_each (mode, &output->modes, link) {
		wlr_output_state_set_mode(state, mode);
		if (mode != refused && wlr_output_commit_state(output, state)) {
			say("%s refused its mode; using %dx%d@%g", output->name, mode->width, mode->height,
				mode->refresh / 1000.0);
			return true;
		}
	}
	return false;
}

static void configure(struct output *output, bool lit) {
	const struct settings *settings = output->outputs->settings;
	struct wlr_output *wlr = output->wlr;
	bool new_mode = !wlr->enabled || !output->configured ||
		!same_mode(&output->applied_mode, &settings->output.mode);
	bool changes = lit ? new_mode || wlr->transform != wanted_transform(output) ||
			wlr->scale != wanted_scale(output->outputs)
					   : wlr->enabled;
	if (!changes) {
		return;
	}
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_enabled(&state, lit);
	if (lit) {
		if (new_mode) {
			request_mode(output, &settings->output.mode, &state);
		}
		output->configured = true;
		output->applied_mode = settings->output.mode;
		wlr_output_state_set_transform(&state, wanted_transform(output));
		wlr_output_state_set_scale(&state, wanted_scale(output->outputs));
	}
	if (!wlr_output_commit_state(wlr, &state) &&
		!(lit && new_mode && commit_another_mode(wlr, &state))) {
		say("%s refused its configuration", wlr->name);
	}
	wlr_output_state_finish(&state);
}

static void hide(struct platform *platform, struct wlr_output *output) {
	wlr_scene_output_destroy(wlr_scene_get_scene_output(platform->scene, output));
	wlr_output_layout_remove(platform->layout, output);
}

static void show(struct platform *platform, struct wlr_output *output) {
	if (!wlr_scene_get_scene_output(platform->scene, output)) {
		wlr_scene_output_create(platform->scene, output);
		wlr_output_layout_add(platform->layout, output, 0, 0);
	}
}

static void announce_change(struct outputs *outputs) {
	platform_note_change(outputs->platform);
	wl_signal_emit_mutable(&outputs->changed, NULL);
}

void outputs_apply(struct outputs *outputs) {
	struct output *chosen = choose(outputs);
	outputs->chosen = chosen ? chosen->wlr : NULL;
	struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		if (!chosen || output != chosen) {
			hide(outputs->platform, output->wlr);
			configure(output, false);
		}
	}
	if (chosen) {
		// A host's window stays up when blank, or nothing could wake it.
		configure(chosen, !outputs->blank || !wlr_output_is_drm(chosen->wlr));
		show(outputs->platform, chosen->wlr);
	}
	wlr_scene_node_set_enabled(&outputs->platform->scene->tree.node, !outputs->blank);
	announce_change(outputs);
}

void outputs_set_auto_scale(struct outputs *outputs, double scale) {
	if (outputs->chosen && scale != outputs->auto_scale) {
		outputs->auto_scale = scale;
		outputs_apply(outputs);
	}
}

/* Events */

static void handle_output_request_state(void *owner, void *data) {
	struct output *output = owner;
	const struct wlr_output_event_request_state *event = data;
	if (wlr_output_commit_state(output->wlr, event->state)) {
		announce_change(output->outputs);
	}
}

static void handle_output_destroy(void *owner, void *data) {
	struct output *output = owner;
	struct outputs *outputs = output->outputs;
	hooks_clear(&output->hooks);
	wl_list_remove(&output->link);
	hide(outputs->platform, output->wlr);
	free(output);
	outputs->chosen = NULL;
	if (outputs->nested) {
		outputs->nested->destroy(outputs->nested);
		outputs->nested = NULL;
		outputs->platform->host_asks_to_close = outputs->x11_backend != NULL;
		outputs->host_has_gone = !outputs->x11_backend;
	}
	if (outputs->platform->backend) {
		outputs_apply(outputs);
	}
}

static void handle_new_output(void *owner, void *data) {
	struct outputs *outputs = owner;
	struct platform *platform = outputs->platform;
	struct wlr_output *wlr = data;
	if (wlr->non_desktop || !wlr_output_init_render(wlr, platform->allocator, platform->renderer)) {
		return;
	}
	struct output *output = allocate(sizeof *output);
	*output = (struct output){.outputs = outputs, .wlr = wlr};
	wl_list_insert(outputs->list.prev, &output->link);
	hooks_add(&output->hooks, &wlr->events.request_state, handle_output_request_state, output);
	hooks_add(&output->hooks, &wlr->events.destroy, handle_output_destroy, output);
	if (!outputs->nested && wlr_output_is_x11(wlr)) {
		outputs->x11_backend = wlr->backend;
		outputs->nested = nested_x11_create(platform, wlr, outputs->fullscreen);
	}
	// A Wayland host's window is still being opened.
	if (!wlr_output_is_wl(wlr)) {
		outputs_apply(outputs);
	}
}

static void open_window(struct wlr_backend *backend, void *data) {
	struct outputs *outputs = data;
	if (wlr_backend_is_wl(backend) && !outputs->nested) {
		outputs->nested = nested_wayland_create(
			outputs->platform, backend, outputs->settings, outputs->fullscreen);
		outputs->host_has_gone = !outputs->nested;
		outputs_apply(outputs);
		wl_event_loop_dispatch_idle(outputs->platform->loop); // takes the size that the host asks
	}
}

bool outputs_start(struct outputs *outputs, bool fullscreen) {
	struct wlr_backend *backend = outputs->platform->backend;
	outputs->fullscreen = fullscreen;
	if (!wlr_backend_start(backend)) {
		return false;
	}
	if (wlr_backend_is_multi(backend)) {
		wlr_multi_for_each_backend(backend, open_window, outputs);
	}
	return !outputs->host_has_gone;
}

bool outputs_keep_window(struct outputs *outputs) {
	return outputs->nested ||
		(outputs->platform->backend && wlr_x11_output_create(outputs->x11_backend));
}

static void handle_renderer_replaced(void *owner, void *data) {
	struct outputs *outputs = owner;
	struct platform *platform = outputs->platform;
	struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		wlr_output_init_render(output->wlr, platform->allocator, platform->renderer);
		wlr_output_schedule_frame(output->wlr);
	}
}

struct outputs *outputs_create(struct platform *platform, const struct settings *settings) {
	struct outputs *outputs = allocate(sizeof *outputs);
	*outputs = (struct outputs){.platform = platform,
		.settings = settings,
		.sensor_transform = TRANSFORM_AUTO,
		.auto_scale = 1};
	wl_list_init(&outputs->list);
	wl_signal_init(&outputs->changed);
	hooks_add(&outputs->hooks, &platform->backend->events.new_output, handle_new_output, outputs);
	hooks_add(&outputs->hooks, &platform->renderer_replaced, handle_renderer_replaced, outputs);
	hooks_clear_at(&outputs->hooks, &platform->backend->events.destroy);
	return outputs;
}
