/* The games that have desktop entries. */
#pragma once

#include <glib.h>

struct installed_game {
	char *id, *name;
	char *command; // as a shell would read it; NULL if its entry would only hand over to Steam
};

/* Call it before GLib first reads XDG_DATA_DIRS. */
void installed_prepare(void);
/* Of struct installed_game, by name. They are read once. */
const GArray *installed_games(void);
