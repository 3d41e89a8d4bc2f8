/* tapbooth-keeper STOP_TIMEOUT_MS [NAME=VALUE...] -- GAME [ARGS...]; see include/session/keeper.h.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "session/keeper.h"
#include "util/clock.h"
#include "util/process.h"

enum {
	ENDING_POLL_MS = 20, // a process may fork while its family is being killed
	ORPHANED_MS = 2000,  // without tapbooth nobody can answer a game that asks whether to quit
};

static void report(struct keeper_report news) {
	send(KEEPER_SOCKET_FD, &news, sizeof news, MSG_NOSIGNAL);
}

static bool is_descendant(pid_t pid) {
	while (pid > 1 && pid != getpid()) {
		pid = process_read(pid).parent;
	}
	return pid == getpid();
}

/* Signal 0 only looks. Returns a living child of ours, or 0. */
static pid_t signal_descendants(int number) {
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

/* In a session of its own, with no signal blocked. Returns 0 if it cannot run. */
static pid_t start(char *const *argv) {
	int failure[2];
	pid_t pid = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
	int error = errno;
	if (pid == 0) {
		sigset_t none;
		sigemptyset(&none);
		sigprocmask(SIG_SETMASK, &none, NULL);
		setsid();
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		execvp(argv[0], argv);
		error = errno;
		_exit(write(failure[1], &error, sizeof error) < 0);
	}
	if (pid > 0) {
		close(failure[1]);
		if (read(failure[0], &error, sizeof error) == 0) {
			report((struct keeper_report){.kind = KEEPER_STARTED, .pid = pid});
			return pid;
		}
	}
	report((struct keeper_report){.kind = KEEPER_CANNOT_RUN, .value = error});
	return 0;
}

/* Returns whether a child is left. */
static bool reap(pid_t *leader) {
	int status = 0;
	pid_t pid = 0;
	bool leader_ended = false;
	while ((pid = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0) {
		report((struct keeper_report){.kind = KEEPER_CHILD_NEWS, .pid = pid, .value = status});
		leader_ended |= pid == *leader && (WIFEXITED(status) || WIFSIGNALED(status));
	}
	if (pid == 0 && (leader_ended || !*leader)) {
		*leader = signal_descendants(0);
		report((struct keeper_report){.kind = KEEPER_CHILD_LEADS, .pid = *leader});
	}
	return pid == 0;
}

/* Returns whether it is told to end, and then sets how long that may take. */
static bool take_request(pid_t *leader, int *stop_timeout_ms) {
	int request = *stop_timeout_ms;
	bool orphaned = recv(KEEPER_SOCKET_FD, &request, sizeof request, MSG_DONTWAIT) == 0;
	if (request == KEEPER_PAUSE) {
		signal_descendants(SIGSTOP);
		signal_descendants(SIGSTOP); // for one that was born during the first pass
	} else if (request == KEEPER_RESUME) {
		signal_descendants(SIGCONT);
		reap(leader);
		report((struct keeper_report){.kind = KEEPER_RESUMED});
	} else {
		*stop_timeout_ms = orphaned && request > ORPHANED_MS ? ORPHANED_MS : request;
	}
	return request >= 0;
}

static void keep(pid_t leader, int signal_fd, int stop_timeout_ms) {
	struct pollfd waits[] = {
		{.fd = signal_fd, .events = POLLIN}, {.fd = KEEPER_SOCKET_FD, .events = POLLIN}};
	uint64_t kill_us = 0; // until it is told to end
	while (reap(&leader)) {
		poll(waits, kill_us ? 1 : 2, kill_us ? ENDING_POLL_MS : -1);
		struct signalfd_siginfo signal = {0};
		bool terminated =
			read(signal_fd, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD;
		if (!kill_us &&
			((waits[1].revents && take_request(&leader, &stop_timeout_ms)) || terminated)) {
			kill_us = clock_now_us() + (uint64_t)stop_timeout_ms * 1000;
			signal_descendants(SIGTERM);
			signal_descendants(SIGCONT);
		} else if (kill_us && clock_now_us() >= kill_us) {
			signal_descendants(SIGKILL);
		}
	}
}

int main(int argc, char **argv) {
	if (argc < 4 || fcntl(KEEPER_SOCKET_FD, F_SETFD, FD_CLOEXEC) != 0) {
		fputs("tapbooth-keeper is run by tapbooth\n", stderr);
		return EXIT_FAILURE;
	}
	sigset_t watched;
	sigemptyset(&watched);
	sigaddset(&watched, SIGCHLD);
	sigaddset(&watched, SIGTERM);
	sigaddset(&watched, SIGHUP); // to die of these would kill the game outright
	sigaddset(&watched, SIGINT);
	sigprocmask(SIG_BLOCK, &watched, NULL);
	int signal_fd = signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	// A login gives an ordinary account CAP_WAKE_ALARM, and bubblewrap refuses to run with that.
	prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0);
	int index = 2;
	for (; index < argc - 2 && strcmp(argv[index], "--") != 0; index++) {
		char *value = argv[index];
		const char *name = strsep(&value, "=");
		setenv(name, value ? value : "", false);
	}
	pid_t leader = start(argv + index + 1);
	if (leader) {
		keep(leader, signal_fd, (int)strtol(argv[1], NULL, 10));
	} else {
		wait(NULL);
	}
	return EXIT_SUCCESS;
}
