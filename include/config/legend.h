/* The live bindings in words, for the on-screen legend and the socket alike. */
#pragma once

#include "core/filter.h"

enum { LEGEND_ROWS_MAX = BIND_COUNT + SHORTCUT_COUNT + 3 };

struct legend_row {
	char input[2 * ACTION_TEXT_MAX + 8];   // "Long press"
	char effect[2 * ACTION_TEXT_MAX + 32]; // "Right click"
};

struct legend {
	int row_count;
	struct legend_row rows[LEGEND_ROWS_MAX];
};

/* `can_quit` says whether the quit shortcut works, and so whether it is listed. */
void legend_fill(struct legend *legend, const struct settings *settings,
	const struct filter_status *status, bool can_quit);
