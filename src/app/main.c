#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "app/app.h"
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
static int play(struct configuration *configuration, const struct options *options) {
	if (!configuration->loaded->sources.command) {
		say("no game: name one after --, or set command under [game]; see tapbooth --help");
		return EXIT_USAGE;
	}
	struct rlimit limit;
	getrlimit(RLIMIT_NOFILE, &limit);
	if (limit.rlim_max < LEAST_DESCRIPTORS) {
		say("the limit on open files is %d, and tapbooth needs at least %d; see ulimit -n",
			(int)limit.rlim_max, LEAST_DESCRIPTORS);
		return EXIT_FAILURE;
	}
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
	return app_run(configuration, options, limit);
}

int main(int argc, char **argv) {
	memory_tune();
	struct options options = options_parse(argc, argv);
	int status = options.task == TASK_WRONG ? EXIT_USAGE : EXIT_SUCCESS;
	if (options.task != TASK_ANSWERED && options.task != TASK_WRONG) {
		static struct configuration configuration;
		struct config_error error;
		if (!configuration_init(&configuration, &options.sources, &error)) {
			status = fail(&error);
		} else if (options.task == TASK_RUN) {
			status = play(&configuration, &options);
		} else {
			status = describe(&configuration, &options);
		}
		configuration_finish(&configuration);
	}
	free((void *)options.sources.overrides);
	return status;
}
