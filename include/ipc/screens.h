/* The commands that show something, or tell what shows. */
#pragma once

#include "ipc/client.h"

/* Acts on say, gauge, legend or ask. Returns an error, or NULL. */
json_object *screens_begin(struct client *client);
/* Runs the rest of legend, controls or ask, as job_run() does. */
json_object *screens_run(struct client *client);
/* Whether the panel has taken in all that came before. It is not waited for without end. */
bool screens_have_caught_up(struct client *client);
/* Takes away the client's gauges and question. */
void screens_withdraw(struct client *client);
