/*
 * The options and the game loop that all probes share. A probe reads the mouse just after it draws,
 * which is the hardest order for pacing, and logs a `poll` line when that reading changes.
 *
 * Options
 * - --log=FILE: appends the log there, not to standard output
 * - --commands=FIFO: runs commands from it, logging done after each
 * - --do=COMMAND: runs a command once the window shows, before ready is logged
 * - --size=WxH, --title=TEXT: keeps a size of its own; names the window
 * - --reopen (wayland, x11): starts at --size, and answers each resize with a new window
 * - --fps=N: draws and polls at that rate, by default 60; 0 does neither (not for SDL)
 * - --recentre: warps the pointer to the centre each frame, and logs how far it had gone
 * - --mouse-only: takes no wl_touch, like a game of 1997; for the benchmark's peers
 * - --ignore-term: logs SIGTERM and carries on
 *
 * Commands
 * - sync, exit STATUS, warp X Y: a round trip; ends; moves the pointer
 * - hang: reads and draws nothing until SIGUSR1
 * - activate (wayland, x11): asks for its window to be activated
 * - lock, free: locks the pointer; lets it go
 * - confine, cursor 0|1 (wayland, x11): confines it; hides or shows a white cursor
 * - hide, show, resize W H (wayland, x11): destroys, makes or resizes the window
 * - popup, dialog, dismiss (wayland, x11): opens a magenta popup or a cyan dialog; closes both
 * - inhibit 0|1 (wayland): an idle inhibitor
 * - subsurface 0|1, popups N (wayland): draws only in a subsurface, below or above; opens many
 *   popups
 * - paint MS OTHER_MS SECONDS (wayland): draws at each frame callback, with the pointer's place as
 *   a colour; its cost switches that often
 * - window TYPE UNMANAGED X Y W H (x11): opens a cyan window with a role; test_windows.py lists the
 *   types
 * - crowd N PAUSE_MS, no-ping, hide-main (x11): opens many dialogs; stops offering _NET_WM_PING;
 *   closes the main window alone
 * - mode W H, desktop (sdl): switches video mode, and back
 */
#include "probe.h"

#include <fcntl.h>
#include <getopt.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { FIRST_COMMANDS_MAX = 16 };

static struct {
	struct window_options window;
	double fps;
	int commands_fd;
	bool ignore_term, recentre;
	const char *first_commands[FIRST_COMMANDS_MAX];
	int first_command_count;
} options = {.window.title = "probe", .fps = 60, .commands_fd = -1};

static void run_sync(const double *numbers) {
}

static void run_exit(const double *numbers) {
	exit((int)numbers[0]);
}

static void run_warp(const double *numbers) {
	system_warp(numbers[0], numbers[1]);
}

/* Reads nothing and draws nothing, like a game that is loading, until it gets SIGUSR1. */
static void run_hang(const double *numbers) {
	sigset_t wake;
	sigemptyset(&wake);
	sigaddset(&wake, SIGUSR1);
	sigprocmask(SIG_BLOCK, &wake, NULL);
	log_event("hanging");
	sigwaitinfo(&wake, NULL);
}

static void run_line(const char *line) {
	static const struct command common_commands[] = {
		{"sync", 0, run_sync},
		{"exit", 1, run_exit},
		{"warp", 2, run_warp},
		{"hang", 0, run_hang},
		{0},
	};
	script_run((const struct command *const[]){common_commands, system_commands, NULL}, line);
	system_sync();
}

static void answer_line(const char *line) {
	run_line(line);
	log_event("done");
}

static void read_option(int letter, const char *value) {
	char *rest;
	switch (letter) {
	case 'l':
		if (!freopen(value, "ae", stdout)) {
			die("cannot write %s", value);
		}
		break;
	case 'c':
		// Open for writing too, so that a FIFO does not end with each writer.
		options.commands_fd = open(value, O_RDWR | O_CLOEXEC);
		if (options.commands_fd < 0) {
			die("cannot read %s", value);
		}
		break;
	case 'd':
		if (options.first_command_count == FIRST_COMMANDS_MAX) {
			die("more than %d of --do", FIRST_COMMANDS_MAX);
		}
		options.first_commands[options.first_command_count++] = value;
		break;
	case 's':
		options.window.width_px = (int)strtol(value, &rest, 10);
		if (*rest != 'x') {
			die("expected --size=WIDTHxHEIGHT");
		}
		options.window.height_px = (int)strtol(rest + 1, NULL, 10);
		break;
	case 't':
		options.window.title = value;
		break;
	case 'f':
		options.fps = strtod(value, NULL);
		break;
	case 'i':
		options.ignore_term = true;
		break;
	case 'm':
		options.window.mouse_only = true;
		break;
	case 'o':
		options.window.reopens = true;
		break;
	case 'r':
		options.recentre = true;
		break;
	default:
		exit(2);
	}
}

