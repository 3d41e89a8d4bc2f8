#include "session/knowledge.h"

#include <string.h>
#include <sys/stat.h>

static bool is_pipe(const char *path) {
	struct stat status;
	return path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool sources_can_be_reread(const struct config_sources *sources) {
	return !is_pipe(sources->file) && !is_pipe(sources->profile);
}

static void conclude(struct knowledge *known) {
	identity_file_name(&known->identity, known->file_name);
	if (known->state != MATCH_OFF && known->state != MATCH_NAMED) {
		known->match = match_find(&known->identity);
		known->state = known->match.profile[0] ? MATCH_FOUND : MATCH_UNKNOWN;
		known->error.text[0] = '\0';
	}
}

void knowledge_begin(struct knowledge *known, const struct config *unmatched) {
	*known = (struct knowledge){.identity = known->identity, .state = MATCH_OFF};
	if (!unmatched) {
		snprintf(known->error.text, sizeof known->error.text,
			"the settings come from a pipe, which cannot be read again");
	} else if (unmatched->settings.game.match) {
		known->state = unmatched->profile[0] ? MATCH_NAMED : MATCH_UNKNOWN;
	}
	conclude(known);
}

bool knowledge_add_window(
	struct knowledge *known, const char *executable, const char *window_class) {
	struct identity seen = {.argv = known->identity.argv};
	snprintf(seen.executable, sizeof seen.executable, "%s", executable);
	snprintf(seen.window_class, sizeof seen.window_class, "%s", window_class);
	if (strcmp(seen.executable, known->identity.executable) == 0 &&
		strcmp(seen.window_class, known->identity.window_class) == 0) {
		return false;
	}
	known->identity = seen;
	conclude(known);
	return true;
}

struct config_sources knowledge_sources(
	const struct knowledge *known, const struct config_sources *sources) {
	struct config_sources own = *sources;
	const struct identity *identity = &known->identity;
	bool is_off = known->state == MATCH_OFF;
	own.matched = known->state == MATCH_FOUND ? known->match.profile : NULL;
	own.game = is_off ? identity->argv[0] : known->file_name;
	own.kin[0] = is_off ? NULL : identity->argv[0];
	own.kin[1] = is_off ? NULL : identity->executable;
	return own;
}
