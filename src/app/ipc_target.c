/* What the control socket asks of the compositor. */
#include "ipc/target.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/backend/drm.h>
#include <wlr/backend/wayland.h>
#include <wlr/backend/x11.h>

#include "compositor/input/device.h"
#include "compositor/output/idle.h"
#include "compositor/output/output.h"
#include "compositor/seat/seat.h"
#include "compositor/shell/window.h"
#include "session/game.h"
#include "ui/overlay.h"

struct filter *server_filter(struct server *server) {
	return server->filter;
}

const struct config *server_config(const struct server *server) {
	return server->config;
}

bool server_adopt(struct server *server, struct config *config) {
	if (!config) {
		return false;
	}
	struct config *old = server->config;
	server->config = config;
	filter_set_settings(server->filter, &config->settings, clock_now_us());
	devices_configure(server->devices);
	config_destroy(old);
	keyboard_reset_layout(server->keyboard);
	overlay_invalidate(server->overlay);
	idle_reset(server->idle);
	outputs_apply(server->outputs);
	malloc_trim(0);
	return true;
}

bool server_set(
	struct server *server, const char *key, const char *value, struct config_error *error) {
	return server_adopt(server, config_with(server->config, key, value, error));
}

bool server_reload(struct server *server, const char *profile, struct config_error *error) {
	struct config_sources sources = server->options->sources;
	if (profile || server->chosen_profile) {
		sources.profile = profile ? profile : server->chosen_profile;
	}
	if (!server_adopt(server, config_load(&sources, error))) {
		return false;
	}
	if (profile) {
		free(server->chosen_profile);
		server->chosen_profile = strdup(profile);
	}
	return true;
}

void server_set_focus(struct server *server, bool on) {
	server->focus_off = !on;
	server_update(server);
}

void server_legend(const struct server *server, struct legend *legend) {
	struct filter_status status = filter_status(server->filter);
	legend_fill(legend, server_settings(server), &status, server_can_quit(server));
}

void server_restart_game(struct server *server) {
	game_restart(server->game);
}

void server_quit(struct server *server) {
	game_quit(server->game);
}

static const char *backend_name(const struct server *server) {
	if (server->session) {
		return "drm";
	}
	const struct output *output;
	wl_list_for_each (output, &server->outputs->list, link) {
		if (wlr_output_is_wl(output->wlr) || wlr_output_is_x11(output->wlr)) {
			return wlr_output_is_wl(output->wlr) ? "wayland" : "x11";
		}
	}
	return "headless";
}

struct server_status server_status(const struct server *server) {
	static const char *const restraints[] = {"none", "confined", "locked"};
	static const char *const notices[] = {"none", "restart", "failure"};
	const struct wlr_output *output = server_output(server);
	const struct window *window = windows_main(server);
	const struct game *game = server->game;
	return (struct server_status){
		.backend = backend_name(server),
		.profile = server->config->profile[0] ? server->config->profile : "rts",
		.output_name = output ? output->name : NULL,
		.output_transform = transform_names[output ? output->transform : 0],
		.output_scale = output ? output->scale : 1,
		.density_source = density_source_names[devices_density(server->devices).source],
		.game_pid = game->leader_alive ? game->group : 0,
		.game_starts = game->starts,
		.window_kind = window ? window->kind->name : NULL,
		.window_title = window ? window->kind->title(window) : NULL,
		.constraint = restraints[constraints_restraint(server->constraints)],
		.cursor_drawn = cursor_is_drawn(server->cursor),
		.notice = notices[window ? NOTICE_NONE : game_notice(game)],
	};
}

void server_each_device(const struct server *server, device_visitor *visit, void *data) {
	const struct device *device;
	wl_list_for_each (device, &server->devices->list, link) {
		enum wlr_input_device_type type = device->wlr->type;
		const char *other = type == WLR_INPUT_DEVICE_POINTER ? "pointer" : "keyboard";
		visit(data, device_name(device), type == WLR_INPUT_DEVICE_TOUCH ? "touch" : other);
	}
}
