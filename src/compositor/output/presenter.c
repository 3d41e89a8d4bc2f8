#include "compositor/output/presenter.h"

#include <math.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <wlr/backend/x11.h>
#include <wlr/types/wlr_scene.h>

#include "util/clock.h"
#include "util/wlroots_compat.h"

/* Acting */

static bool waits_for_callback(const struct wlr_surface *surface) {
	return !wl_list_empty(&surface->current.frame_callback_list);
}

static void find_waiting(struct wlr_scene_buffer *node, int x, int y, void *data) {
	bool *found = data;
	const struct wlr_scene_surface *shown = wlr_scene_surface_try_from_buffer(node);
	*found |= shown && node->primary_output && waits_for_callback(shown->surface);
}

static struct schedule_plan plan(struct presenter *presenter, struct wlr_scene_output *scene) {
	struct schedule_facts facts = {.draw_late = presenter->outputs->settings->output.draw_late,
		.display_ready = !scene->output->frame_pending,
		.picture_stale = wlr_scene_output_needs_frame(scene)};
	// Some hosts go on taking the pictures of a window that they do not show.
	const struct nested *nested = presenter->outputs->nested;
	if (!nested || !nested->is_hidden) {
		wlr_scene_output_for_each_buffer(scene, find_waiting, &facts.game_waits);
	}
	return schedule_plan(&presenter->schedule, facts, clock_now_us());
}

static void find_scaled_by_nearest(struct wlr_scene_buffer *node, int x, int y, void *data) {
	bool *found = data;
	*found |= node->filter_mode == WLR_SCALE_FILTER_NEAREST && node->buffer &&
		node->primary_output &&
		fabs(node->dst_width * node->dst_height * pow(node->primary_output->output->scale, 2) -
			node->buffer->width * node->buffer->height) >= 1;
}

/* From wlroots 0.19 a display may scale the game's buffer itself, and does so by its own filter. */
static void compose(struct wlr_scene_output *scene) {
	bool must_render = false;
	wlr_scene_output_for_each_buffer(scene, find_scaled_by_nearest, &must_render);
	if (must_render) {
		wlr_output_lock_attach_render(scene->output, true);
	}
	wlr_scene_output_commit(scene, NULL);
	if (must_render) {
		wlr_output_lock_attach_render(scene->output, false);
	}
}

/* The event loop's own timers count in whole milliseconds, an eighth of a refresh at 120 Hz. */
static void set_timer(struct presenter *presenter, uint64_t time_us) {
	if (time_us != presenter->timer_us) {
		presenter->timer_us = time_us;
		struct itimerspec wanted = {.it_value = clock_timespec(time_us == NEVER ? 0 : time_us)};
		timerfd_settime(presenter->timer_fd, TFD_TIMER_ABSTIME, &wanted, NULL);
	}
}

void presenter_run(struct presenter *presenter) {
	struct platform *platform = presenter->outputs->platform;
	struct wlr_output *output = presenter->output;
	struct wlr_scene_output *scene = presenter->is_due && output && output->enabled
		? wlr_scene_get_scene_output(platform->scene, output)
		: NULL;
	presenter->is_due = false;
	if (!scene) {
		return;
	}
	struct schedule_plan due = plan(presenter, scene);
	uint64_t now_us = clock_now_us();
	// The game first, so that it draws while we compose.
	if (due.wake_us <= now_us) {
		struct timespec now = clock_timespec(now_us);
		wlr_scene_output_send_frame_done(scene, &now);
		wl_display_flush_clients(platform->display);
		schedule_woke_game(&presenter->schedule, now_us);
		due.wake_us = NEVER;
	}
	if (due.compose_us <= now_us) {
		compose(scene);
		schedule_composed(&presenter->schedule, scene->output->commit_seq, clock_now_us());
		due.compose_us = NEVER;
	}
	set_timer(presenter, earlier(due.wake_us, due.compose_us));
}

static int handle_timer(int fd, uint32_t mask, void *data) {
	struct presenter *presenter = data;
	uint64_t expirations;
	if (read(fd, &expirations, sizeof expirations) > 0) {
		presenter->timer_us = NEVER;
		presenter->is_due = true;
	}
	return 0;
}

void presenter_note_frame(
	struct presenter *presenter, struct wlr_surface *surface, uint64_t now_us) {
	schedule_game_drew(&presenter->schedule, waits_for_callback(surface), now_us);
	// wlroots says nothing while the display is busy, but the game may be due its next wake.
	presenter->is_due |= presenter->schedule.is_late;
}

enum earliness presenter_earliness(const struct presenter *presenter) {
	return schedule_earliness(
		&presenter->schedule, presenter->outputs->settings->output.draw_late, clock_now_us());
}

/* The output */

static void handle_output_frame(void *owner, void *data) {
	struct presenter *presenter = owner;
	presenter->is_due = true;
}

static void handle_output_present(void *owner, void *data) {
	struct presenter *presenter = owner;
	const struct wlr_output_event_present *event = data;
	if (!event->presented) {
		return;
	}
	uint64_t shown_us = clock_us_of(compat_present_time(event));
	uint64_t period_us = ((uint64_t)event->refresh + 500) / 1000;
	// An X11 host states no period, but counts its refreshes.
	if (wlr_output_is_x11(event->output) && event->seq > presenter->last_sequence) {
		period_us = (shown_us - presenter->schedule.refresh.last_us) /
			(event->seq - presenter->last_sequence);
	}
	presenter->last_sequence = event->seq;
	schedule_shown(&presenter->schedule, event->commit_seq, shown_us, period_us);
}

static void handle_output_destroy(void *owner, void *data) {
	struct presenter *presenter = owner;
	hooks_clear(&presenter->output_hooks);
	presenter->output = NULL;
}

static void handle_outputs_changed(void *owner, void *data) {
	struct presenter *presenter = owner;
	struct wlr_output *output = presenter->outputs->chosen;
	if (output == presenter->output) {
		return;
	}
	struct hooks *hooks = &presenter->output_hooks;
	hooks_clear(hooks);
	presenter->output = output;
	presenter->schedule.refresh = (struct refresh){0};
	presenter->schedule.display = (struct display_lead){0};
	if (output) {
		hooks_add(hooks, &output->events.frame, handle_output_frame, presenter);
		hooks_add(hooks, &output->events.present, handle_output_present, presenter);
		hooks_add(hooks, &output->events.destroy, handle_output_destroy, presenter);
	}
}

void presenter_init(struct presenter *presenter, struct outputs *outputs) {
	int fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
	*presenter = (struct presenter){.outputs = outputs, .timer_fd = fd, .timer_us = NEVER};
	presenter->timer = wl_event_loop_add_fd(
		outputs->platform->loop, fd, WL_EVENT_READABLE, handle_timer, presenter);
	if (!presenter->timer) {
		abort();
	}
	hooks_add(&presenter->hooks, &outputs->changed, handle_outputs_changed, presenter);
}

void presenter_finish(struct presenter *presenter) {
	hooks_clear(&presenter->hooks);
	hooks_clear(&presenter->output_hooks);
	wl_event_source_remove(presenter->timer);
	close(presenter->timer_fd);
}
