/* The traffic around the filter: input and facts in, events out, and what follows from them. */
#include <wlr/backend/session.h>
#include <wlr/types/wlr_output.h>

#include "compositor/input/device.h"
#include "compositor/output/idle.h"
#include "compositor/output/output.h"
#include "compositor/seat/seat.h"
#include "compositor/shell/picture.h"
#include "compositor/shell/window.h"
#include "ipc/ipc.h"
#include "session/game.h"
#include "session/state.h"
#include "ui/overlay.h"

/* Out */

void server_handle_event(void *data, const struct event *event) {
	struct server *server = data;
	switch (event->kind) {
	case EVENT_TOUCH:
		break;
	case EVENT_STATE:
	case EVENT_GESTURE:
		if (server->options->verbose) {
			say("touch %u: %s %s", event->serial, event->kind == EVENT_STATE ? "state" : "gesture",
				event->name);
		}
		break;
	case EVENT_MOTION:
	case EVENT_DELTA:
	case EVENT_STEP:
	case EVENT_BUTTON:
	case EVENT_WHEEL:
		pointer_send(server->pointer, event);
		break;
	case EVENT_KEY:
		keyboard_send(server->keyboard, event);
		break;
	case EVENT_BUILTIN:
		server->builtins_due |= 1U << (event->code - CODE_LEGEND);
		break;
	}
	ipc_publish(server->ipc, event);
}

bool server_can_quit(const struct server *server) {
	return !server->options->kiosk || server_settings(server)->kiosk.allow_quit;
}

void server_show_legend(struct server *server, bool show) {
	if (server->options->kiosk && server->legend_wanted && !show) {
		state_dismiss_legend();
	}
	server->legend_wanted = show;
	server_update(server);
}

/* These call back into the filter, so they wait until it has returned. */
static void run_builtins(struct server *server) {
	unsigned due = server->builtins_due;
	server->builtins_due = 0;
	if (due & 1U) {
		server_show_legend(server, !server->legend_wanted);
	}
	if (due & 1U << (CODE_RESTART - CODE_LEGEND)) {
		game_restart(server->game);
	}
	if (due & 1U << (CODE_QUIT - CODE_LEGEND) && server_can_quit(server)) {
		game_quit(server->game);
	}
}

static uint64_t update_overlay(struct server *server, uint64_t now_us) {
	const struct wlr_output *output = server_output(server);
	struct overlay_view view = {
		.settings = server_settings(server),
		.filter = server->filter,
		.output_scale = output ? output->scale : 1,
		.can_quit = server_can_quit(server),
		.notice_detail = server->game->fate,
		.now_us = now_us,
	};
	if (filter_facts(server->filter)->restart_offered) {
		bool failing = game_notice(server->game) == NOTICE_FAILURE;
		view.notice_title = failing ? "The game keeps failing" : "The game has ended";
	}
	return overlay_update(server->overlay, &view);
}

/* A deadline that moves away is left to ring for nothing, which saves a system call per event. */
static void arm_timer(struct server *server, uint64_t deadline_us, uint64_t now_us) {
	if (deadline_us < server->timer_us) {
		server->timer_us = deadline_us;
		uint64_t wait_us = deadline_us > now_us ? deadline_us - now_us : 1;
		wl_event_source_timer_update(server->timer, (int)((wait_us + 999) / 1000));
	}
}

void server_sync(struct server *server) {
	if (!server->started) {
		return;
	}
	run_builtins(server);
	struct cursor_state cursor = filter_cursor(server->filter);
	constraints_apply(server->constraints, cursor.free);
	cursor_apply(server->cursor, cursor);
	uint64_t now_us = clock_now_us();
	uint64_t redraw_us = update_overlay(server, now_us);
	arm_timer(server, earlier(redraw_us, filter_deadline(server->filter)), now_us);
	ipc_wake(server->ipc);
}

/* Facts */

