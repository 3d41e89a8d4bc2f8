/* What fit has learned, as settings and as words, and the profile that they make. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { SETTINGS_MAX = 12 };

enum subject { SUBJECT_PAN, SUBJECT_ZOOM, SUBJECT_EDGES, SUBJECT_CURSOR, SUBJECT_COUNT };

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
