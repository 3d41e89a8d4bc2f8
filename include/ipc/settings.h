/* The commands that read, change, save and reload settings. The clerk carries them out. */
#pragma once

#include "ipc/client.h"

/* Returns the reply to the client's job, or NULL while it waits for the clerk. */
json_object *settings_run(struct client *client);
void settings_end_trial(struct client *client);
/* Ends what the client has tried, and its wait for an answer. */
void settings_withdraw(struct client *client);
