/* tapbooth-keeper GAME [ARGS...]; see include/session/keeper.h. */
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

#include "core/base/event.h"
#include "keeper/family.h"
#include "keeper/home.h"
#include "keeper/sandbox.h"
#include "util/clock.h"
#include "util/process.h"
#include "util/text.h"

enum {
	RETRY_MS = 20,         // a process may fork while its family is killed, and a pause may fail
	ORPHANED_MS = 2000,    // without tapbooth nobody can answer a game that asks whether to quit
	PAUSE_DELAY_MS = 500,  // for the game to read its releases and its loss of focus
	FIRST_WAIT_FACTOR = 8, // loading takes far longer than a change of windows
	STATUS_SIGNALLED = 128,
};

struct keeper {
	const char *game;
	struct keeper_orders orders;
	struct keeper_report report;
	pid_t window_pid; // the last owner of the game's window; 0 if it has had none
	bool launcher_has_gone, status_is_final, is_orphaned;
	// Each is NEVER while it is not so.
	uint64_t windowless_since_us, pause_wanted_since_us, ending_since_us;
};

static void send_report(struct keeper *keeper) {
	make_printable(keeper->report.fate);
	make_printable(keeper->report.home_error);
	send(PROCESS_SOCKET_FD, &keeper->report, sizeof keeper->report, MSG_NOSIGNAL);
}

/* Ending */

static void end(struct keeper *keeper) {
	if (keeper->ending_since_us == NEVER) {
		keeper->ending_since_us = clock_now_us();
		family_signal(SIGTERM);
		family_signal(SIGCONT);
	}
}

static uint64_t kill_us(const struct keeper *keeper) {
	uint64_t timeout_us = ms_to_us(keeper->orders.stop_timeout_ms);
	return keeper->ending_since_us +
		earlier(timeout_us, keeper->is_orphaned ? ms_to_us(ORPHANED_MS) : NEVER);
}

static int wait_s(const struct keeper *keeper) {
	return keeper->orders.wait_s * (keeper->window_pid ? 1 : FIRST_WAIT_FACTOR);
}

static uint64_t give_up_us(const struct keeper *keeper) {
	return keeper->launcher_has_gone && keeper->windowless_since_us != NEVER
		? keeper->windowless_since_us + ms_to_us(1000 * wait_s(keeper))
		: NEVER;
}

/* A game that has had its window and left a helper behind has not failed. */
static void give_up(struct keeper *keeper) {
	struct keeper_report *report = &keeper->report;
	snprintf(report->fate, sizeof report->fate,
		"what %.120s left running had no window for %d s, and was ended (see launch.wait_s)",
		keeper->game, wait_s(keeper));
	report->status = keeper->window_pid ? report->status : EXIT_FAILURE;
	report->went_wrong = keeper->status_is_final = true;
	end(keeper);
}

/* Children */

static void note_exit(struct keeper *keeper, int wait_status) {
	struct keeper_report *report = &keeper->report;
	if (WIFEXITED(wait_status)) {
		report->status = WEXITSTATUS(wait_status);
		snprintf(report->fate, sizeof report->fate, "%.160s exited with status %d", keeper->game,
			report->status);
	} else {
		report->status = STATUS_SIGNALLED + WTERMSIG(wait_status);
		snprintf(report->fate, sizeof report->fate, "%.160s was ended by signal %d (%s)",
			keeper->game, WTERMSIG(wait_status), strsignal(WTERMSIG(wait_status)));
	}
}

/* After a launcher, the status is that of the window's owner, else of the last to end by itself. */
static void follow_exit(struct keeper *keeper, pid_t pid, int wait_status) {
	if (!keeper->launcher_has_gone && pid == keeper->report.pid) {
		note_exit(keeper, wait_status);
		keeper->launcher_has_gone = true;
		keeper->windowless_since_us = keeper->orders.window_pid ? NEVER : clock_now_us();
		keeper->status_is_final = keeper->report.status != EXIT_SUCCESS;
		if (keeper->status_is_final) {
			end(keeper);
		}
	} else if (keeper->launcher_has_gone && !keeper->status_is_final) {
		note_exit(keeper, wait_status);
		keeper->status_is_final = pid == keeper->window_pid;
	}
}

