/* tapbooth-clerk: does one errand of session/errand.h, and ends. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "clerk/perform.h"

enum { GIVE_UP_S = 20 }; // on a disk that does not answer

int main(int argc, char **argv) {
	int fd = argc == 2 ? (int)strtol(argv[1], NULL, 10) : -1;
	json_object *errand = fd > STDERR_FILENO ? json_object_from_fd(fd) : NULL;
	int answer_fd = errand ? dup(fd) : -1;
	FILE *stream = answer_fd >= 0 ? fdopen(answer_fd, "w") : NULL;
	if (!stream) {
		fputs("tapbooth-clerk is started by tapbooth\n", stderr);
		return EXIT_FAILURE;
	}
	prctl(PR_SET_NAME, "tapbooth-clerk"); // it was started by a descriptor's number
	// Past a limit on the size of files, a save must fail and say so.
	signal(SIGXFSZ, SIG_IGN);
	alarm(member(errand, "state") ? GIVE_UP_S : 0);

	struct state state;
	bool has_changed = perform(&state, errand);
	const char *answer = json_object_to_json_string_ext(state.answer, JSON_C_TO_STRING_PLAIN);
	fwrite(answer, 1, strlen(answer) + 1, stream);
	if (has_changed) {
		const struct settings *settings = &state.config->settings;
		fwrite(settings, 1, settings_used_bytes(settings), stream);
	}
	bool is_written = fclose(stream) == 0;
	perform_finish(&state);
	json_object_put(errand);
	// The socket stays open to the end, so that tapbooth does not wait for the exit.
	return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
