/*
 * Starts, watches and ends all of tapbooth's helper programs. A helper that fails is logged, and
 * may start again after a wait that doubles.
 */
#pragma once

#include <sys/types.h>
#include <wayland-server-core.h>

struct helper {
	// Its owner fills these before supervisor_add().
	const char *name;     // of the program, without "tapbooth-"
	int last_good_status; // an exit with a higher one is a failure
	bool is_continued;    // if it is stopped; any other helper is killed
	void (*ended)(struct helper *helper);

	pid_t pid;         // 0 unless it runs
	uint64_t limit_us; // it is killed if it still runs by then; its owner moves this
	uint64_t started_us, retry_us;
	int exit_status;   // of its last run; 128 + signal if it was killed
	char cause[192];   // why that run failed; empty if it did not
	int failure_count; // in a row
	int program_fd;
	struct wl_list link;
};

struct supervisor {
	struct wl_list helpers; // struct helper.link
};

/* tapbooth then adopts the processes that its helpers leave behind. */
void supervisor_init(struct supervisor *supervisor);
void supervisor_add(struct supervisor *supervisor, struct helper *helper);
/* Call it at each SIGCHLD. `spared_pid`, unless 0, is a child that someone else will wait for. */
void supervisor_reap(struct supervisor *supervisor, pid_t spared_pid);
/* Ends the helpers that are past their limits. */
void supervisor_enforce(struct supervisor *supervisor, uint64_t now_us);
/* The nearest of those limits, or NEVER. */
uint64_t supervisor_deadline(const struct supervisor *supervisor);
/*
 * Kills the adopted processes that started since then, in the clock ticks of /proc. Their children
 * are adopted next, so call it again until it returns false.
 */
bool supervisor_kill_strays(const struct supervisor *supervisor, uint64_t since_ticks);

/* Returns our end of its socket, as in process_spawn(), or -1 after a failure. */
int helper_start(struct helper *helper, int socket_type, char *const *arguments, uint64_t now_us);
/* Kills it if it runs, and calls `ended`. `cause` is NULL if it is simply no longer needed. */
void helper_end(struct helper *helper, const char *cause);
/* Takes it from the supervisor. It is left running, if it runs. */
void helper_remove(struct helper *helper);
bool helper_keeps_failing(const struct helper *helper, uint64_t now_us);
