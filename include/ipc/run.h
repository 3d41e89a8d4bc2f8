/* Runs a client's command. */
#pragma once

#include "ipc/client.h"

/* Returns the reply, or NULL when it has set job.wants_step or job.due_us and must run again. */
json_object *job_run(struct client *client);
