#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "app/relaunch.h"
#include "compositor/input/list_devices.h"
#include "storage/describe.h"
#include "util/log.h"
#include "util/memory.h"

enum { EXIT_USAGE = 2, LEAST_DESCRIPTORS = 96 };

static int fail(const struct config_error *error) {
	say("%s", error->text);
	return EXIT_FAILURE;
}

/* For --check-config, --print-config and --list-devices. */
static int describe(const struct configuration *configuration, const struct options *options) {
	struct config_error error;
	int status = EXIT_SUCCESS;
	if (options->task == TASK_LIST_DEVICES) {
		status = list_devices(configuration->settings);
	} else if (!loaded_is_whole(configuration->loaded, &error) ||
		(options->task == TASK_CHECK && !describe_check(configuration->config, &error))) {
		return fail(&error);
	} else if (options->task == TASK_PRINT) {
		describe_print(configuration->config, stdout);
	}
	if (fflush(stdout) != 0 || ferror(stdout)) {
		say("cannot write to standard output: %s", strerror(errno));
		return EXIT_FAILURE;
	}
	return status;
}

/* Each buffer of each window takes a descriptor, so tapbooth takes as many as it may. */
static struct ending play(struct configuration *configuration, const struct options *options,
	struct start_screen *screen) {
	if (!configuration->loaded->sources.command) {
		return ending_by_failure(EXIT_USAGE,
			"no game: name one after --, or set command under [game]; see tapbooth --help");
	}
	struct rlimit limit;
	getrlimit(RLIMIT_NOFILE, &limit);
	if (limit.rlim_max < LEAST_DESCRIPTORS) {
		say("the limit on open files is %d, and tapbooth needs at least %d; see ulimit -n",
			(int)limit.rlim_max, LEAST_DESCRIPTORS);
		return (struct ending){.status = EXIT_FAILURE};
	}
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
	struct ending ending = app_run(configuration, options, screen, limit);
	setrlimit(RLIMIT_NOFILE, &limit);
	return ending;
}

/* A start screen must show even if the settings are what has failed. */
static bool configure(struct configuration *configuration, struct sources sources,
	struct start_screen *screen, struct config_error *error) {
	static char *const no_game[] = {"tapbooth", NULL};
	if (!start_screen_shows(screen)) {
		return configuration_init(configuration, &sources, error);
	}
	sources.command = no_game;
	if (configuration_init(configuration, &sources, error)) {
		return true;
	}
	configuration_finish(configuration);
	if (!screen->failure[0]) {
		snprintf(screen->failure, FATE_MAX_BYTES, "%.*s", FATE_MAX_BYTES - 1, error->text);
	}
	return configuration_init(
		configuration, &(struct sources){.file = "/dev/null", .command = no_game}, error);
}

static struct ending run(const struct options *options, struct start_screen *screen) {
	static struct configuration configuration;
	struct config_error error;
	struct ending ending;
	if (!configure(&configuration, options->sources, screen, &error)) {
		ending = ending_by_failure(EXIT_FAILURE, error.text);
	} else if (options->task == TASK_RUN) {
		ending = play(&configuration, options, screen);
	} else {
		ending = (struct ending){.status = describe(&configuration, options)};
	}
	configuration_finish(&configuration);
	return ending;
}

/* Started from an icon or a launcher, it has a desktop to show on, and nobody reads its log. */
static bool must_show_failures(const struct options *options) {
	bool has_desktop = getenv("WAYLAND_DISPLAY") || getenv("DISPLAY");
	return has_desktop && options->sources.is_for_desktop && !options->is_headless &&
		!isatty(STDERR_FILENO);
}

int main(int argc, char **argv) {
	static struct start_screen screen;
	struct relaunch relaunch;
	relaunch_init(&relaunch, argv, screen.failure);
	memory_tune();
	struct options options = options_parse(argc, argv);
	bool returns_to_games = options.lists_games && options.task == TASK_RUN;
	bool shows_failures = returns_to_games || must_show_failures(&options);
	screen.lists_games = returns_to_games && !options.sources.command;
	bool has_game = !start_screen_shows(&screen);

	struct ending ending = {.status = options.task == TASK_WRONG ? EXIT_USAGE : EXIT_SUCCESS};
	if (options.task != TASK_ANSWERED && options.task != TASK_WRONG) {
		ending = run(&options, &screen);
	}
	if (screen.chosen[0]) {
		relaunch_with_game(&relaunch, &options, screen.chosen);
	} else if (has_game &&
		((shows_failures && ending.failure[0]) || (returns_to_games && ending.may_go_on))) {
		relaunch_without_game(&relaunch, &options, ending.status, ending.failure);
	} else if (!has_game && !screen.lists_games) {
		ending.status = relaunch.failed_status;
	}
	relaunch_finish(&relaunch);
	free((void *)options.sources.overrides);
	return ending.status;
}
