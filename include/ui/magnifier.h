/* The magnifier: its bar, the zoom that the bar steers, and the frame of the loupe. */
#pragma once

#include "core/base/framing.h"
#include "ui/sprite.h"

struct menu;

struct magnifier {
	bool is_on;
	bool is_at_top;     // its bar, which has made way for the loupe
	struct point focus; // as in struct framing
	struct point grip;  // from the finger on the bar's map to the focus
};

void magnifier_toggle(struct menu *menu);
void magnifier_list(struct menu *menu);
/* Adds the zoom, if any, to a framing that has its room. */
void magnifier_frame(const struct menu *menu, const struct screen *screen, struct framing *framing);

/* Draws the loupe's frame and cross-hair. The picture inside is not ours to draw. */
void magnifier_draw_loupe(struct sprite *frame, const struct easel *easel);
