#include "util/log.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wlr/util/log.h>

#include "util/text.h"

enum { LAST_WORDS_S = 1 }; // how long an exit waits for standard error to take the rest

static struct {
	enum { LOG_KEEPS_ERRORS, LOG_WRITES, LOG_QUEUES } mode;
	char last_error[512];
	int queue[2]; // a pipe to the writer
	pthread_t writer;
	bool has_writer;
	int dropped_lines;
} journal = {.mode = LOG_WRITES};

/* Standard error is shared with the game, so it cannot be made non-blocking. A thread waits
 * instead. */
static void *write_queue(void *unused) {
	char text[PIPE_BUF];
	for (ssize_t size; (size = read(journal.queue[0], text, sizeof text)) > 0;) {
		for (ssize_t done = 0, count = 0; done < size && count >= 0; done += count) {
			count = write(STDERR_FILENO, text + done, (size_t)(size - done));
		}
	}
	return NULL;
}

static bool start_writer(void) {
	journal.has_writer = pipe2(journal.queue, O_CLOEXEC) == 0 &&
		fcntl(journal.queue[1], F_SETFL, O_NONBLOCK) == 0 &&
		pthread_create(&journal.writer, NULL, write_queue, NULL) == 0;
	return journal.has_writer;
}

static void queue_line(const char *line) {
	if (journal.dropped_lines > 0 &&
		dprintf(journal.queue[1], "tapbooth: %d lines were dropped, since nothing read them\n",
			journal.dropped_lines) > 0) {
		journal.dropped_lines = 0;
	}
	if (dprintf(journal.queue[1], "tapbooth: %s\n", line) < 0) {
		journal.dropped_lines++;
	}
}

void say(const char *format, ...) {
	char line[1000];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	make_printable(line);
	if (journal.mode == LOG_QUEUES && (journal.has_writer || start_writer())) {
		queue_line(line);
	} else {
		fprintf(stderr, "tapbooth: %s\n", line);
	}
}

__attribute__((format(printf, 2, 0))) static void handle_wlr_log(
	enum wlr_log_importance importance, const char *format, va_list arguments) {
	if (importance > wlr_log_get_verbosity()) {
		return;
	}
	char line[sizeof journal.last_error];
	vsnprintf(line, sizeof line, format, arguments);
	if (importance == WLR_ERROR) {
		snprintf(journal.last_error, sizeof journal.last_error, "%s", line);
	}
	// X11 windows die at any moment, so errors about them are routine.
	bool routine = wlr_log_get_verbosity() == WLR_ERROR &&
		(strstr(line, "xcb error") || strstr(line, "Failed to get window property"));
	if (journal.mode != LOG_KEEPS_ERRORS && !routine) {
		say("%s", line);
	}
}

void log_init(bool verbose) {
	journal.mode = verbose ? LOG_WRITES : LOG_KEEPS_ERRORS;
	wlr_log_init(verbose ? WLR_INFO : WLR_ERROR, handle_wlr_log);
}

void log_started(void) {
	// A file waits for no reader, and written at once it keeps its order with the game's lines.
	struct stat target;
	bool is_file = fstat(STDERR_FILENO, &target) == 0 && S_ISREG(target.st_mode);
	journal.mode = is_file ? LOG_WRITES : LOG_QUEUES;
}

void log_finish(void) {
	if (journal.has_writer) {
		struct timespec limit;
		clock_gettime(CLOCK_REALTIME, &limit);
		limit.tv_sec += LAST_WORDS_S;
		close(journal.queue[1]);
		pthread_timedjoin_np(journal.writer, NULL, &limit);
	}
}

const char *log_last_error(void) {
	return journal.last_error;
}
