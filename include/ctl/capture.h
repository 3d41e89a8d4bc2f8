/* Takes what the player sees, as a Wayland client of tapbooth's. */
#pragma once

#include "ctl/shot.h"

/* Returns no pixels, and sets `failure`, if it cannot. */
struct shot capture_screen(const char *display_path, const char **failure);
