#include "compositor/output/idle.h"

#include <stdlib.h>
#include <wlr/types/wlr_idle_inhibit_v1.h>

#include "compositor/output/output.h"
#include "compositor/shell/picture.h"

struct idle {
	struct server *server;
	struct wlr_idle_inhibit_manager_v1 *inhibitors;
	struct wl_event_source *timer;
	bool blank;
};

static bool is_inhibited(const struct idle *idle) {
	const struct wlr_idle_inhibitor_v1 *inhibitor;
	wl_list_for_each (inhibitor, &idle->inhibitors->inhibitors, link) {
		if (!rect_empty(picture_surface_rect(inhibitor->surface))) {
			return true;
		}
	}
	return false;
}

static void set_blank(struct idle *idle, bool blank) {
	if (idle->blank != blank) {
		idle->blank = blank;
		outputs_apply(idle->server->outputs);
	}
}

static int handle_timer(void *data) {
	struct idle *idle = data;
	const struct server *server = idle->server;
	if (server_settings(server)->output.blank_s == 0) {
		return 0;
	}
	bool away = filter_facts(server->filter)->focus_loss & FOCUS_LOST_SESSION;
	if (away || is_inhibited(idle) || filter_status(server->filter).finger_count > 0) {
		idle_reset(idle);
	} else {
		set_blank(idle, true);
	}
	return 0;
}

void idle_reset(struct idle *idle) {
	int blank_s = server_settings(idle->server)->output.blank_s;
	if (blank_s > 0) {
		wl_event_source_timer_update(idle->timer, blank_s * 1000);
	}
	set_blank(idle, false);
}

bool idle_is_blank(const struct idle *idle) {
	return idle->blank;
}

struct idle *idle_create(struct server *server) {
	struct idle *idle = allocate(sizeof *idle);
	idle->server = server;
	idle->inhibitors = wlr_idle_inhibit_v1_create(server->display);
	idle->timer = wl_event_loop_add_timer(server->loop, handle_timer, idle);
	idle_reset(idle);
	return idle;
}

void idle_destroy(struct idle *idle) {
	wl_event_source_remove(idle->timer);
	free(idle);
}
