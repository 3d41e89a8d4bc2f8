/* The compositor as a whole. Only src/app knows this: each part is handed what it needs. */
#pragma once

#include "app/guest.h"
#include "app/newcomer.h"
#include "app/options.h"
#include "app/typing.h"
#include "compositor/seat/gamepad.h"
#include "ipc/hints.h"
#include "ipc/ipc.h"
#include "session/systemd.h"
#include "session/watcher.h"

struct app {
	const struct options *options;
	struct start_screen *start_screen;
	struct hooks hooks;
	struct wl_event_source *signals[4];

	// In the order of their making. Each knows only some of those before it.
	struct configuration *configuration;
	struct filter *filter;
	struct platform platform;
	struct supervisor supervisor;
	struct watcher watcher;
	struct game *game;
	struct outputs *outputs;
	struct output_manager *output_manager;
	struct presenter presenter;
	struct windows windows;
	struct picture *picture;
	struct xdg_shell *xdg_shell;
	struct xwayland *xwayland;
	struct watchdog watchdog;
	struct overlay *overlay;
	struct constraints constraints;
	struct seat_pointer pointer;
	struct seat_keyboard keyboard;
	struct text_inputs text_inputs;
	struct gamepad gamepad;
	struct cursor *cursor;
	struct idle idle;
	struct intake intake;
	struct devices devices;
	struct hints_global hints;
	struct ipc *ipc;
	struct visit visit;
	struct systemd systemd;
	struct newcomer newcomer;
	struct typing typing;
	struct guest guest;

	// The step's.
	bool can_step;         // not before the start, after the end, or inside a step
	unsigned builtins_due; // of builtin_bit()
	const struct window *announced_window;
	uint64_t redraw_us, kiosk_us;
	bool has_logged_hang;
	bool has_had_window;
	bool is_dismissed; // by a signal, or by the host
	bool
		saves_for_home; // the settings are being saved, between the draft of a home and its keeping
};

struct ending {
	int status;
	bool may_go_on;               // only the game has ended: nobody has told tapbooth itself to
	char failure[FATE_MAX_BYTES]; // why the game never showed; empty if it did
};

/* It logs the failure too. */
struct ending ending_by_failure(int status, const char *failure);
/* Runs the game, with that limit on its descriptors, unless the start screen shows in its place. */
struct ending app_run(struct configuration *configuration, const struct options *options,
	struct start_screen *screen, struct rlimit game_descriptors);