/* Returns whether a child is left. */
static bool reap(struct keeper *keeper) {
	struct keeper_report *report = &keeper->report;
	bool needs_leader = false;
	int status = 0;
	pid_t pid = 0;
	while ((pid = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0) {
		if (pid == report->pid) {
			report->is_suspended = WIFSTOPPED(status);
		}
		if (WIFEXITED(status) || WIFSIGNALED(status)) {
			follow_exit(keeper, pid, status);
			needs_leader |= pid == report->pid;
		}
	}
	if (pid == 0 && (needs_leader || !report->pid)) {
		report->pid = family_signal(0);
	}
	return pid == 0;
}

/* Orders */

static uint64_t since_us(bool is_so, uint64_t so_far_us) {
	return is_so ? earlier(so_far_us, clock_now_us()) : NEVER;
}

static void take_orders(struct keeper *keeper) {
	struct keeper_orders *orders = &keeper->orders;
	ssize_t size = 0;
	while ((size = recv(PROCESS_SOCKET_FD, orders, sizeof *orders, MSG_DONTWAIT)) > 0) {
		if (orders->window_pid && orders->window_pid != keeper->window_pid) {
			keeper->window_pid = orders->window_pid;
			// The window that has ended was only a launcher's.
			keeper->status_is_final &= keeper->ending_since_us != NEVER;
		}
		keeper->windowless_since_us = since_us(!orders->window_pid, keeper->windowless_since_us);
		// Not without a window, or the wait for a launcher's game would run out while it is
		// stopped.
		keeper->pause_wanted_since_us =
			since_us(orders->wants_pause && orders->window_pid, keeper->pause_wanted_since_us);
	}
	keeper->is_orphaned |= size == 0 || errno != EAGAIN;
}

static uint64_t pause_us(const struct keeper *keeper) {
	uint64_t wanted_us = keeper->pause_wanted_since_us;
	return wanted_us == NEVER ? NEVER : wanted_us + ms_to_us(PAUSE_DELAY_MS);
}

/* A home is copied while the game is paused, so that no file is half written. */
static bool should_pause(const struct keeper *keeper) {
	return clock_now_us() >= pause_us(keeper) || keeper->orders.home != HOME_AS_IS;
}

/* Returns false if it must be tried again. */
static bool follow_pause(struct keeper *keeper) {
	bool pauses = should_pause(keeper);
	if (pauses == keeper->report.is_paused) {
		return true;
	}
	if (!family_is_reachable()) {
		return false;
	}
	keeper->report.is_paused = pauses;
	if (pauses) {
		send_report(keeper); // first, or tapbooth could take the game for hung
		family_signal(SIGSTOP);
		family_signal(SIGSTOP); // for one that was born during the first pass
	} else {
		family_signal(SIGCONT);
	}
	return true;
}

static void follow_home(struct keeper *keeper) {
	struct keeper_report *report = &keeper->report;
	enum home_step wanted = keeper->orders.home;
	if (wanted == HOME_DRAFTED && report->home == HOME_AS_IS) {
		bool is_drafted = home_draft(keeper->orders.window_pid, report->home_error);
		report->home = is_drafted ? HOME_DRAFTED : HOME_FAILED;
	} else if (wanted == HOME_KEPT && report->home == HOME_DRAFTED) {
		report->home = home_keep_draft(report->home_error) ? HOME_KEPT : HOME_FAILED;
	} else if (wanted == HOME_AS_IS && report->home != HOME_AS_IS) {
		home_drop_draft();
		report->home = HOME_AS_IS;
	}
}

/* Life */

/* Returns how long to wait for news, in poll()'s terms. */
static int act(struct keeper *keeper) {
	if (keeper->orders.must_end || keeper->is_orphaned) {
		end(keeper);
	}
	if (keeper->ending_since_us == NEVER && clock_now_us() >= give_up_us(keeper)) {
		give_up(keeper);
	}
	if (keeper->ending_since_us != NEVER) {
		if (clock_now_us() >= kill_us(keeper)) {
			family_signal(SIGKILL);
		}
		return RETRY_MS;
	}
	if (should_pause(keeper) != keeper->report.is_paused) {
		return RETRY_MS;
	}
	return clock_timeout_ms(
		earlier(give_up_us(keeper), keeper->report.is_paused ? NEVER : pause_us(keeper)));
}

static void keep(struct keeper *keeper, int signal_fd) {
	struct pollfd waits[] = {
		{.fd = signal_fd, .events = POLLIN}, {.fd = PROCESS_SOCKET_FD, .events = POLLIN}};
	for (;;) {
		take_orders(keeper);
		if (keeper->ending_since_us == NEVER && follow_pause(keeper)) {
			follow_home(keeper);
		}
		if (!reap(keeper)) {
			return;
		}
		keeper->report.wake_count = keeper->orders.wake_count;
		send_report(keeper);
		poll(waits, keeper->is_orphaned ? 1 : 2, act(keeper));
		struct signalfd_siginfo signal = {0};
		if (read(signal_fd, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD) {
			end(keeper);
		}
	}
}

static int watch_signals(void) {
	sigset_t watched;
	sigemptyset(&watched);
	sigaddset(&watched, SIGCHLD);
	sigaddset(&watched, SIGTERM);
	sigaddset(&watched, SIGHUP); // to die of these would kill the game outright
	sigaddset(&watched, SIGINT);
	sigprocmask(SIG_BLOCK, &watched, NULL);
	return signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC);
}

int main(int argc, char **argv) {
	if (argc > 1 && sandbox_is_entered()) {
		return sandbox_become_game(argv + 1);
	}
	struct keeper_launch launch;
	if (argc < 2 || fcntl(PROCESS_SOCKET_FD, F_SETFD, FD_CLOEXEC) != 0 ||
		recv(PROCESS_SOCKET_FD, &launch, sizeof launch, MSG_TRUNC) != sizeof launch) {
		fputs("tapbooth-keeper is run by the tapbooth that it was installed with\n", stderr);
		return EXIT_FAILURE;
	}
	prctl(PR_SET_NAME, "tapbooth-keeper"); // it may have been started by a descriptor's number
	if (launch.x11_display[0]) {
		setenv("DISPLAY", launch.x11_display, true);
	} else {
		unsetenv("DISPLAY");
	}
	if (launch.is_sandboxed) {
		home_drop_draft(); // the home that was replaced, or what a loss of power left
	}
	int signal_fd = watch_signals();
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	// A login gives an ordinary account CAP_WAKE_ALARM, and bubblewrap refuses to run with that.
	prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0);
	struct keeper keeper = {.game = argv[1],
		.orders.wait_s = launch.settings.wait_s,
		.windowless_since_us = NEVER,
		.pause_wanted_since_us = NEVER,
		.ending_since_us = NEVER};
	struct keeper_report *report = &keeper.report;
	char *const *prefix =
		launch.is_sandboxed ? sandbox_prefix(&launch, report->fate) : (char *[]){NULL};
	report->pid = prefix ? family_start(&launch, prefix, argv + 1) : 0;
	if (!prefix) {
		report->status = status_of_exec_error(EPERM);
		report->went_wrong = true;
	} else if (report->pid) {
		send_report(&keeper);
		keep(&keeper, signal_fd);
	} else {
		report->status = status_of_exec_error(errno);
		report->went_wrong = true;
		snprintf(
			report->fate, sizeof report->fate, "cannot run %.160s: %s", argv[1], strerror(errno));
	}
	send_report(&keeper);
	return EXIT_SUCCESS;
}
