/* Puts the compositor together, runs it, and takes it apart. */
#include "app/app.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <wlr/types/wlr_scene.h>

#include "app/step.h"
#include "compositor/base/strangers.h"
#include "compositor/output/output_manager.h"
#include "compositor/shell/xdg_shell.h"
#include "compositor/shell/xwayland.h"
#include "ipc/wire/listener.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"

/* What the parts signal */

static void handle_filter_event(void *data, const struct event *event) {
	struct app *app = data;
	if (event->kind == EVENT_KEY || event->kind == EVENT_BUTTON) {
		app->windows.last_press_us = event->time_us;
	}
	if (event->kind == EVENT_KEY) {
		seat_keyboard_send(&app->keyboard, event);
	} else if (event->kind == EVENT_GAMEPAD_BUTTON || event->kind == EVENT_AXIS) {
		gamepad_send(&app->gamepad, event);
	} else if (event->kind == EVENT_BUILTIN) {
		app->builtins_due |= builtin_bit(event->code);
	} else if (event->kind != EVENT_STATE && event->kind != EVENT_GESTURE) {
		seat_pointer_send(&app->pointer, event);
	} else if (app->options->is_verbose) {
		say("touch %u: %s %s", event->serial, event->kind == EVENT_STATE ? "state" : "gesture",
			event->name);
	}
	typing_note_event(&app->typing, event);
	// It may be a swipe for the menu, and the panel can start meanwhile.
	if (event->kind == EVENT_TOUCH && event->route == ROUTE_EDGE &&
		event->touch->phase == TOUCH_DOWN) {
		app->overlay->panel.is_summoned = true;
	}
	ipc_publish(app->ipc, event);
}

static void handle_step_wanted(void *owner, void *data) {
	step_run(owner);
}

static void handle_game_changed(void *owner, void *data) {
	struct app *app = owner;
	if (data) {
		ipc_publish_game(app->ipc, data);
	}
	platform_note_change(&app->platform);
}

static void handle_configuration_changed(void *owner, void *data) {
	struct app *app = owner;
	filter_set_settings(app->filter, app->configuration->settings, clock_now_us());
	seat_keyboard_use_layout(&app->keyboard, app->configuration->config->keymap);
	devices_apply_settings(&app->devices);
	app->platform.is_public = app->configuration->settings->kiosk.is_public;
	strangers_guard_devices(&app->platform);
	app->overlay->canvas_revision++;
	platform_note_change(&app->platform);
	idle_reset(&app->idle);
	outputs_apply(app->outputs);
}

static void handle_configuration_settled(void *owner, void *data) {
	platform_note_change(owner);
}

static void handle_configuration_remarked(void *owner, void *data) {
	const struct remark *remark = data;
	overlay_say(owner, remark->title, remark->detail);
}

/* The game's own picture returns with its next frame. */
static void handle_renderer_replaced(void *owner, void *data) {
	struct app *app = owner;
	app->overlay->canvas_revision++;
	cursor_invalidate(app->cursor);
}

/* Process signals */

static int handle_signal(int number, void *data) {
	struct app *app = data;
	if (number == SIGCHLD) {
		supervisor_reap(&app->supervisor, app->xwayland ? xwayland_starter_pid(app->xwayland) : 0);
		platform_note_change(&app->platform);
	} else if (!app->game) {
		// Still waiting for a seat or a GPU, with nothing to clean up.
		_Exit(128 + number);
	} else if (number != SIGHUP) {
		app->is_dismissed = true;
		game_quit(app->game);
	} else {
		reader_reload(app->configuration, true);
	}
	return 0;
}

/* The event loop blocks the signals that it watches, and Xwayland would inherit that. */
static void unblock_signals(void) {
	sigset_t none;
	sigemptyset(&none);
	pthread_sigmask(SIG_SETMASK, &none, NULL);
}

/* Before the renderer, so that its threads block them too. */
static void watch_signals(struct app *app) {
	static const int numbers[] = {SIGTERM, SIGINT, SIGHUP, SIGCHLD};
	for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
		app->signals[i] =
			wl_event_loop_add_signal(app->platform.loop, numbers[i], handle_signal, app);
	}
	signal(SIGCHLD, SIG_DFL);
	signal(SIGPIPE, SIG_IGN);
	// Past a limit on the size of files, a line of the log must be lost and not end the game.
	sigset_t too_large;
	sigemptyset(&too_large);
	sigaddset(&too_large, SIGXFSZ);
	pthread_sigmask(SIG_BLOCK, &too_large, NULL);
	pthread_atfork(NULL, NULL, unblock_signals);
}

