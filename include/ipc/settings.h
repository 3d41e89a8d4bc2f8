/* The commands that read, change, save and reload settings. */
#pragma once

#include "ipc/client.h"

/* Makes the command's change, or asks for its files. Returns an error, or NULL. */
json_object *settings_begin(struct client *client);
/* Returns the reply to the client's job, or NULL while it waits for the disk. */
json_object *settings_run(struct client *client);
/* Whether the client's job is one that may wait for the disk. */
bool settings_await_disk(const struct client *client);
void settings_end_trial(struct client *client);
/* Ends the client's trial, and its wait for files. */
void settings_withdraw(struct client *client);
