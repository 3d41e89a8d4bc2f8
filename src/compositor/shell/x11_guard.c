#include "compositor/shell/x11_guard.h"

#include <signal.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>
#include <wlr/xwayland.h>

#include "util/log.h"

enum { PATIENCE_S = 5, WANTED_BUFFER_BYTES = 16 << 20 };

// A second with less work than this was spent waiting, rather than drawing on a slow machine.
static const long IDLE_CPU_MS = 5;

static volatile sig_atomic_t x11_fd = -1, wayland_fd = -1, idle_seconds, has_struck;

/* Once a second while armed. The wait then fails, and Xwayland, having lost its compositor, exits.
 */
static void handle_alarm(int number) {
	static long last_cpu_ms;
	struct timespec cpu;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
	long cpu_ms = cpu.tv_sec * 1000 + cpu.tv_nsec / 1000000;
	idle_seconds = cpu_ms - last_cpu_ms < IDLE_CPU_MS ? idle_seconds + 1 : 1;
	last_cpu_ms = cpu_ms;
	if (idle_seconds < PATIENCE_S) {
		alarm(1);
		return;
	}
	shutdown(x11_fd, SHUT_RDWR);
	shutdown(wayland_fd, SHUT_RDWR);
	has_struck = true;
}

void x11_guard_widen(int fd) {
	const int bytes = WANTED_BUFFER_BYTES; // the kernel cuts it to net.core.wmem_max
	setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
	sigaction(
		SIGALRM, &(struct sigaction){.sa_handler = handle_alarm, .sa_flags = SA_RESTART}, NULL);
}

void x11_guard_disarm(struct x11_guard *guard) {
	alarm(0);
	if (guard->until_idle) {
		wl_event_source_remove(guard->until_idle);
		guard->until_idle = NULL;
	}
}

static void handle_idle(void *data) {
	struct x11_guard *guard = data;
	guard->until_idle = NULL;
	x11_guard_disarm(guard);
	if (has_struck) {
		has_struck = false;
		say("Xwayland did not answer for %d s, and was ended", PATIENCE_S);
	}
}

void x11_guard_arm(struct x11_guard *guard) {
	struct wlr_xwayland *xwayland = *guard->xwayland;
	xcb_connection_t *connection = xwayland ? wlr_xwayland_get_xwm_connection(xwayland) : NULL;
	if (!connection || !xwayland->server || !xwayland->server->client) {
		return;
	}
	x11_fd = xcb_get_file_descriptor(connection);
	wayland_fd = wl_client_get_fd(xwayland->server->client);
	idle_seconds = 0;
	alarm(1);
	if (!guard->until_idle) {
		guard->until_idle = wl_event_loop_add_idle(guard->loop, handle_idle, guard);
	}
}
