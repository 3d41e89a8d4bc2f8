/* Opens the keyboard for a field that a tap has chosen, and closes it when there is none. */
#pragma once

#include "compositor/seat/cursor.h"
#include "compositor/seat/text_input.h"
#include "compositor/shell/picture.h"
#include "overlay/overlay.h"

struct typing {
	struct text_inputs *inputs;
	const struct cursor *cursor;
	struct overlay *overlay;
	uint32_t request_count;     // as last seen
	struct rect cursor_game_px; // the same
	bool was_on_text;           // the tap that caused the last
	bool has_called;            // for the keyboard
};

/* Takes what the filter sends to the game. */
void typing_note_event(struct typing *typing, const struct event *event);
void typing_follow(struct typing *typing);
