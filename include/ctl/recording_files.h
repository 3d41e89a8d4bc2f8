/* Opens what `replay` is given: one file, or evemu's description and events as two. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct recording_file {
	FILE *stream; // NULL if there is no such part
	char name[PATH_MAX];
};

struct recording_files {
	struct recording_file first, events; // `events` goes on where a description ends
};

/*
 * `second` may be NULL: then the other half of a pair is looked for beside the first. Complains and
 * returns false on failure. Close the files either way.
 */
bool recording_files_open(struct recording_files *files, const char *first, const char *second);
void recording_files_close(struct recording_files *files);
