/* All that the control socket and the hints extension may ask of the compositor. */
#pragma once

#include <sys/types.h>

#include "config/config.h"
#include "config/legend.h"
#include "core/filter.h"

struct server;

/* CLOCK_MONOTONIC, the time that the filter runs on. */
uint64_t clock_now_us(void);

/* After changing the filter, call server_sync() so that its timer and the screen follow. */
struct filter *server_filter(struct server *server);
void server_sync(struct server *server);

/* The path of every finger. It wakes a blank screen, and syncs by itself. */
void server_touch(struct server *server, const struct touch *touch);

const struct config *server_config(const struct server *server);
/* Each returns false and fills `error` on failure, changing nothing. */
bool server_set(
	struct server *server, const char *key, const char *value, struct config_error *error);
/* Reads the files again, dropping what server_set() changed. A NULL profile keeps the present. */
bool server_reload(struct server *server, const char *profile, struct config_error *error);

void server_set_focus(struct server *server, bool on);
void server_show_legend(struct server *server, bool show);
void server_legend(const struct server *server, struct legend *legend);
void server_restart_game(struct server *server);
/* Ends the game, then the compositor. The event loop runs on until the game has gone. */
void server_quit(struct server *server);

/* Strings last until the event loop next runs. They hold whatever bytes others chose. */
struct server_status {
	const char *backend; // drm, wayland, x11 or headless
	const char *profile;
	const char *output_name; // NULL without an output
	const char *output_transform;
	double output_scale;
	const char *density_source; // setting, device, output or default
	pid_t game_pid;             // 0 while no game runs
	int game_starts;
	const char *window_kind; // wayland or x11; NULL without a window
	const char *window_title;
	const char *constraint; // none, confined or locked: the one now active
	bool cursor_drawn;
	const char *notice; // none, restart or failure: the screen shown in the game's place
};

struct server_status server_status(const struct server *server);

/* `kind` is touch, pointer or keyboard. */
typedef void device_visitor(void *data, const char *name, const char *kind);
void server_each_device(const struct server *server, device_visitor *visit, void *data);
