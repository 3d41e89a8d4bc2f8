/* What the companion knows of tapbooth, from its last `status`. */
#pragma once

#include <stdbool.h>

struct screen_state {
	bool is_in_front; // its VT is the one that shows
	bool is_lit;
	bool follows_sensor;
};
