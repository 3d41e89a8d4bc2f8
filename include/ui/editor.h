/* The layout editor: adds, moves, resizes and deletes the controls of the layer that shows. */
#pragma once

#include "core/base/settings.h"

struct menu;

struct editor {
	char selected[NAME_MAX_BYTES]; // empty for none
	bool is_adding;                // the key being chosen is a new button's
	struct point dragged_px;       // how far the selected control is from its place
	char label[NAME_MAX_BYTES];    // as it is being written
};

void editor_open(struct menu *menu);
/* The chord that was chosen on the keyboard. Goes back to the editor. */
void editor_take_chord(struct menu *menu, const struct chord *chord);
/* Lists, above `bottom_px`, what a button can do besides pressing keys. */
void editor_list_other_actions(struct menu *menu, double bottom_px);
/* A key of the label that is being written, and the text that it types, which may be empty. */
void editor_write_label(struct menu *menu, uint16_t code, const char *text);
void editor_list_label(struct menu *menu, double bottom_px);
