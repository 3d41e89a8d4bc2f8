/* The live bindings, for the legend and for the socket's command of that name. */
#pragma once

#include "panel/base/context.h"
#include "panel/base/picture.h"

enum { LEGEND_ROWS_MAX = BIND_COUNT + SHORTCUT_COUNT + 3 };

struct legend_row {
	// For scripts, in a mouse's terms.
	char input[2 * ACTION_TEXT_MAX + 8];   // "Long press"
	char effect[2 * ACTION_TEXT_MAX + 32]; // "Right click"
	// For a player who has never used one.
	enum picture picture;       // PICTURE_NONE for a shortcut, and for what is not worth a picture
	const char *how;            // "Hold still"
	char words[TEXT_MAX_BYTES]; // "Give an order"
	bool leads;                 // it is one of the few that matter most
	bool is_shortcut;
};

struct legend {
	int row_count;
	struct legend_row rows[LEGEND_ROWS_MAX];
};

void legend_fill(struct legend *legend, const struct page_context *context);