/* Life */

static void create_parts(struct app *app, struct rlimit game_descriptors) {
	struct platform *platform = &app->platform;
	struct windows *windows = &app->windows;
	struct filter *filter = app->filter;
	const struct settings *settings = filter_settings(filter);
	const struct loaded *loaded = app->configuration->loaded;
	bool is_kiosk = loaded->sources.is_kiosk || settings->kiosk.is_public;
	watcher_init(&app->watcher, &app->supervisor, platform->loop);
	app->game = game_create(&(struct game){.settings = settings,
		.is_kiosk = is_kiosk,
		.argv = loaded->sources.command,
		.loop = platform->loop,
		.supervisor = &app->supervisor,
		.launch.launch_word = loaded->match_state == MATCH_MATCHED ? loaded->match.word : 0,
		.launch.descriptor_limit = game_descriptors});
	app->outputs = outputs_create(platform, settings);
	app->output_manager = output_manager_create(app->outputs, app->configuration);
	presenter_init(&app->presenter, app->outputs);
	windows_init(windows, platform);
	app->picture = picture_create(windows, filter, &app->presenter);
	app->xdg_shell = xdg_shell_create(windows);
	app->xwayland = xwayland_create(windows);
	app->watchdog = (struct watchdog){
		.windows = windows, .picture = app->picture, .filter = filter, .game = app->game};
	app->overlay = overlay_create(&(struct overlay_subjects){.platform = platform,
		.filter = filter,
		.configuration = app->configuration,
		.game = app->game,
		.supervisor = &app->supervisor,
		.watcher = &app->watcher,
		.windows = windows,
		.visit = &app->visit,
		.outputs = app->outputs,
		.start_screen = app->start_screen,
		.modifiers = &app->keyboard.wlr.modifiers});
	constraints_init(&app->constraints, windows, filter);
	seat_pointer_init(&app->pointer, app->picture, &app->constraints);
	seat_keyboard_init(&app->keyboard, platform->seat, app->configuration->config->keymap);
	text_inputs_init(&app->text_inputs, platform);
	app->cursor = cursor_create(app->outputs, filter);
	app->typing = (struct typing){
		.inputs = &app->text_inputs, .cursor = app->cursor, .overlay = app->overlay};
	idle_init(&app->idle, app->outputs, filter);
	app->intake = (struct intake){.filter = filter,
		.outputs = app->outputs,
		.watchdog = &app->watchdog,
		.idle = &app->idle,
		.visit = &app->visit};
	devices_init(&app->devices,
		(struct device_context){.intake = &app->intake,
			.pointer = &app->pointer,
			.keyboard = &app->keyboard,
			.cursor = app->cursor,
			.is_kiosk = is_kiosk,
			.mice_are_fingers = app->options->mice_are_fingers});
	hints_init(&app->hints, platform->display, filter);
	app->ipc = ipc_create(&(struct ipc_subjects){.platform = platform,
							  .configuration = app->configuration,
							  .filter = filter,
							  .game = app->game,
							  .overlay = app->overlay,
							  .outputs = app->outputs,
							  .presenter = &app->presenter,
							  .picture = app->picture,
							  .windows = windows,
							  .constraints = &app->constraints,
							  .cursor = app->cursor,
							  .intake = &app->intake,
							  .devices = &app->devices},
		app->options->socket_path);

	hooks_add(&app->hooks, &platform->step_wanted, handle_step_wanted, app);
	hooks_add(&app->hooks, &platform->renderer_replaced, handle_renderer_replaced, app);
	hooks_add(&app->hooks, &app->game->changed, handle_game_changed, app);
	hooks_add(&app->hooks, &app->configuration->changed, handle_configuration_changed, app);
	hooks_add(&app->hooks, &app->configuration->settled, handle_configuration_settled, platform);
	hooks_add(
		&app->hooks, &app->configuration->remarked, handle_configuration_remarked, app->overlay);
}

/* Whatever can call back goes first, while every part is still there to be called. */
static void destroy_parts(struct app *app) {
	hooks_clear(&app->hooks);
	watcher_finish(&app->watcher);
	xwayland_destroy(app->xwayland);
	platform_close(&app->platform);
	if (app->ipc) {
		ipc_destroy(app->ipc);
	}
	hooks_clear(&app->devices.hooks);
	idle_finish(&app->idle);
	cursor_destroy(app->cursor);
	hooks_clear(&app->text_inputs.hooks);
	seat_keyboard_finish(&app->keyboard);
	hooks_clear(&app->constraints.hooks);
	overlay_destroy(app->overlay);
	xdg_shell_destroy(app->xdg_shell);
	picture_destroy(app->picture);
	presenter_finish(&app->presenter);
	output_manager_destroy(app->output_manager);
	free(app->outputs);
	game_destroy(app->game);
}

