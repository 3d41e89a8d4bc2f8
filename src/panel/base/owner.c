#include "panel/base/owner.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "util/state_folder.h"

enum { FIRST_WAIT_S = 2, LONGEST_WAIT_S = 900, MOST_DOUBLINGS = 16 };

/* It holds the number of wrong tries in a row, and its time is that of the last. */
static const char TRIES_FILE[] = "wrong-pins";

static int count_wrong_tries(const char *path) {
	g_autofree char *text = NULL;
	return g_file_get_contents(path, &text, NULL, NULL)
		? (int)CLAMP(strtol(text, NULL, 10), 0, MOST_DOUBLINGS)
		: 0;
}

int pin_wait_s(void) {
	char path[PATH_MAX];
	struct stat status;
	int count = state_path(TRIES_FILE, path) ? count_wrong_tries(path) : 0;
	if (count == 0 || stat(path, &status) != 0) {
		return 0;
	}
	time_t waited_s = time(NULL) - status.st_mtime;
	if (waited_s < 0) {
		utime(path, NULL); // a tablet's clock can go back by years
	}
	return (int)MAX(0, MIN(FIRST_WAIT_S << (count - 1), LONGEST_WAIT_S) - MAX(0, waited_s));
}

enum pin_verdict pin_try(const char *pin, const char *hash) {
	char path[PATH_MAX];
	if (pin_wait_s() > 0) {
		return PIN_TOO_SOON;
	}
	// Counted first, so that cutting the power does not undo a wrong try.
	bool has_folder = state_path(TRIES_FILE, path) && make_folders_for(path);
	g_autofree char *count = g_strdup_printf("%d\n", has_folder ? count_wrong_tries(path) + 1 : 0);
	if (!has_folder || !g_file_set_contents(path, count, -1, NULL)) {
		return PIN_UNCOUNTED;
	}
	const char *found = crypt(pin, hash);
	if (!found || strcmp(found, hash) != 0) {
		return PIN_WRONG;
	}
	unlink(path);
	return PIN_RIGHT;
}

bool shut_down(void) {
	g_autoptr(GError) error = NULL;
	int status = 0;
	bool has_begun =
		g_spawn_command_line_sync("busctl --timeout=2 call org.freedesktop.login1 "
								  "/org/freedesktop/login1 org.freedesktop.login1.Manager "
								  "PowerOff b false",
			NULL, NULL, &status, &error) &&
		g_spawn_check_wait_status(status, &error);
	if (!has_begun) {
		g_printerr("tapbooth-panel: cannot shut down: busctl: %s\n", error->message);
	}
	return has_begun;
}
