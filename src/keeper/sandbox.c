#include "keeper/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "keeper/family.h"
#include "keeper/home.h"
#include "keeper/renaming.h"
#include "keeper/tool.h"
#include "util/state_folder.h"

enum { PREFIX_WORDS_MAX = 400 };

struct words {
	int count;
	char *items[PREFIX_WORDS_MAX];
};

static const char PROGRAM_FD_VARIABLE[] = "TAPBOOTH_KEEPER_FD";

static const char *variable(const char *name) {
	const char *value = getenv(name);
	return value ? value : "";
}

/* Ends at a NULL. The words last until the keeper exits. */
__attribute__((sentinel)) static void add(struct words *words, ...) {
	va_list arguments;
	va_start(arguments, words);
	for (const char *word; (word = va_arg(arguments, const char *));) {
		if (words->count == PREFIX_WORDS_MAX - 2) {
			abort();
		}
		words->items[words->count++] = strdup(word);
	}
	va_end(arguments);
}

/*
 * bubblewrap before 0.12 follows links as it makes a mount point, and so could make folders outside
 * the home. A game may have left such a link in the kept home. `path` has none in the real one.
 */
static void clear_way_to(const char *path) {
	char home[PATH_MAX];
	char kept[2 * PATH_MAX];
	size_t home_length = realpath(variable("HOME"), home) ? strlen(home) : 0;
	if (!home_length || strncmp(path, home, home_length) != 0 || path[home_length] != '/' ||
		!home_find_kept(kept)) {
		return;
	}
	for (const char *rest = path + home_length; *rest;) {
		size_t length = 1 + strcspn(rest + 1, "/");
		struct stat status;
		if (stat(kept, &status) == 0) {
			chmod(kept, status.st_mode | S_IRWXU);
		}
		*(char *)mempcpy(kept + strlen(kept), rest, length) = '\0';
		if (lstat(kept, &status) == 0 && !S_ISDIR(status.st_mode)) {
			unlink(kept);
		}
		rest += length;
	}
}

static void hide(struct words *words, const char *folder, const char *below) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s", folder, below);
	char real_path[PATH_MAX];
	if (path[0] == '/' && realpath(path, real_path)) {
		clear_way_to(real_path);
		add(words, "--tmpfs", real_path, NULL);
	}
}

/* `name` may be a whole path. */
static void share(struct words *words, const char *folder, const char *name) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s", name[0] == '/' ? "" : folder, name);
	char real_path[PATH_MAX];
	if (name[0] && realpath(path, real_path)) {
		clear_way_to(real_path);
		add(words, "--ro-bind-try", path, path, NULL);
	}
}

/* A socket can be written to however it is mounted, so the folders that hold them are emptied. */
static void add_sockets(struct words *words) {
	char runtime[PATH_MAX / 2];
	snprintf(runtime, sizeof runtime, "%s/", variable("XDG_RUNTIME_DIR"));
	hide(words, variable("XDG_RUNTIME_DIR"), "");
	share(words, runtime, variable("WAYLAND_DISPLAY"));
	share(words, runtime, "pulse/native");
	share(words, runtime, "pipewire-0"); // also for ALSA, whose default device may be PipeWire
	share(words, "", variable("TAPBOOTH_SOCKET"));
	const char *display = variable("DISPLAY");
	share(words, "/tmp/.X11-unix/X", display + strspn(display, ":"));
}

/* The settings hold the owner's PIN, and the state folder the count of wrong tries. */
static void hide_settings(struct words *words) {
	char *folders =
		strdup(variable("XDG_CONFIG_DIRS")[0] ? variable("XDG_CONFIG_DIRS") : "/etc/xdg");
	for (char *rest = folders; rest;) {
		hide(words, strsep(&rest, ":"), "/tapbooth");
	}
	free(folders);
	hide(words, variable("XDG_CONFIG_HOME"), "/tapbooth");
	hide(words, variable("HOME"), "/.config/tapbooth");
	char state[PATH_MAX];
	// It is made first, or whatever tapbooth stores later would show through the overlay.
	if (state_path("", state) && make_folders_for(state)) {
		hide(words, state, "");
	}
}

static void add_home(struct words *words) {
	char kept[PATH_MAX];
	bool has_kept = home_find_kept(kept);
	add(words, "--overlay-src", has_kept ? kept : variable("HOME"), "--tmp-overlay",
		variable("HOME"), NULL);
}

static void add_devices(struct words *words) {
	static const char *const patterns[] = {"/dev/dri", "/dev/nvidia*", "/dev/snd", "/dev/input"};
	for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
		glob_t found = {0};
		glob(patterns[i], 0, NULL, &found);
		for (size_t j = 0; j < found.gl_pathc; j++) {
			add(words, "--dev-bind-try", found.gl_pathv[j], found.gl_pathv[j], NULL);
		}
		globfree(&found);
	}
	// udev's news does not reach the sandbox, so SDL must watch /dev/input for a new gamepad.
	add(words, "--setenv", "SDL_JOYSTICK_DISABLE_UDEV", "1", NULL);
}

/* The keeper's own file may be hidden in the sandbox, so it is run by a descriptor. */
static void add_keeper(struct words *words) {
	char number[16];
	char path[32];
	snprintf(number, sizeof number, "%d", open("/proc/self/exe", O_PATH));
	snprintf(path, sizeof path, "/proc/self/fd/%s", number);
	add(words, "--setenv", PROGRAM_FD_VARIABLE, number, "--", path, NULL);
}

char **sandbox_prefix(const struct keeper_launch *launch, char fate[FATE_MAX_BYTES]) {
	static struct words words;
	add(&words, "bwrap", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--cap-drop", "ALL",
		"--new-session", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", NULL);
	add_devices(&words);
	hide(&words, "/run", "");
	hide(&words, "/tmp", "");
	hide(&words, "/var/tmp", "");
	share(&words, "", "/run/udev/data"); // where SDL learns which device is a gamepad
	if (launch->has_network) {
		share(&words, "", "/run/systemd/resolve/stub-resolv.conf");
	} else {
		add(&words, "--unshare-net", NULL);
	}
	add_home(&words);
	hide_settings(&words);
	add_sockets(&words);
	add(&words, "--unsetenv", "DBUS_SESSION_BUS_ADDRESS", NULL);

	char cause[CAUSE_MAX_BYTES];
	words.items[words.count] = "true";
	if (!tool_run(words.items, cause)) {
		snprintf(fate, FATE_MAX_BYTES, "the sandbox cannot be made: %.200s", cause);
		return NULL;
	}
	add_keeper(&words);
	return words.items;
}

/* Inside */

bool sandbox_is_entered(void) {
	return getenv(PROGRAM_FD_VARIABLE);
}

int sandbox_become_game(char *const *argv) {
	close((int)strtol(variable(PROGRAM_FD_VARIABLE), NULL, 10));
	unsetenv(PROGRAM_FD_VARIABLE);
	char here[PATH_MAX];
	bool knows_here = getcwd(here, sizeof here);
	renaming_allow(variable("HOME"));
	// The working folder may have been made anew.
	if (!knows_here || chdir(here) == 0) {
		execvp(argv[0], argv);
	}
	int error = errno;
	fprintf(stderr, "tapbooth-keeper: cannot run %s: %s\n", argv[0], strerror(error));
	return status_of_exec_error(error);
}
