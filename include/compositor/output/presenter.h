/* Composes the picture and sends frame callbacks, at the times that the schedule gives. */
#pragma once

#include <wlr/types/wlr_compositor.h>

#include "compositor/output/output.h"
#include "compositor/output/schedule.h"

struct presenter {
	struct outputs *outputs;
	struct wlr_output *output; // the chosen one, while it is watched
	struct schedule schedule;
	uint64_t last_sequence; // the display's count of refreshes
	int timer_fd;
	uint64_t timer_us;
	struct wl_event_source *timer;
	bool is_due; // the timer, the display or the game has given cause to plan anew
	struct hooks hooks, output_hooks;
};

void presenter_init(struct presenter *presenter, struct outputs *outputs);
void presenter_finish(struct presenter *presenter);

/* Does what is due. Call it after a step, since a surface that has committed is not yet placed. */
void presenter_run(struct presenter *presenter);
/* The surface that sets the game's pace has a new picture. */
void presenter_note_frame(
	struct presenter *presenter, struct wlr_surface *surface, uint64_t now_us);
enum earliness presenter_earliness(const struct presenter *presenter);
