/* text-input-v3, only to learn that a tap has made a program ask for text. Keys do the typing. */
#pragma once

#include <wlr/types/wlr_seat.h>

#include "compositor/base/platform.h"

/* What lay under a tap, by the shape of the cursor. */
enum tapped { TAPPED_UNKNOWN, TAPPED_TEXT, TAPPED_OTHER };

struct text_inputs {
	struct platform *platform;
	struct wlr_text_input_manager_v3 *manager;
	struct hooks hooks;
	const struct wl_client *tapped_client; // only compared; NULL once its tap is spent
	enum tapped tapped;
	uint64_t tapped_us;
	uint32_t request_count; // of those that a tap caused
};

/* The field that has the focus. */
struct text_field {
	const struct wlr_surface *surface; // NULL if no program asks for text
	struct rect cursor_surface_px;     // empty if it has not said
};

void text_inputs_init(struct text_inputs *inputs, struct platform *platform);
/* A finger or a pen has clicked, or let go, where the pointer is. */
void text_inputs_note_tap(struct text_inputs *inputs, enum tapped tapped, uint64_t now_us);
/* What a program asks from now on has another cause than the last tap. */
void text_inputs_forget_tap(struct text_inputs *inputs);
struct text_field text_inputs_field(const struct text_inputs *inputs);
