/* Picks the one output that shows the game, and keeps the others dark. */
#pragma once

#include <wlr/types/wlr_output.h>

#include "app/server.h"

struct output {
	struct server *server;
	struct wlr_output *wlr;
	struct wl_list link; // outputs.list
	struct hooks hooks;
	bool configured; // one that the firmware left on is enabled, but in any mode or in none
	struct output_mode applied_mode; // so that a host's resize stands until the setting changes
};

struct outputs {
	struct server *server;
	struct wl_list list;
	struct output *chosen; // NULL if there is none
	bool switched_off;     // by wlr-randr
	struct hooks hooks;
};

struct outputs *outputs_create(struct server *server);
void outputs_destroy(struct outputs *outputs);
/* Brings every output in line with the settings. */
void outputs_apply(struct outputs *outputs);

struct wlr_output *server_output(const struct server *server);
/* Upright. Both are 0x0 without an output. */
struct size server_output_px(const struct server *server);
struct size server_output_logical_px(const struct server *server);

/* Higher is better; 0 is never used. */
int output_rank(const struct settings *settings, const char *name);

/* wlr-output-management, for wlr-randr. */
struct output_manager *output_manager_create(struct server *server);
void output_manager_destroy(struct output_manager *manager);
void output_manager_publish(struct output_manager *manager);
