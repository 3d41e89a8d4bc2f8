/* Blanks the screen when nobody plays, unless the game objects. */
#pragma once

#include "app/server.h"

struct idle *idle_create(struct server *server);
void idle_destroy(struct idle *idle);
/* Starts the wait anew, and wakes the screen. */
void idle_reset(struct idle *idle);
bool idle_is_blank(const struct idle *idle);
