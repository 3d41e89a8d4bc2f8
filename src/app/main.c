#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

#include "app/app.h"
#include "compositor/input/list_devices.h"
#include "config/player.h"
#include "util/log.h"
#include "util/memory.h"

static int run(const struct options *options, struct config *config) {
	if (options->game_argv[0]) {
		return app_run(options, config, options->game_argv);
	}
	wordexp_t words = {0};
	int status = EXIT_USAGE;
	if (wordexp(config->settings.game.command, &words, WRDE_NOCMD) == 0 && words.we_wordc > 0) {
		status = app_run(options, config, words.we_wordv);
	} else {
		say("no game: name one after --, or set command under [game]; see tapbooth --help");
		config_destroy(config);
	}
	wordfree(&words);
	return status;
}

static int perform(struct options *options) {
	struct config_error error;
	struct config *config = config_load(&options->sources, &error);
	// Someone with only the tablet cannot mend their file, so it must not keep them from the game.
	if (!config && options->task == TASK_RUN && player_has_file(options->sources.game)) {
		struct config_error unused;
		options->sources.game = NULL;
		config = config_load(&options->sources, &unused);
	}
	if (!config) {
		say("%s", error.text);
		return EXIT_FAILURE;
	}
	int status = EXIT_SUCCESS;
	switch (options->task) {
	case TASK_RUN:
		return run(options, config);
	case TASK_CHECK_CONFIG:
		break;
	case TASK_PRINT_CONFIG:
		config_print(config, stdout);
		break;
	case TASK_LIST_DEVICES:
		status = list_devices(&config->settings);
		break;
	}
	if (fflush(stdout) != 0 || ferror(stdout)) {
		say("cannot write to standard output: %s", strerror(errno));
		status = EXIT_FAILURE;
	}
	config_destroy(config);
	return status;
}

int main(int argc, char **argv) {
	// Fixed, or glibc would raise it and keep every freed picture and file in the heap.
	mallopt(M_MMAP_THRESHOLD, 64 << 10);
	const char **overrides = (const char **)allocate((size_t)argc * sizeof *overrides);
	struct options options = options_parse(argc, argv, overrides);
	int status = perform(&options);
	free((void *)overrides);
	return status;
}
