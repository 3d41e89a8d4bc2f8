/* The one place that gathers the facts and acts on them. */
#pragma once

#include "app/app.h"

/* Runs a step, unless one is running: then that one sees to whatever has changed. */
void step_run(struct app *app);
/* Whether something has changed since the last step. */
bool step_is_due(const struct app *app);
/* When the next is due if nothing happens, or NEVER. */
uint64_t step_deadline(const struct app *app);
