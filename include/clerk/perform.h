/* Does one errand of session/errand.h. */
#pragma once

#include "clerk/state.h"

/* Fills `state->answer`. Returns whether the settings have changed. Finish the state afterwards. */
bool perform(struct state *state, const json_object *errand);
void perform_finish(struct state *state);
