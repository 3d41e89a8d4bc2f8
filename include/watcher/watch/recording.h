/*
 * All that the estimator is given, as a file that can be run again with no game and no clock.
 * docs/fitting.md has the format.
 */
#pragma once

#include <stdio.h>

#include "watcher/sight/track.h"

/* Appends to the file that TAPBOOTH_WATCHER_RECORDING names. With none it returns NULL. */
FILE *recording_open(void);
/* Each does nothing if `file` is NULL. A key is a picture that is compared with no earlier one. */
void recording_add_attempt(FILE *file, const char *name, const struct track *track);
void recording_add_sent(FILE *file, struct point sent, struct moment at, bool was_waiting);
void recording_add_picture(FILE *file, const struct image *image, struct moment at, bool is_key);

/* Prints the estimate of each attempt as a line of JSON. Returns an exit status. */
int recording_replay(const char *path);
