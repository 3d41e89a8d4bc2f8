/* Finds the gain and offset that bring a game's own cursor to the finger. */
#pragma once

#include "watcher/fit/experiment.h"

/* By sight alone. The finding has no settings if the cursor needs none, or cannot be seen. */
void calibrate_cursor(struct experiment *experiment, struct finding *finding);
/* "The cursor misses": also asks for touches on a cursor that cannot be seen. Returns a status. */
int fit_missing_cursor(void);
