#include "overlay/panel.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "session/side_button.h"
#include "tapbooth-panel-v1-protocol.h"
#include "util/clock.h"

enum {
	START_MS = 10000, // a cold disk, and perhaps no cache of fonts
	ANSWER_MS = 5000,
	UNAWAITED_MS = 20000, // with no finger waiting, a slow machine may take its time
	LINGER_MS = 2000,
};

void panel_queue(struct panel *panel, struct panel_input input) {
	// A finger that outlives the panel must not start another.
	if (input.called_code || panel->platform->panel_client || panel->inputs.size) {
		*(struct panel_input *)wl_array_add(&panel->inputs, sizeof input) = input;
	}
}

bool panel_is_called(const struct panel *panel) {
	const struct panel_input *input;
	wl_array_for_each (input, &panel->inputs) {
		if (input->called_code == CODE_MENU) {
			return true;
		}
	}
	return false;
}

bool panel_is_busy(const struct panel *panel) {
	return panel->inputs.size || panel->is_summoned || panel->has_turn ||
		(panel->resource && (panel->has_news || panel->platform->facts_stale));
}

void panel_switch_key(struct panel *panel, uint16_t code, bool pressed) {
	if (panel->held[code] != pressed && !side_button_offer(&panel->side_button, code, pressed)) {
		struct chord chord = {.codes = {code}, .count = 1};
		filter_script_chord(panel->filter, &chord, pressed, clock_now_us());
	}
	panel->held[code] = pressed;
}

/* Life */

/* A call that it died over goes to the next one, unless it could not even start. */
static void forget(struct panel *panel) {
	for (int code = 0; code < CODE_COUNT; code++) {
		panel_switch_key(panel, (uint16_t)code, false);
	}
	struct panel_input *kept = panel->inputs.data;
	const struct panel_input *input;
	wl_array_for_each (input, &panel->inputs) {
		if (input->called_code && panel->has_answered) {
			*kept++ = *input;
		}
	}
	panel->inputs.size = (size_t)((char *)kept - (char *)panel->inputs.data);
	panel->sent_bytes = 0;
	panel->resource = NULL;
	panel->has_turn = false;
	panel->view = (struct panel_view){0};
	json_object_put(panel->report);
	panel->report = NULL;
	platform_note_change(panel->platform);
}

static void handle_gone(struct wl_listener *listener, void *data) {
	struct panel *panel = wl_container_of(listener, panel, gone);
	panel->platform->panel_client = NULL;
	if (panel->helper.pid) {
		kill(panel->helper.pid, SIGKILL); // the supervisor then tells how it ended
	}
	forget(panel);
}

static void handle_ended(struct helper *helper) {
	struct panel *panel = wl_container_of(helper, panel, helper);
	if (panel->platform->panel_client) {
		wl_client_destroy(panel->platform->panel_client);
	} else if (!panel->has_answered) {
		forget(panel);
	}
	if (panel->shared) {
		munmap(panel->shared, sizeof *panel->shared);
		panel->shared = NULL;
	}
	close(panel->shared_fd);
}

void panel_dismiss(struct panel *panel) {
	panel->inputs.size = panel->sent_bytes = 0;
	helper_end(&panel->helper, NULL);
}

/* Takes `fd` over, unless it fails. */
static bool connect_to(struct panel *panel, int fd) {
	size_t size = sizeof *panel->shared;
	panel->shared_fd = memfd_create("tapbooth-shared", MFD_CLOEXEC);
	void *shared = panel->shared_fd >= 0 && ftruncate(panel->shared_fd, (off_t)size) == 0
		? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, panel->shared_fd, 0)
		: MAP_FAILED;
	if (shared == MAP_FAILED) {
		return false;
	}
	panel->shared = shared;
	panel->platform->panel_client = wl_client_create(panel->platform->display, fd);
	return panel->platform->panel_client;
}

static void start(struct panel *panel, uint64_t now_us) {
	panel->has_answered = false;
	int fd = helper_start(&panel->helper, SOCK_STREAM, (char *[]){NULL}, now_us);
	if (fd < 0) {
		forget(panel);
	} else if (!connect_to(panel, fd)) {
		helper_end(&panel->helper, strerror(errno));
		close(fd);
	} else {
		wl_client_add_destroy_listener(panel->platform->panel_client, &panel->gone);
		panel->has_turn = panel->has_news = true;
		panel->turn_began_us = now_us;
	}
}

