#include "keeper/home.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "keeper/tool.h"
#include "util/state_folder.h"

static const char KEPT[] = "public-home";
static const char DRAFT[] = "public-home.new";

bool home_find_kept(char path[PATH_MAX]) {
	return state_path(KEPT, path) && access(path, F_OK) == 0;
}

/* rm cannot empty a folder that lacks the permission to write. */
void home_drop_draft(void) {
	char draft[PATH_MAX];
	char unused[CAUSE_MAX_BYTES];
	if (state_path(DRAFT, draft) && access(draft, F_OK) == 0) {
		tool_run((char *[]){"chmod", "-R", "u+rwX", "--", draft, NULL}, unused);
		tool_run((char *[]){"rm", "-rf", "--", draft, NULL}, unused);
	}
}

static bool fail(char error[FATE_MAX_BYTES / 2], const char *cause) {
	snprintf(error, FATE_MAX_BYTES / 2, "%.*s", FATE_MAX_BYTES / 2 - 1, cause);
	home_drop_draft();
	return false;
}

bool home_draft(pid_t inside, char error[FATE_MAX_BYTES / 2]) {
	char seen[PATH_MAX];
	char draft[PATH_MAX];
	char cause[CAUSE_MAX_BYTES];
	if (!inside) {
		return fail(error, "the game has no window");
	}
	if (!state_path(DRAFT, draft) || !make_folders_for(draft)) {
		return fail(error, strerror(errno));
	}
	home_drop_draft();
	snprintf(seen, sizeof seen, "/proc/%d/root%s/.", inside, getenv("HOME"));
	// -x leaves out what is mounted inside the home, the state folder above all.
	if (!tool_run((char *[]){"cp", "-ax", "--", seen, draft, NULL}, cause)) {
		fprintf(stderr, "tapbooth-keeper: %s\n", cause);
		const char *colon = strrchr(cause, ':');
		return fail(error, colon ? colon + 1 + strspn(colon + 1, " ") : cause);
	}
	// Whole and on the disk before it counts, since a tablet loses its power without warning.
	int fd = open(draft, O_RDONLY | O_CLOEXEC);
	int failure = fd >= 0 && syncfs(fd) == 0 ? 0 : errno;
	close(fd);
	return !failure || fail(error, strerror(failure));
}

bool home_keep_draft(char error[FATE_MAX_BYTES / 2]) {
	char kept[PATH_MAX];
	char draft[PATH_MAX];
	bool is_kept = state_path(KEPT, kept) && state_path(DRAFT, draft) &&
		(syscall(SYS_renameat2, AT_FDCWD, draft, AT_FDCWD, kept, RENAME_EXCHANGE) == 0 ||
			rename(draft, kept) == 0);
	if (!is_kept) {
		return fail(error, strerror(errno));
	}
	sync();
	return true;
}
