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

static int describe(const struct options *options, const struct config *config) {
	int status =
		options->task == TASK_LIST_DEVICES ? list_devices(&config->settings) : EXIT_SUCCESS;
	if (options->task == TASK_PRINT_CONFIG) {
		config_print(config, stdout);
	}
	if (fflush(stdout) != 0 || ferror(stdout)) {
		say("cannot write to standard output: %s", strerror(errno));
		status = EXIT_FAILURE;
	}
	return status;
}

/* Takes `config` over. `argv` is NULL if no game is named. */
static int perform_for_game(
	const struct options *options, struct config *config, char *const *argv) {
	int status = EXIT_USAGE;
	if (argv && options->task == TASK_RUN) {
		return app_run(options, config, argv);
	}
	if (argv && options->task != TASK_LIST_DEVICES) {
		struct configuration configuration;
		configuration_init(&configuration, config, &options->sources, argv);
		bool is_whole =
			configuration.known.state != MATCH_FAILED && !configuration.is_without_player;
		status = is_whole ? describe(options, configuration.current) : EXIT_FAILURE;
		configuration_finish(&configuration);
		return status;
	}
	if (options->task == TASK_RUN) {
		say("no game: name one after --, or set command under [game]; see tapbooth --help");
	} else {
		status = describe(options, config);
	}
	config_destroy(config);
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
	if (options->game_argv[0]) {
		return perform_for_game(options, config, options->game_argv);
	}
	wordexp_t words = {0};
	bool has_command =
		wordexp(config->settings.game.command, &words, WRDE_NOCMD) == 0 && words.we_wordc > 0;
	int status = perform_for_game(options, config, has_command ? words.we_wordv : NULL);
	wordfree(&words);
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
