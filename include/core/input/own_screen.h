/* One of tapbooth's own screens, such as the legend. It is offered input before the game is. */
#pragma once

#include "core/base/event.h"

/* The functions run inside the filter, and must not call back into it, except to read. */
struct own_screen {
	const char *name; // of its fingers' route
	bool yields_edge; // the menu can be called through it
	bool (*takes_finger)(struct own_screen *screen, struct point output_px, uint64_t now_us);
	/* Every change of a finger that it took, with the finger's position. */
	void (*touch)(struct own_screen *screen, const struct touch *touch, uint64_t now_us);
	/* Whether it has used the press of a real key or button. May be NULL. */
	bool (*takes_press)(struct own_screen *screen, uint16_t code, uint64_t now_us);
	struct own_screen *below;
};
