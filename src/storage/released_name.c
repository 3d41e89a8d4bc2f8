#include "storage/released_name.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "storage/command.h"
#include "storage/game_name.h"

static bool command_names(const struct identity *identity, const char *executable) {
	for (int word = 0; word < CLUE_WORDS_MAX && identity->argv[word]; word++) {
		if (strcmp(base_name(identity->argv[word]), executable) == 0) {
			return executable[0];
		}
	}
	return false;
}

void released_names(
	const struct identity *identity, char names[RELEASED_NAME_COUNT][GAME_NAME_MAX]) {
	const char *command = base_name(identity->argv[0]);
	const char *executable = base_name(identity->executable);
	struct clue guest = identity_guest(identity);
	char *own = names[RELEASED_OWN];
	snprintf(names[RELEASED_COMMAND], GAME_NAME_MAX, "%s", command);
	snprintf(names[RELEASED_EXECUTABLE], GAME_NAME_MAX, "%s", executable);
	snprintf(own, GAME_NAME_MAX, "%s", command);
	if (guest.name) {
		if (strcasecmp(guest.name, command) != 0) {
			game_name_append(own, guest.name);
		}
	} else if (command_names(identity, executable)) {
		snprintf(own, GAME_NAME_MAX, "%s", executable);
	} else {
		if (executable[0]) {
			game_name_append(own, executable);
		}
		if (identity->window_class[0] && strcasecmp(identity->window_class, executable) != 0) {
			game_name_append(own, identity->window_class);
		}
	}
}
