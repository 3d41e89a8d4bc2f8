/* Closes a menu or a dialog that an experiment has opened. */
#pragma once

#include "watcher/fit/experiment.h"

/* The picture before the experiment, for the caller to free. */
struct image tidy_note(struct experiment *experiment);
/*
 * Presses Esc if something has come to stay since that picture. Returns the logarithm of the zoom
 * since then, for the caller to take back.
 */
double tidy_up(struct experiment *experiment, const struct image *before);
