#include "app/relaunch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "util/log.h"
#include "util/memory.h"

static const char FAILURE_VARIABLE[] = "TAPBOOTH_FAILURE"; // "STATUS TEXT"

static size_t count_words(char *const *words) {
	size_t count = 0;
	while (words[count]) {
		count++;
	}
	return count;
}

/* With room for that many more. */
static char **copy_words(char *const *words, size_t count, size_t more_count) {
	return (char **)memcpy(allocate((count + more_count + 1) * sizeof *words), (const void *)words,
		count * sizeof *words);
}

/* By its real path, which gives the new process its name. */
static void run_self(char *const *argv, char *const *environment) {
	char program[PATH_MAX];
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	if (realpath("/proc/self/exe", program)) {
		execve(program, argv, environment);
	}
	say("cannot start again: %s", strerror(errno));
}

/* Steam's overlay would load into Xwayland too, and its libraries can be older than ours need. */
static bool set_aside(const char *name, const char *steams_word) {
	const char *value = getenv(name);
	char kept_name[64];
	snprintf(kept_name, sizeof kept_name, GAMES_VARIABLE_PREFIX "%s", name);
	return value && strcasestr(value, steams_word) && setenv(kept_name, value, true) == 0 &&
		unsetenv(name) == 0;
}

void relaunch_init(struct relaunch *relaunch, char **argv, char failure[FATE_MAX_BYTES]) {
	bool had_overlay = set_aside("LD_PRELOAD", "gameoverlayrenderer");
	if (set_aside("LD_LIBRARY_PATH", "steam") || had_overlay) {
		run_self(argv, environ);
	}
	*relaunch = (struct relaunch){.argv = argv};
	const char *left = getenv(FAILURE_VARIABLE);
	if (left) {
		char *text = NULL;
		relaunch->failed_status = (int)strtol(left, &text, 10);
		snprintf(failure, FATE_MAX_BYTES, "%s", text + (*text == ' '));
		unsetenv(FAILURE_VARIABLE);
	}
	relaunch->environment = copy_words(environ, count_words(environ), 1);
}

void relaunch_finish(struct relaunch *relaunch) {
	free((void *)relaunch->environment);
}

void relaunch_with_game(
	struct relaunch *relaunch, const struct options *options, const char *command) {
	wordexp_t words;
	if (wordexp(command, &words, WRDE_NOCMD) != 0) {
		say("cannot read the chosen game's command");
		return;
	}
	size_t count = 1 + (size_t)options->option_count;
	char **argv = copy_words(relaunch->argv, count, 1 + words.we_wordc);
	argv[count] = "--";
	memcpy((void *)(argv + count + 1), (const void *)words.we_wordv, words.we_wordc * sizeof *argv);
	run_self(argv, relaunch->environment);
	free((void *)argv);
	wordfree(&words);
}

void relaunch_without_game(
	struct relaunch *relaunch, const struct options *options, int status, const char *failure) {
	char assignment[FATE_MAX_BYTES + 64];
	snprintf(assignment, sizeof assignment, "%s=%d %s", FAILURE_VARIABLE, status, failure);
	char **end = relaunch->environment + count_words(relaunch->environment);
	*end = failure[0] ? assignment : NULL;
	char **argv = copy_words(relaunch->argv, 1 + (size_t)options->option_count, 0);
	run_self(argv, relaunch->environment);
	free((void *)argv);
	*end = NULL;
}
