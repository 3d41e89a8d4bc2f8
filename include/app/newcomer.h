/* Tells the player of a game that has no profile that its kind can be chosen. It changes nothing.
 */
#pragma once

#include "overlay/overlay.h"

struct newcomer {
	int watched_count; // of drags
	bool was_dragging, has_hinted;
};

void newcomer_attend(struct newcomer *newcomer, struct overlay *overlay);
