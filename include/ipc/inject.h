/* A client's fingers, pen and keys: playing them on time, and telling whether the game got them. */
#pragma once

#include "ipc/client.h"

/* Each runs a job, as job_run() does. */
json_object *inject_gesture(struct client *client);
json_object *inject_touch(struct client *client);
json_object *inject_pen(struct client *client);
json_object *inject_key(struct client *client);
json_object *inject_text(struct client *client);
/* Begins `type`. Returns an error, or NULL. */
json_object *inject_take_text(struct client *client);

/* Notes where the filter has sent one of the client's fingers. */
void inject_note_route(struct client *client, const struct event *event);
void inject_note_focus_lost(struct client *client);
/* Cancels its fingers and releases its keys. */
void inject_withdraw(struct client *client);