static int play(struct app *app) {
	struct platform *platform = &app->platform;
	if (!outputs_start(app->outputs, app->options->is_fullscreen)) {
		say("no usable backend: it did not start (%s)", log_last_error());
		return EXIT_FAILURE;
	}
	log_started();
	if (!app->outputs->chosen) {
		say("waiting for an output before starting the game");
	}
	setenv("WAYLAND_DISPLAY", platform->display_name, true);
	setenv("TAPBOOTH_SOCKET", ipc_path(app->ipc), true);
	if (!configuration_start(app->configuration, platform->loop)) {
		say("cannot start a thread: %s", strerror(errno));
		return EXIT_FAILURE;
	}
	app->can_step = true;
	step_run(app);
	memory_return_holes(); // compiling the keymap leaves the heap full of holes
	memory_return_stack();
	for (;;) {
		// A step leaves idle work, such as the socket's commands, and that can call for a step.
		do {
			step_run(app);
			wl_event_loop_dispatch_idle(platform->loop);
		} while (step_is_due(app));
		presenter_run(&app->presenter);
		wl_event_loop_dispatch_idle(platform->loop);
		wl_display_flush_clients(platform->display);
		if (app->game->phase == GAME_OVER) {
			return platform->failed ? EXIT_FAILURE : app->game->status;
		}
		// Flushing ends the clients that have failed, and so may change the facts again.
		bool has_work = step_is_due(app) || app->presenter.is_due;
		wl_event_loop_dispatch(platform->loop, has_work ? 0 : clock_timeout_ms(step_deadline(app)));
	}
}

struct ending ending_by_failure(int status, const char *failure) {
	struct ending ending = {.status = status};
	say("%s", failure);
	snprintf(ending.failure, FATE_MAX_BYTES, "%.*s", FATE_MAX_BYTES - 1, failure);
	return ending;
}

static struct ending explain_ending(const struct app *app, int status) {
	const struct game *game = app->game;
	struct ending ending = {.status = status,
		.may_go_on = game->phase == GAME_OVER && !app->is_dismissed && !app->platform.failed};
	if (!ending.may_go_on || app->has_had_window || game->after_ending == THEN_QUIT) {
		return ending;
	}
	if (status == EXIT_SUCCESS && app->outputs->nested) {
		return ending_by_failure(status,
			"No window opened. If the command hands over to a launcher that is already running, "
			"close that first, or put tapbooth in the game's launch options there.");
	}
	memcpy(ending.failure, game->fate, FATE_MAX_BYTES);
	return ending;
}

struct ending app_run(struct configuration *configuration, const struct options *options,
	struct start_screen *screen, struct rlimit game_descriptors) {
	struct app app = {.options = options, .start_screen = screen, .configuration = configuration};
	log_init(options->is_verbose);
	if (options->is_headless && runtime_folder(true)) {
		char folder[PATH_MAX];
		snprintf(folder, sizeof folder, "%s", runtime_folder(false));
		setenv("XDG_RUNTIME_DIR", folder, true);
	}
	app.filter = filter_create(
		configuration->settings, (struct sink){.emit = handle_filter_event, .data = &app});
	if (!app.filter) {
		abort();
	}
	gamepad_init(&app.gamepad);
	platform_init(&app.platform);
	app.platform.is_public = configuration->settings->kiosk.is_public;
	strangers_init(&app.platform);
	supervisor_init(&app.supervisor);
	systemd_init(&app.systemd);
	app.visit.since_us = clock_now_us();
	watch_signals(&app);

	struct ending ending = {.status = EXIT_FAILURE};
	if (platform_open(&app.platform, options->is_headless, options->sources.is_kiosk)) {
		create_parts(&app, game_descriptors);
		ending = explain_ending(&app, app.ipc ? play(&app) : EXIT_FAILURE);
		destroy_parts(&app);
	}

	if (!configuration_stop(configuration)) {
		log_finish();
		_Exit(ending.status);
	}
	for (size_t i = 0; i < sizeof app.signals / sizeof app.signals[0]; i++) {
		wl_event_source_remove(app.signals[i]);
	}
	platform_finish(&app.platform);
	gamepad_finish(&app.gamepad);
	filter_destroy(app.filter);
	log_finish();
	return ending;
}
