/*
 * The cursor of a game that adds up relative motion and stops at its own edges. Its place cannot be
 * asked for, so a sweep finds it: into one corner, into the opposite one, then to where it belongs.
 * Both corners last equally long, so a map that scrolls at its edges ends where it began.
 */
#pragma once

#include "core/base/context.h"

struct relative_cursor {
	const struct context *context;
	enum {
		CURSOR_LOST,
		CURSOR_CAPTURED,
		CURSOR_IN_FAR_CORNER,
		CURSOR_IN_NEAR_CORNER,
		CURSOR_KNOWN
	} state;
	struct point counts; // of the mouse, from the near corner
	struct point gain;   // with which they were counted
	struct rect game_px; // and in which picture
	uint64_t moved_us;
	double travel_px; // since the last sweep
};

/* Whether its place is known, and can be trusted with a click now. */
bool relative_is_trusted(const struct relative_cursor *cursor);
/* The frame that takes it to the sweep's next corner. */
struct pointer_frame relative_sweep(struct relative_cursor *cursor);
/* The frame that takes it to that point. */
struct pointer_frame relative_move(struct relative_cursor *cursor, struct point game_px);
