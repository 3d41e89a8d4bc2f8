/*
 * All that the estimator is given, as a file that can be run again with no game and no clock.
 * `tapbooth-watcher replay FILE` does that. It does not run the search, whose orders would have
 * changed the pictures. The lines are:
 *
 *   key TIME_US FRAMES WIDTH HEIGHT       a picture to measure from; a byte for each pixel follows
 *   attempt X Y WIDTH HEIGHT AT_X AT_Y ZOOM BUTTON STEADY DRIFT_X DRIFT_Y NAME
 *                                         a method is begun: the picture's place, the fingers'
 *                                         place, three flags, and the drift known so far
 *   sent TIME_US FRAMES X Y WAITED        all that the attempt has sent so far
 *   picture TIME_US FRAMES WIDTH HEIGHT   the next picture; its bytes follow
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
