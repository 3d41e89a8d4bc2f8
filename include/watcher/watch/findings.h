/* What has been found, as settings and as words, and the profile that they make. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/base/settings.h"
#include "watcher/watch/link.h"

enum { SETTINGS_MAX = 12 };

/* One with no settings tells what was not found. */
struct finding {
	char words[200];
	int count;
	struct {
		char key[NAME_MAX_BYTES];
		char value[TEXT_MAX_BYTES];
	} settings[SETTINGS_MAX];
};

/* Starts it afresh, with that sentence. */
__attribute__((format(printf, 2, 3))) void finding_tell(
	struct finding *finding, const char *format, ...);
__attribute__((format(printf, 3, 4))) void finding_set(
	struct finding *finding, const char *key, const char *format, ...);
void finding_print(const struct finding *finding, FILE *stream);
/* Sends one command for each of its settings, such as `try`. Returns whether all succeeded. */
bool finding_send(const struct finding *finding, struct link *link, const char *verb);
/* Sets and saves them by name, since the player may have set other things that are not to stay. */
bool findings_save(const struct finding *findings, int count, struct link *link);
/* Has all its settings learnt together. An empty value is forgotten. */
bool finding_learn(const struct finding *finding, struct link *link);
/* That `sent` zooms by that logarithm, and `other` the opposite way. */
void finding_of_zoom(struct finding *finding, const char *sent, const char *other, double growth);
