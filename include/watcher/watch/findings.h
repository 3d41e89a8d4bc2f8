/* What has been found, as settings and as words, and the profile that they make. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "watcher/watch/link.h"

enum { SETTINGS_MAX = 12 };

/* One with no settings tells what was not found. */
struct finding {
	char words[200];
	int count;
	struct {
		const char *key;
		char value[32];
	} settings[SETTINGS_MAX];
};

/* Starts it afresh, with that sentence. */
__attribute__((format(printf, 2, 3))) void finding_tell(
	struct finding *finding, const char *format, ...);
/* `key` must be a constant. */
__attribute__((format(printf, 3, 4))) void finding_set(
	struct finding *finding, const char *key, const char *format, ...);
void finding_print(const struct finding *finding, FILE *stream);
/* Sends one command for each of its settings, such as `try`. Returns whether all succeeded. */
bool finding_send(const struct finding *finding, struct link *link, const char *verb);
/* Tries those that differ from `in_force`, a map of settings, and notes them there. Each takes
 * time. */
bool finding_try(const struct finding *finding, struct link *link, json_object *in_force);
/* Has all its settings learnt together. An empty value is forgotten. */
bool finding_learn(const struct finding *finding, struct link *link);
/* That a spread of the fingers does `grower`, which makes the picture `factor` times as large. */
void finding_of_zoom(
	struct finding *finding, const char *grower, const char *shrinker, double factor);