static void read_options(int argc, char **argv) {
	static const struct option known[] = {
		{"log", required_argument, NULL, 'l'},
		{"commands", required_argument, NULL, 'c'},
		{"do", required_argument, NULL, 'd'},
		{"size", required_argument, NULL, 's'},
		{"title", required_argument, NULL, 't'},
		{"fps", required_argument, NULL, 'f'},
		{"ignore-term", no_argument, NULL, 'i'},
		{"recentre", no_argument, NULL, 'r'},
		{"reopen", no_argument, NULL, 'o'},
		{"mouse-only", no_argument, NULL, 'm'},
		{0},
	};
	for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
		read_option(letter, optarg);
	}
}

static int open_frame_timer(void) {
	long period_ns = options.fps > 0 ? (long)(1e9 / options.fps) : 0;
	struct timespec period = {period_ns / 1000000000, period_ns % 1000000000};
	int fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
	timerfd_settime(fd, 0, &(struct itimerspec){period, period}, NULL);
	return fd;
}

static int open_term_signal(void) {
	sigset_t term;
	sigemptyset(&term);
	sigaddset(&term, SIGTERM);
	sigprocmask(SIG_BLOCK, &term, NULL);
	return signalfd(-1, &term, SFD_CLOEXEC);
}

static void discard(int fd) {
	struct signalfd_siginfo largest;
	if (read(fd, &largest, sizeof(largest)) < 0) {
		die("cannot read a timer or signal");
	}
}

static void recentre(struct mouse mouse) {
	struct area window = system_window();
	int x = window.width / 2, y = window.height / 2;
	if ((int)mouse.x != x || (int)mouse.y != y) {
		log_event("recentre dx=%d dy=%d", (int)mouse.x - x, (int)mouse.y - y);
		system_warp(x, y);
	}
}

/* The hardest order for a compositor: each picture is of input that was read a whole frame ago. */
static void run_frame(void) {
	system_draw();
	system_dispatch();
	struct mouse mouse = system_mouse();
	report_poll(mouse);
	if (options.recentre) {
		recentre(mouse);
	}
}

static bool has_other_size(void) {
	struct area window = system_window();
	return window.width != options.window.width_px || window.height != options.window.height_px;
}

static void become_ready(void) {
	for (int i = 0; i < options.first_command_count; i++) {
		run_line(options.first_commands[i]);
	}
	log_event("ready");
}

int main(int argc, char **argv) {
	read_options(argc, argv);
	enum { TERM, FRAME, COMMANDS, DISPLAY, WAIT_COUNT };
	struct pollfd waits[WAIT_COUNT] = {
		[TERM] = {.fd = open_term_signal(), .events = POLLIN},
		[FRAME] = {.fd = open_frame_timer(), .events = POLLIN},
		[COMMANDS] = {.fd = options.commands_fd, .events = POLLIN},
		[DISPLAY] = {.events = POLLIN},
	};
	log_event("start pid=%d", getpid());
	waits[DISPLAY].fd = system_open(&options.window);

	for (bool ready = false;;) {
		system_dispatch();
		if (options.window.reopens && has_other_size()) {
			run_line("hide");
			run_line("show");
			continue;
		}
		if (!ready && report_was_shown()) {
			ready = true;
			become_ready();
			continue;
		}
		if (poll(waits, WAIT_COUNT, -1) < 0) {
			continue;
		}
		if (waits[TERM].revents) {
			discard(waits[TERM].fd);
			log_event("term");
			if (!options.ignore_term) {
				return 0;
			}
		}
		if (waits[FRAME].revents) {
			discard(waits[FRAME].fd);
			run_frame();
		}
		if (waits[COMMANDS].revents) {
			script_read(options.commands_fd, answer_line);
		}
	}
}
