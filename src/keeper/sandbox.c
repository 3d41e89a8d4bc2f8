#include "keeper/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/state_folder.h"

enum { PREFIX_WORDS_MAX = 160 };

struct words {
	int count;
	char *items[PREFIX_WORDS_MAX];
};

static const char KEPT_HOME[] = "public-home";

static const char *variable(const char *name) {
	const char *value = getenv(name);
	return value ? value : "";
}

/* Runs a command to its end. On failure `cause` is the start of what it wrote to standard error. */
static bool run(char *const *argv, char cause[FATE_MAX_BYTES / 2]) {
	int ends[2] = {-1, -1};
	pid_t pid = 0;
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	int error = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
	error = error ? error : posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
	error = error ? error : posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	FILE *errors = fdopen(ends[0], "r");
	if (!errors || !fgets(cause, FATE_MAX_BYTES / 2, errors)) {
		snprintf(
			cause, FATE_MAX_BYTES / 2, "%s: %s", argv[0], error ? strerror(error) : "it failed");
	}
	cause[strcspn(cause, "\n")] = '\0';
	// The rest is read too, or a full pipe would stop the command.
	for (char rest[256]; read(ends[0], rest, sizeof rest) > 0;) {
	}
	if (errors) {
		fclose(errors);
	}
	int status = 0;
	return !error && waitpid(pid, &status, 0) == pid && status == 0;
}

/* bubblewrap's words */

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

static void hide(struct words *words, const char *folder, const char *below) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s", folder, below);
	if (path[0] == '/' && access(path, F_OK) == 0) {
		add(words, "--tmpfs", path, NULL);
	}
}

/* `name` may be a whole path. */
static void share(struct words *words, const char *folder, const char *name) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s", name[0] == '/' ? "" : folder, name);
	if (name[0]) {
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
	if (state_path("", state)) {
		hide(words, state, "");
	}
}

static void add_home(struct words *words) {
	char kept[PATH_MAX];
	bool has_kept = state_path(KEPT_HOME, kept) && access(kept, F_OK) == 0;
	add(words, "--overlay-src", has_kept ? kept : variable("HOME"), "--tmp-overlay",
		variable("HOME"), NULL);
}

char **sandbox_prefix(const struct keeper_launch *launch, char fate[FATE_MAX_BYTES]) {
	static struct words words;
	add(&words, "bwrap", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--cap-drop", "ALL",
		"--new-session", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", NULL);
	static const char *const devices[] = {"/dev/dri", "/dev/snd", "/dev/input"};
	for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
		add(&words, "--dev-bind-try", devices[i], devices[i], NULL);
	}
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
	add(&words, "--unsetenv", "DBUS_SESSION_BUS_ADDRESS", "--", NULL);

	char cause[FATE_MAX_BYTES / 2];
	words.items[words.count] = "true";
	bool works = run(words.items, cause);
	words.items[words.count] = NULL;
	if (!works) {
		snprintf(fate, FATE_MAX_BYTES, "the sandbox cannot be made: %s", cause);
	}
	return works ? words.items : NULL;
}

/* Keeping the home */

bool sandbox_keep_home(pid_t inside, char fate[FATE_MAX_BYTES]) {
	char seen[PATH_MAX];
	char kept[PATH_MAX] = "";
	char draft[PATH_MAX] = "";
	char cause[FATE_MAX_BYTES / 2] = "the game has no window";
	snprintf(seen, sizeof seen, "/proc/%d/root%s/.", inside, variable("HOME"));
	char *const clear[] = {"rm", "-rf", "--", draft, NULL};
	bool is_copied = inside && state_path(KEPT_HOME, kept) &&
		state_path("public-home.new", draft) && make_folders_for(draft) && run(clear, cause) &&
		run((char *[]){"cp", "-a", "--", seen, draft, NULL}, cause);
	// Whole and on the disk before it counts, since a tablet loses its power without warning.
	sync();
	bool is_kept = is_copied &&
		(syscall(SYS_renameat2, AT_FDCWD, draft, AT_FDCWD, kept, RENAME_EXCHANGE) == 0 ||
			rename(draft, kept) == 0);
	if (!is_kept) {
		snprintf(fate, FATE_MAX_BYTES, "the game's files were not kept: %s",
			is_copied ? strerror(errno) : cause);
	}
	if (is_copied) {
		run(clear, cause);
	}
	return is_kept;
}
