#include "compositor/seat/text_input.h"

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_text_input_v3.h>

#include "util/clock.h"
#include "util/memory.h"
#include "util/wlroots_compat.h"

enum { ANSWER_MS = 1000 }; // a tap may first open a dialog

struct text_input {
	struct text_inputs *all;
	struct wlr_text_input_v3 *wlr;
	struct hooks hooks;
};

static void follow_focus(const struct text_inputs *inputs, struct wlr_text_input_v3 *wlr) {
	struct wlr_surface *surface = inputs->platform->seat->keyboard_state.focused_surface;
	if (wlr->focused_surface && wlr->focused_surface != surface) {
		wlr_text_input_v3_send_leave(wlr);
	}
	if (surface && !wlr->focused_surface &&
		wl_resource_get_client(surface->resource) == wl_resource_get_client(wlr->resource)) {
		wlr_text_input_v3_send_enter(wlr, surface);
	}
}

static void handle_focus_change(void *owner, void *data) {
	struct text_inputs *inputs = owner;
	struct wlr_text_input_v3 *wlr;
	wl_list_for_each (wlr, &inputs->manager->text_inputs, link) {
		follow_focus(inputs, wlr);
	}
	platform_note_change(inputs->platform);
}

static void handle_request(void *owner, void *data) {
	const struct text_input *input = owner;
	struct text_inputs *inputs = input->all;
	if (inputs->tapped_client == wl_resource_get_client(input->wlr->resource) &&
		clock_now_us() < inputs->tapped_us + ms_to_us(ANSWER_MS) && input->wlr->focused_surface) {
		inputs->request_count++;
		text_inputs_forget_tap(inputs);
	}
	platform_note_change(inputs->platform);
}

/*
 * At a tap on the field that has the focus, GTK 3 sends its request again. That counts as a new
 * one, unless the cursor's shape has told us what was tapped. SDL 2's requests carry no text, and
 * never count.
 */
static void handle_commit(void *owner, void *data) {
	const struct text_input *input = owner;
	if (input->all->tapped == TAPPED_UNKNOWN && input->wlr->current_enabled &&
		input->wlr->current.features & WLR_TEXT_INPUT_V3_FEATURE_SURROUNDING_TEXT) {
		handle_request(owner, data);
	}
	platform_note_change(input->all->platform);
}

static void handle_disable(void *owner, void *data) {
	platform_note_change(owner);
}

static void handle_destroy(void *owner, void *data) {
	struct text_input *input = owner;
	platform_note_change(input->all->platform);
	hooks_clear(&input->hooks);
	free(input);
}

static void handle_new_input(void *owner, void *data) {
	struct text_inputs *inputs = owner;
	struct wlr_text_input_v3 *wlr = data;
	struct text_input *input = allocate(sizeof *input);
	*input = (struct text_input){.all = inputs, .wlr = wlr};
	hooks_add(&input->hooks, &wlr->events.enable, handle_request, input);
	hooks_add(&input->hooks, &wlr->events.commit, handle_commit, input);
	hooks_add(&input->hooks, &wlr->events.disable, handle_disable, inputs->platform);
	hooks_add(&input->hooks, &wlr->events.destroy, handle_destroy, input);
	follow_focus(inputs, wlr);
}

void text_inputs_init(struct text_inputs *inputs, struct platform *platform) {
	*inputs = (struct text_inputs){
		.platform = platform, .manager = wlr_text_input_manager_v3_create(platform->display)};
	hooks_add(&inputs->hooks, compat_new_text_input(inputs->manager), handle_new_input, inputs);
	hooks_add(&inputs->hooks, &platform->seat->keyboard_state.events.focus_change,
		handle_focus_change, inputs);
}

void text_inputs_note_tap(struct text_inputs *inputs, enum tapped tapped, uint64_t now_us) {
	const struct wlr_seat_client *owner = inputs->platform->seat->pointer_state.focused_client;
	inputs->tapped_client = owner ? owner->client : NULL;
	inputs->tapped = tapped;
	inputs->tapped_us = now_us;
	if (text_inputs_field(inputs).surface) {
		// Qt says nothing at a tap on the field that has the focus.
		inputs->request_count += tapped == TAPPED_TEXT;
		platform_note_change(inputs->platform);
	}
}

void text_inputs_forget_tap(struct text_inputs *inputs) {
	inputs->tapped_client = NULL;
}

struct text_field text_inputs_field(const struct text_inputs *inputs) {
	const struct wlr_text_input_v3 *wlr;
	wl_list_for_each (wlr, &inputs->manager->text_inputs, link) {
		if (wlr->focused_surface && wlr->current_enabled) {
			struct wlr_box box = wlr->current.cursor_rectangle;
			return (struct text_field){.surface = wlr->focused_surface,
				.cursor_surface_px = {box.x, box.y, box.height > 0 ? 1 : 0, box.height}};
		}
	}
	return (struct text_field){0};
}
