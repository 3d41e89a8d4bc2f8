#include "compositor/seat/idle.h"

#include <wlr/types/wlr_idle_inhibit_v1.h>

#include "compositor/shell/picture.h"
#include "util/memory.h"

struct watched_inhibitor {
	struct platform *platform;
	struct hooks hooks;
};

bool idle_is_inhibited(const struct idle *idle) {
	if (!idle->outputs->settings->output.allow_inhibit) {
		return false;
	}
	const struct wlr_idle_inhibitor_v1 *inhibitor;
	wl_list_for_each (inhibitor, &idle->inhibitors->inhibitors, link) {
		if (!rect_empty(picture_surface_rect(inhibitor->surface))) {
			return true;
		}
	}
	return false;
}

static void set_blank(struct idle *idle, bool blank) {
	if (idle->outputs->blank != blank) {
		idle->outputs->blank = blank;
		outputs_apply(idle->outputs);
	}
}

static int handle_timer(void *data) {
	struct idle *idle = data;
	if (idle->outputs->settings->output.blank_s == 0 || idle->outputs->blank) {
		return 0;
	}
	bool away = filter_facts(idle->filter)->focus_loss & FOCUS_LOST_SESSION;
	if (away || idle_is_inhibited(idle) || filter_status(idle->filter).finger_count > 0) {
		idle_reset(idle);
	} else {
		set_blank(idle, true);
	}
	return 0;
}

void idle_reset(struct idle *idle) {
	int blank_s = idle->outputs->settings->output.blank_s;
	if (blank_s > 0) {
		wl_event_source_timer_update(idle->timer, blank_s * 1000);
	}
	set_blank(idle, idle->is_switched_off);
}

void idle_switch_screen(struct idle *idle, bool lit) {
	idle->is_switched_off = !lit;
	idle_reset(idle);
}

static void handle_inhibitor_destroy(void *owner, void *data) {
	struct watched_inhibitor *watched = owner;
	platform_note_change(watched->platform);
	hooks_clear(&watched->hooks);
	free(watched);
}

static void handle_new_inhibitor(void *owner, void *data) {
	struct wlr_idle_inhibitor_v1 *inhibitor = data;
	struct watched_inhibitor *watched = allocate(sizeof *watched);
	watched->platform = owner;
	hooks_add(&watched->hooks, &inhibitor->events.destroy, handle_inhibitor_destroy, watched);
	platform_note_change(owner);
}

void idle_init(struct idle *idle, struct outputs *outputs, const struct filter *filter) {
	*idle = (struct idle){.outputs = outputs,
		.filter = filter,
		.inhibitors = wlr_idle_inhibit_v1_create(outputs->platform->display),
		.timer = wl_event_loop_add_timer(outputs->platform->loop, handle_timer, idle)};
	hooks_add(&idle->hooks, &idle->inhibitors->events.new_inhibitor, handle_new_inhibitor,
		outputs->platform);
	idle_reset(idle);
}

void idle_finish(struct idle *idle) {
	hooks_clear(&idle->hooks);
	wl_event_source_remove(idle->timer);
}
