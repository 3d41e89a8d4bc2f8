/* Events that the socket publishes of its own accord. ipc.h has those that it is told of. */
#pragma once

#include "ipc/server.h"

/* Hooks, whose owner is the struct ipc. */
void ipc_offer_side_button(void *owner, void *data);
void ipc_publish_settings(void *owner, void *data);

void ipc_publish_end(struct ipc *ipc);
/* Tells whoever watches the map that another is about to. */
void ipc_relieve_watcher(struct ipc *ipc);