static uint64_t answer_by_us(const struct panel *panel) {
	int awaited_ms = panel->has_answered ? ANSWER_MS : START_MS;
	return panel->turn_began_us + ms_to_us(panel->inputs.size ? awaited_ms : UNAWAITED_MS);
}

uint64_t panel_tend(struct panel *panel, bool is_needed, uint64_t now_us) {
	struct helper *helper = &panel->helper;
	bool is_called = panel->is_summoned || panel->inputs.size;
	if (!helper->pid && (is_called || (is_needed && now_us >= helper->retry_us))) {
		panel->is_summoned = false;
		start(panel, now_us);
	}
	if (!panel->platform->panel_client) {
		return is_needed && !helper->pid ? helper->retry_us : NEVER;
	}
	helper->limit_us = panel->has_turn ? answer_by_us(panel) : NEVER;
	panel->is_summoned = false;
	bool is_used = is_called || is_needed || !panel->has_answered || panel->view.page[0] ||
		panel->view.has_magnifier;
	panel->end_at_us = is_used ? NEVER : earlier(panel->end_at_us, now_us + ms_to_us(LINGER_MS));
	if (now_us >= panel->end_at_us && !panel_is_busy(panel)) {
		helper_end(helper, NULL);
		return NEVER;
	}
	return panel->has_turn ? NEVER : panel->end_at_us;
}

/* Turns */

bool panel_waits(const struct panel *panel) {
	return panel->resource && !panel->has_turn;
}

void panel_tell(struct panel *panel, const struct panel_state *state, uint64_t now_us) {
	size_t compared_bytes = offsetof(struct panel_state, pointer_game_px);
	if (!panel->has_news && !panel->inputs.size &&
		memcmp(state, &panel->shared->state,
			state->debug.gesture[0] ? sizeof *state : compared_bytes) == 0) {
		panel->wants_report = false;
		return;
	}
	memcpy(&panel->shared->state, state, sizeof *state);
	const struct panel_input *input;
	wl_array_for_each (input, &panel->inputs) {
		const struct touch *touch = &input->touch;
		if (input->called_code) {
			tapbooth_panel_v1_send_call(panel->resource, input->called_code);
		} else {
			tapbooth_panel_v1_send_touch(panel->resource, (uint32_t)(uintptr_t)touch->source,
				touch->id, touch->phase, wl_fixed_from_double(touch->output_px.x),
				wl_fixed_from_double(touch->output_px.y), wire_time_ms(input->time_us));
		}
	}
	panel->sent_bytes = panel->inputs.size;
	tapbooth_panel_v1_send_update(panel->resource, panel->wants_report);
	panel->has_news = false;
	panel->has_turn = true;
	panel->turn_began_us = now_us;
}

void panel_end_turn(struct panel *panel, const struct panel_view *view) {
	if (panel->sent_bytes) {
		panel->inputs.size -= panel->sent_bytes;
		memmove(
			panel->inputs.data, (char *)panel->inputs.data + panel->sent_bytes, panel->inputs.size);
	}
	panel->sent_bytes = 0;
	panel->view = *view;
	panel->has_turn = false;
	panel->has_answered = true;
	panel->helper.limit_us = NEVER;
	panel->turn_count++;
	platform_note_change(panel->platform);
}

static void handle_bind(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
	struct panel *panel = data;
	panel->resource = wl_resource_create(client, &tapbooth_panel_v1_interface, 1, id);
	if (!panel->resource) {
		abort();
	}
	wl_resource_set_implementation(panel->resource, panel->requests, panel, NULL);
	tapbooth_panel_v1_send_share(
		panel->resource, panel->shared_fd, sizeof *panel->shared, TAPBOOTH_VERSION);
	panel->has_turn = false;
	platform_note_change(panel->platform);
}

void panel_init(struct panel *panel, struct platform *platform, struct filter *filter,
	struct supervisor *supervisor, const void *requests) {
	*panel = (struct panel){.platform = platform,
		.filter = filter,
		.requests = requests,
		.gone.notify = handle_gone,
		.helper = {.name = "panel", .last_good_status = -1, .ended = handle_ended}};
	supervisor_add(supervisor, &panel->helper);
	wl_signal_init(&panel->side_button);
	platform->panel_global =
		wl_global_create(platform->display, &tapbooth_panel_v1_interface, 1, panel, handle_bind);
}

void panel_finish(struct panel *panel) {
	helper_end(&panel->helper, NULL);
	helper_remove(&panel->helper);
	wl_array_release(&panel->inputs);
}
