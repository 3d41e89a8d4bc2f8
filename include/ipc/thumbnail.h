/* The command `thumbnail`. */
#pragma once

#include "ipc/client.h"

/* Returns the reply to the client's job, or NULL while the GPU still draws. */
json_object *thumbnail_run(struct client *client);
