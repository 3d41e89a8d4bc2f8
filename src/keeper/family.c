#include "keeper/family.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include "util/memory.h"
#include "util/process.h"

enum { STATUS_NOT_RUNNABLE = 126, STATUS_NOT_FOUND = 127 };

static void give_back(const char *name, const char *kept_name) {
	const char *value = getenv(kept_name);
	if (value) {
		setenv(name, value, true);
		unsetenv(kept_name);
	}
}

/* A variable that is set already keeps its value, so the profile's come before our own. */
static void add_environment(const char *assignments) {
	give_back("LD_PRELOAD", GAMES_VARIABLE_PREFIX "LD_PRELOAD");
	give_back("LD_LIBRARY_PATH", GAMES_VARIABLE_PREFIX "LD_LIBRARY_PATH");
	wordexp_t words = {0};
	wordexp(assignments, &words, WRDE_NOCMD);
	for (size_t i = 0; i < words.we_wordc; i++) {
		char *value = words.we_wordv[i];
		const char *name = strsep(&value, "=");
		setenv(name, value ? value : "", false);
	}
	wordfree(&words);
	// SDL would drop the first click after focus returns, and minimise when it goes.
	setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", false);
	setenv("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0", false);
	// Java would wait for a frame around its window, and meanwhile misplace its menus.
	setenv("_JAVA_AWT_WM_NONREPARENTING", "1", false);
}

static size_t count_words(char *const *words) {
	size_t count = 0;
	while (words[count]) {
		count++;
	}
	return count;
}

static char **whole_command(
	const struct keeper_launch *launch, char *const *prefix, char *const *argv) {
	wordexp_t added = {0};
	wordexp(launch->settings.arguments, &added, WRDE_NOCMD);
	size_t count = count_words(argv);
	size_t prefix_count = count_words(prefix);
	char **words = (char **)allocate((prefix_count + count + added.we_wordc + 1) * sizeof *words);
	char **next =
		(char **)mempcpy((void *)words, (const void *)prefix, prefix_count * sizeof *words);
	for (size_t i = 0; i < count; i++) {
		*next++ = argv[i];
		for (size_t j = 0; i == (size_t)launch->launch_word && j < added.we_wordc; j++) {
			*next++ = added.we_wordv[j];
		}
	}
	return words;
}

static _Noreturn void become_game(
	const struct keeper_launch *launch, char *const *prefix, char *const *argv, int failure_fd) {
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	// Old games use select(), which breaks past the usual limit.
	setrlimit(RLIMIT_NOFILE, &launch->descriptor_limit);
	char **words = whole_command(launch, prefix, argv);
	add_environment(launch->settings.environment);
	execvp(words[0] ? words[0] : "", words);
	int error = errno;
	_exit(write(failure_fd, &error, sizeof error) < 0);
}

pid_t family_start(const struct keeper_launch *launch, char *const *prefix, char *const *argv) {
	int failure[2];
	pid_t pid = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
	if (pid == 0) {
		become_game(launch, prefix, argv, failure[1]);
	}
	if (pid < 0) {
		return 0;
	}
	close(failure[1]);
	int error = 0;
	if (read(failure[0], &error, sizeof error) > 0) {
		waitpid(pid, NULL, 0);
	}
	close(failure[0]);
	errno = error;
	return error ? 0 : pid;
}

int status_of_exec_error(int error) {
	return error == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
}

static bool is_descendant(pid_t pid) {
	while (pid > 1 && pid != getpid()) {
		pid = process_read(pid).parent;
	}
	return pid == getpid();
}

bool family_is_reachable(void) {
	DIR *folder = opendir("/proc");
	bool is_reachable = folder && process_read(getpid()).parent;
	if (folder) {
		closedir(folder);
	}
	return is_reachable;
}

pid_t family_signal(int number) {
	pid_t child = 0;
	DIR *folder = opendir("/proc");
	for (const struct dirent *entry; folder && (entry = readdir(folder));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
		struct process process = process_read(pid);
		if (is_descendant(process.parent)) {
			kill(pid, number);
			child = !child && process.parent == getpid() && !process.is_zombie ? pid : child;
		}
	}
	if (folder) {
		closedir(folder);
	}
	return child;
}
