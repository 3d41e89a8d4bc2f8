#include "session/supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/install.h"
#include "util/log.h"
#include "util/process.h"

enum {
	FIRST_WAIT_MS = 500,
	MOST_DOUBLINGS = 7,
	FAILURES_TO_REPORT = 3,
	PROVEN_MS = 30000, // a run this long wipes out the failures before it
	STATUS_SIGNALLED = 128,
};

/* Failures */

static bool is_proven(const struct helper *helper, uint64_t now_us) {
	return helper->pid && now_us >= helper->started_us + ms_to_us(PROVEN_MS);
}

bool helper_keeps_failing(const struct helper *helper, uint64_t now_us) {
	return helper->failure_count >= FAILURES_TO_REPORT && !is_proven(helper, now_us);
}

/* `cause` is NULL after a run that did not fail. */
static void note_end(struct helper *helper, const char *cause) {
	uint64_t now_us = clock_now_us();
	if (!cause || is_proven(helper, now_us)) {
		helper->failure_count = 0;
	}
	snprintf(helper->cause, sizeof helper->cause, "%s", cause ? cause : "");
	helper->pid = 0;
	helper->limit_us = NEVER;
	if (cause) {
		say("the %s has failed: %s", helper->name, cause);
		uint64_t doublings = earlier((uint64_t)helper->failure_count++, MOST_DOUBLINGS);
		helper->retry_us = now_us + (ms_to_us(FIRST_WAIT_MS) << doublings);
	}
}

/* Helpers */

int helper_start(struct helper *helper, int socket_type, char *const *arguments, uint64_t now_us) {
	char path[PATH_MAX];
	install_find_helper(helper->name, path);
	// An upgrade replaces the file, and only the one of our own build shares our structures.
	struct stat ours;
	if (fstat(helper->program_fd, &ours) == 0 && ours.st_nlink == 0 && access(path, X_OK) == 0) {
		snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), helper->program_fd);
	}
	pid_t pid = 0;
	int fd = -1;
	int error = process_spawn(socket_type, path, arguments, &pid, &fd);
	if (error) {
		char cause[sizeof helper->cause];
		snprintf(cause, sizeof cause, "cannot start %.128s: %s", path, strerror(error));
		helper->exit_status = EXIT_FAILURE;
		note_end(helper, cause);
		return -1;
	}
	helper->pid = pid;
	helper->started_us = now_us;
	helper->retry_us = 0;
	return fd;
}

void helper_end(struct helper *helper, const char *cause) {
	if (helper->pid) {
		kill(-helper->pid, SIGKILL);
		helper->exit_status = STATUS_SIGNALLED + SIGKILL;
		note_end(helper, cause);
		helper->ended(helper);
	}
}

void helper_remove(struct helper *helper) {
	wl_list_remove(&helper->link);
	close(helper->program_fd);
}

static void follow(struct helper *helper, int status) {
	if (WIFSTOPPED(status) && helper->is_continued) {
		say("the %s was stopped, and is told to go on", helper->name);
		kill(helper->pid, SIGCONT);
	} else if (WIFSTOPPED(status)) {
		helper_end(helper, "it was stopped");
	} else {
		char cause[64];
		snprintf(cause, sizeof cause,
			WIFEXITED(status) ? "it exited with status %d" : "it was killed by signal %d",
			WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
		helper->exit_status =
			WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
		note_end(helper, helper->exit_status > helper->last_good_status ? cause : NULL);
		helper->ended(helper);
	}
}

/* The supervisor */

void supervisor_init(struct supervisor *supervisor) {
	wl_list_init(&supervisor->helpers);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void supervisor_add(struct supervisor *supervisor, struct helper *helper) {
	char path[PATH_MAX];
	install_find_helper(helper->name, path);
	helper->program_fd = open(path, O_PATH | O_CLOEXEC);
	helper->limit_us = NEVER;
	wl_list_insert(supervisor->helpers.prev, &helper->link);
}

static struct helper *helper_with(const struct supervisor *supervisor, pid_t pid) {
	struct helper *helper;
	wl_list_for_each (helper, &supervisor->helpers, link) {
		if (helper->pid == pid) {
			return helper;
		}
	}
	return NULL;
}

void supervisor_reap(struct supervisor *supervisor, pid_t spared_pid) {
	struct helper *helper;
	wl_list_for_each (helper, &supervisor->helpers, link) {
		int status = 0;
		if (helper->pid && waitpid(helper->pid, &status, WNOHANG | WUNTRACED) > 0) {
			follow(helper, status);
		}
	}
	// Whatever else has ended was adopted, or is a helper that has been given up.
	for (;;) {
		siginfo_t ended = {0};
		waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
		if (!ended.si_pid || ended.si_pid == spared_pid || helper_with(supervisor, ended.si_pid)) {
			return;
		}
		waitpid(ended.si_pid, NULL, 0);
	}
}

void supervisor_enforce(struct supervisor *supervisor, uint64_t now_us) {
	struct helper *helper;
	wl_list_for_each (helper, &supervisor->helpers, link) {
		if (now_us >= helper->limit_us) {
			helper_end(helper, "it does not answer");
		}
	}
}

uint64_t supervisor_deadline(const struct supervisor *supervisor) {
	uint64_t deadline_us = NEVER;
	const struct helper *helper;
	wl_list_for_each (helper, &supervisor->helpers, link) {
		deadline_us = earlier(deadline_us, helper->pid ? helper->limit_us : NEVER);
	}
	return deadline_us;
}

/* Xwayland is adopted too. It is spared because it stays in tapbooth's session. */
bool supervisor_kill_strays(const struct supervisor *supervisor, uint64_t since_ticks) {
	DIR *folder = opendir("/proc");
	bool has_found = !folder; // out of descriptors, so there may be some
	for (const struct dirent *entry; folder && (entry = readdir(folder));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
		struct process process = process_read(pid);
		if (process.parent == getpid() && getsid(pid) != getsid(0) &&
			process.start_ticks >= since_ticks && !helper_with(supervisor, pid)) {
			kill(pid, SIGKILL);
			waitpid(pid, NULL, WNOHANG);
			has_found = true;
		}
	}
	if (folder) {
		closedir(folder);
	}
	return has_found;
}