static unsigned focus_loss(const struct server *server) {
	return (server->host_unfocused ? FOCUS_LOST_HOST : 0) |
		(server->session && !server->session->active ? FOCUS_LOST_SESSION : 0) |
		(server_output(server) ? 0 : FOCUS_LOST_OUTPUT) |
		(idle_is_blank(server->idle) ? FOCUS_LOST_BLANK : 0) |
		(windows_main(server) ? 0 : FOCUS_LOST_WINDOW) |
		(server->focus_off ? FOCUS_LOST_COMMAND : 0);
}

static bool same_canvas(const struct screen *a, const struct screen *b) {
	return a->output_px.width == b->output_px.width && a->output_px.height == b->output_px.height &&
		a->px_per_mm == b->px_per_mm && rect_equal(a->picture_px, b->picture_px);
}

void server_update(struct server *server) {
	if (!server->started) {
		return;
	}
	struct facts old = *filter_facts(server->filter);
	bool has_window = windows_main(server) != NULL;
	struct facts facts = {
		.screen = {.output_px = server_output_px(server),
			.px_per_mm = devices_density(server->devices).px_per_mm},
		.focus_loss = focus_loss(server),
		.has_touch_device = devices_have_touch(server->devices),
		.touch_disabled = server->options->touch == PRESENCE_HIDE,
		.legend_open = server->legend_wanted && has_window,
		.menu_open = windows_have_menu(server),
		.restart_offered = !has_window && game_notice(server->game) != NOTICE_NONE,
		.game_unresponsive = watchdog_is_alarmed(server),
	};
	bool rearranged = picture_arrange(server->picture, &facts.screen);
	if (!same_canvas(&old.screen, &facts.screen)) {
		overlay_invalidate(server->overlay);
	}

	// In this order: buttons go up and the pointer parks, locks end, and then the game is told.
	filter_set_facts(server->filter, &facts, clock_now_us());
	constraints_apply(server->constraints, filter_cursor(server->filter).free);
	windows_apply_focus(server);
	if (rearranged) {
		pointer_refocus(server->pointer);
	}
	if (facts.focus_loss != old.focus_loss) {
		ipc_publish_focus(server->ipc, facts.focus_loss);
	}
	game_start_when_ready(server->game);
	server_sync(server);
}

void server_set_host_focus(struct server *server, bool focused) {
	if (server->host_unfocused == focused) {
		server->host_unfocused = !focused;
		server_update(server);
	}
}

static void check_game(struct server *server) {
	watchdog_probe(server);
	if (watchdog_is_alarmed(server) != filter_facts(server->filter)->game_unresponsive) {
		server_update(server);
	}
}

int server_handle_timer(void *data) {
	struct server *server = data;
	server->timer_us = NEVER;
	if (!filter_drained(server->filter)) {
		check_game(server);
	}
	filter_advance(server->filter, clock_now_us());
	server_sync(server);
	return 0;
}

/* In. The filter hears of a press before the screen wakes, and so ignores the one that wakes it. */

void server_touch(struct server *server, const struct touch *touch) {
	bool lands = touch->phase == TOUCH_DOWN;
	if (lands) {
		server_set_host_focus(server, true);
		check_game(server);
	}
	uint64_t now_us = clock_now_us();
	filter_touch(server->filter, touch, now_us);
	if (touch->phase == TOUCH_MOVE) {
		// The rest can wait for the frame, and so is done once however many fingers moved.
		arm_timer(server, filter_deadline(server->filter), now_us);
		return;
	}
	if (lands || touch->phase == TOUCH_UP) {
		idle_reset(server->idle);
	}
	server_sync(server);
}

void server_switch(struct server *server, uint16_t code, bool pressed) {
	if (pressed) {
		if (code_is_button(code)) {
			server_set_host_focus(server, true);
		}
		check_game(server);
	}
	filter_device_switch(server->filter, code, pressed, clock_now_us());
	idle_reset(server->idle);
	server_sync(server);
}

bool server_notice_input(struct server *server) {
	check_game(server);
	const struct facts *facts = filter_facts(server->filter);
	bool heard = !facts->focus_loss && !facts->game_unresponsive;
	idle_reset(server->idle);
	return heard;
}
