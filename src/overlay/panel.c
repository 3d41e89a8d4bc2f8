#include "overlay/panel.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "session/side_button.h"
#include "tapbooth-panel-v1-protocol.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/process.h"

enum {
	START_MS = 10000, // a cold disk, and perhaps no cache of fonts
	ANSWER_MS = 5000,
	UNAWAITED_MS = 20000, // with no finger waiting, a slow machine may take its time
	LINGER_MS = 2000,
	FIRST_BAR_MS = 500,
	LONGEST_BAR_MS = 60000,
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
	if (panel->pid) {
		kill(panel->pid, SIGKILL);
	}
	munmap(panel->shared, sizeof *panel->shared);
	close(panel->shared_fd);
	forget(panel);
}

/* `cause` is NULL if it is simply no longer needed. */
static void end(struct panel *panel, const char *cause, uint64_t now_us) {
	if (cause) {
		say(panel->has_answered ? "the panel has failed: %s" : "the panel cannot start: %s", cause);
		panel->barred_until_us = panel->has_answered ? now_us + ms_to_us(panel->bar_ms) : NEVER;
	}
	panel->bar_ms = cause ? (int)earlier(2 * panel->bar_ms, LONGEST_BAR_MS) : FIRST_BAR_MS;
	panel->was_ended = true;
	if (panel->platform->panel_client) {
		wl_client_destroy(panel->platform->panel_client);
	}
}

void panel_dismiss(struct panel *panel) {
	panel->inputs.size = panel->sent_bytes = 0;
	end(panel, NULL, 0);
}

static void reap(struct panel *panel, uint64_t now_us) {
	int status = 0;
	if (waitpid(panel->pid, &status, WNOHANG | WUNTRACED) <= 0) {
		return;
	}
	char cause[64] = "it was stopped";
	if (!WIFSTOPPED(status)) {
		panel->pid = 0;
		snprintf(cause, sizeof cause,
			WIFEXITED(status) ? "it exited with status %d" : "it was killed by signal %d",
			WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
	}
	if (!panel->was_ended) {
		end(panel, cause, now_us);
	}
}

static void find_program(char path[PATH_MAX]) {
	process_find_program("panel", TAPBOOTH_LIBEXEC_DIR, "tapbooth-panel", path);
}

static void start(struct panel *panel, uint64_t now_us) {
	panel->has_answered = panel->was_ended = false;
	panel->barred_until_us = 0;
	char path[PATH_MAX];
	find_program(path);
	// An upgrade replaces the file, and only the one of our own build shares our structures.
	struct stat ours;
	if (fstat(panel->program_fd, &ours) == 0 && ours.st_nlink == 0 && access(path, X_OK) == 0) {
		snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), panel->program_fd);
	}
	size_t size = sizeof *panel->shared;
	int fd = -1;
	panel->shared_fd = memfd_create("tapbooth-shared", MFD_CLOEXEC);
	int error = ftruncate(panel->shared_fd, (off_t)size) != 0
		? errno
		: process_spawn_on(SOCK_STREAM, path, (char *[]){NULL}, &panel->pid, &fd);
	if (error) {
		char cause[PATH_MAX + 64];
		snprintf(cause, sizeof cause, "%s: %s", path, strerror(error));
		close(panel->shared_fd);
		end(panel, cause, now_us);
		forget(panel);
		return;
	}
	panel->shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, panel->shared_fd, 0);
	panel->platform->panel_client = wl_client_create(panel->platform->display, fd);
	if (panel->shared == MAP_FAILED || !panel->platform->panel_client) {
		abort();
	}
	wl_client_add_destroy_listener(panel->platform->panel_client, &panel->gone);
	panel->has_turn = panel->has_news = true;
	panel->turn_began_us = now_us;
}

static uint64_t answer_by_us(const struct panel *panel) {
	int awaited_ms = panel->has_answered ? ANSWER_MS : START_MS;
	return panel->turn_began_us + ms_to_us(panel->inputs.size ? awaited_ms : UNAWAITED_MS);
}

uint64_t panel_tend(struct panel *panel, bool is_needed, uint64_t now_us) {
	if (panel->pid) {
		reap(panel, now_us);
	}
	if (panel->has_turn && now_us >= answer_by_us(panel)) {
		end(panel, "it does not answer", now_us);
	}
	bool is_called = panel->is_summoned || panel->inputs.size;
	if (!panel->pid && (is_called || (is_needed && now_us >= panel->barred_until_us))) {
		panel->is_summoned = false;
		start(panel, now_us);
	}
	if (!panel->platform->panel_client) {
		return is_needed && !panel->pid ? panel->barred_until_us : NEVER;
	}
	panel->is_summoned = false;
	bool is_used = is_called || is_needed || !panel->has_answered || panel->view.page[0] ||
		panel->view.has_magnifier;
	panel->end_at_us = is_used ? NEVER : earlier(panel->end_at_us, now_us + ms_to_us(LINGER_MS));
	if (now_us >= panel->end_at_us && !panel_is_busy(panel)) {
		end(panel, NULL, now_us);
		return NEVER;
	}
	return panel->has_turn ? answer_by_us(panel) : panel->end_at_us;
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

void panel_init(
	struct panel *panel, struct platform *platform, struct filter *filter, const void *requests) {
	*panel = (struct panel){.platform = platform,
		.filter = filter,
		.requests = requests,
		.gone.notify = handle_gone,
		.bar_ms = FIRST_BAR_MS};
	char path[PATH_MAX];
	find_program(path);
	panel->program_fd = open(path, O_PATH | O_CLOEXEC);
	wl_signal_init(&panel->side_button);
	platform->panel_global =
		wl_global_create(platform->display, &tapbooth_panel_v1_interface, 1, panel, handle_bind);
}

void panel_finish(struct panel *panel) {
	if (panel->pid) {
		waitpid(panel->pid, NULL, 0);
	}
	close(panel->program_fd);
	wl_array_release(&panel->inputs);
}
