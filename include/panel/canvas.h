/* All that the panel draws. It draws only what has changed. */
#pragma once

#include "panel/debug.h"
#include "panel/faces.h"
#include "panel/open_pages.h"

struct canvas {
	struct stage *stage;
	uint32_t revision;
	struct control_sprites controls;
	struct debug_view debug;
	struct sprite loupe;
	GPtrArray *drawn[SLOT_COUNT]; // one for each widget of that slot's sheet
	bool has_page;
	uint64_t opened_us;
};

void canvas_init(struct canvas *canvas, struct stage *stage);
/* Returns when to call again, or NEVER. */
uint64_t canvas_draw(struct canvas *canvas, const struct open_pages *open_pages, uint64_t now_us);
